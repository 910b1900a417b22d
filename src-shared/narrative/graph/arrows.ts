import { satisfies } from '../../story/guards';
import { blocks } from './consequences';
import { type Need, type StoryEvent, sureConditions } from './event';
import { type Cause, canHoldAfter, canMakeFalse, canMakeTrue, implies } from './influence';
import { followed, isPlaceNeed, needsOf, roomNeeds } from './needs';
import { isFollowed } from './search';
import type { StoryIndex } from './story-index';

/** An event that leads to another. */
export interface Parent {
  readonly event: StoryEvent;
  /** It is the child's place, or what makes it be said. */
  readonly isPlace: boolean;
  /** The child's needs that it can make true. */
  readonly brings: readonly Need[];
}

type Causes = ReadonlyMap<StoryEvent, Cause>;

/** Whether the parent, happening elsewhere, closes the only room where the child can happen. It then gets no arrow to the child. */
function shutsRoomOf(index: StoryIndex, parent: StoryEvent, cause: Cause, child: StoryEvent): boolean {
  const { game } = index;
  const [room, other] = child.rooms;
  if (!child.confined || room === undefined || other !== undefined || child.kind === 'enter') return false;
  if (parent.rooms.includes(room) || (parent.kind === 'trigger' && parent.places.length === 0)) return false;
  const conditions = sureConditions(roomNeeds(index, room));
  return conditions.some((condition) => canMakeFalse(game, cause, condition) && !canHoldAfter(game, cause, condition));
}

export function parentsOf(index: StoryIndex, child: StoryEvent, causes: Causes): Parent[] {
  const places = new Set(followed(index, child).filter((event) => causes.has(event)));
  const brought = new Map<StoryEvent, Need[]>([...places].map((event) => [event, []]));
  for (const need of needsOf(index, child)) {
    if (isPlaceNeed(need, child)) continue;
    for (const condition of need.comparisons.filter(({ address }) => isFollowed(index, address))) {
      for (const event of index.writers.get(condition.address)) {
        const cause = causes.get(event);
        if (!cause || event === child || !canMakeTrue(index.game, cause, condition)) continue;
        if (!shutsRoomOf(index, event, cause, child)) brought.set(event, [...(brought.get(event) ?? []), need]);
      }
    }
    // Whatever changes a value of an expression may make it true.
    for (const address of need.calculated.filter((one) => isFollowed(index, one)))
      for (const event of index.writers.get(address))
        if (causes.has(event) && event !== child) brought.set(event, [...(brought.get(event) ?? []), need]);
  }
  return [...brought].map(([event, brings]) => ({ event, isPlace: places.has(event), brings }));
}

export function blockersOf(index: StoryIndex, child: StoryEvent, causes: Causes): StoryEvent[] {
  const conditions = needsOf(index, child).flatMap(({ comparisons }) =>
    comparisons.filter(({ address }) => isFollowed(index, address)),
  );
  const blockers = conditions.flatMap((condition) =>
    index.writers.get(condition.address).filter((event) => {
      const cause = causes.get(event);
      return cause !== undefined && event !== child && blocks(index, cause, condition);
    }),
  );
  return [...new Set(blockers)];
}

export interface Folding {
  /** The parents that keep an arrow, each with the needs that it brings and that the child still shows. */
  readonly parents: readonly Parent[];
  readonly foldedBy: ReadonlyMap<Need, StoryEvent>;
}

/** Hides the needs that a parent already has, and drops the arrows that are left with nothing to bring. */
export function fold(
  index: StoryIndex,
  child: StoryEvent,
  parents: readonly Parent[],
  causeOf: (event: StoryEvent) => Cause,
  columnOf: (event: StoryEvent) => number,
): Folding {
  const { game } = index;
  const foldedBy = new Map<Need, StoryEvent>();
  const kept: Parent[] = [];
  const shown = ({ brings }: Parent): Need[] => brings.filter((need) => !foldedBy.has(need));
  const isEarlier = ({ event }: Parent): boolean => columnOf(event) < columnOf(child);
  // Nearest parent first: if B already requires A, the arrow from B makes the one from A redundant.
  const earlier = parents.filter(isEarlier).sort((a, b) => columnOf(b.event) - columnOf(a.event));
  for (const parent of earlier) {
    if (!parent.isPlace && shown(parent).length === 0) continue;
    kept.push(parent);
    const cause = causeOf(parent.event);
    for (const need of needsOf(index, child)) {
      if (foldedBy.has(need) || isPlaceNeed(need, child)) continue;
      const isRequired = satisfies(
        need.test,
        (c) => implies(game, cause.requires, c) && !canMakeFalse(game, cause, c),
        false,
      );
      const carriesAnArrow = kept.some(
        (other) => !other.isPlace && shown(other).length > 0 && shown(other).every((left) => left === need),
      );
      if (isRequired && !carriesAnArrow) foldedBy.set(need, parent.event);
    }
  }
  const returning = parents.filter((parent) => !isEarlier(parent) && (parent.isPlace || shown(parent).length > 0));
  return { parents: [...kept, ...returning].map((parent) => ({ ...parent, brings: shown(parent) })), foldedBy };
}

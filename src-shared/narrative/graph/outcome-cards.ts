import { memoize } from '../../change/memo';
import { append, reach } from '../../change/multimap';
import type { Conversation } from '../../story/conversations';
import { type FlowNode, startOf, writesAt } from '../../story/flow';
import { effectAt, type Outcome, outcomesIn } from '../../story/outcomes';
import { sceneIndex } from '../../story/parts';
import { at, type Rules } from '../../story/rules';
import { type Change, needsIn, type StoryEvent } from './event';
import { changeOf } from './scene-summary';

/** An event that can reach an outcome, and the card that comes just before the outcome on that way. */
interface Way {
  readonly event: StoryEvent;
  readonly from: string;
}

function cardOf({ event, tests, nodes }: Outcome, ways: readonly Way[], order: number): StoryEvent {
  const [parents, follows] = [[...new Set(ways.map((way) => way.event))], [...new Set(ways.map(({ from }) => from))]];
  const guards = nodes.map(({ step }) => step?.tests ?? []);
  return {
    id: event.id,
    kind: event.kind,
    record: event.record,
    index: event.index,
    collection: 'story_scenes',
    order,
    own: needsIn(nodes.length === 1 ? [...tests, ...guards.flat()] : tests),
    changes: nodes.flatMap((node, rank) =>
      writesAt(node).map((write) => changeOf(write, nodes.length > 1 && guards[rank]?.length ? rank : undefined)),
    ),
    scene: event.record,
    sceneReads: [],
    mentions: [],
    characters: [...new Set(parents.flatMap(({ characters }) => characters.slice(0, 1)))],
    places: [follows],
    follows,
    rooms: [...new Set(parents.flatMap(({ rooms }) => rooms))],
    confined: false,
  };
}

/** The rooms that a scene can move the player to after an outcome, and before any other. */
function roomsAfter(rules: Rules, { nodes }: Outcome): string[] {
  const onward = reach<FlowNode>(nodes.at(-1)?.next ?? [], (node) => (effectAt(node) ? [] : node.next));
  return [...onward].flatMap(({ step }) => (step?.kind === 'move' ? at(rules.rooms, step.room).id : []));
}

export interface EventsAndOutcomes {
  readonly events: readonly StoryEvent[];
  /** By event id: the outcomes that it can reach and that have a card. */
  readonly outcomesBy: ReadonlyMap<string, readonly Outcome[]>;
}

/**
 * Gives a card of its own to each outcome that an event's scene may or may not reach. The event keeps what it always
 * does. Its scene's conditions go to the outcomes that they guard, so that the event only mentions them.
 */
export function withOutcomeCards(
  rules: Rules,
  conversation: Conversation,
  events: readonly StoryEvent[],
  firstOrder: number,
): EventsAndOutcomes {
  const outcomes: ReadonlyMap<Change['effect'], Outcome> = outcomesIn(rules, conversation);
  const ways = new Map<Outcome, Way[]>();
  const outcomesBy = new Map<string, Outcome[]>();
  const trimmed = events.map((event) => {
    if (event.scene === undefined) return event;
    const own = new Set(event.changes.flatMap(({ effect }) => outcomes.get(effect) ?? []));
    for (const { effect, branch } of event.changes) {
      const outcome = outcomes.get(effect);
      if (outcome && branch === undefined) own.delete(outcome);
    }
    if (own.size === 0 && event.sceneReads.length === 0) return event;
    const start = own.size > 0 ? sceneIndex(rules, event.scene) : undefined;
    const ownAt = (node: FlowNode): Outcome | undefined => {
      const write = effectAt(node);
      const outcome = write && outcomes.get(write);
      return outcome && own.has(outcome) ? outcome : undefined;
    };
    const firstFrom = (nodes: readonly FlowNode[]): Set<Outcome | undefined> =>
      new Set([...reach(nodes, (node) => (ownAt(node) ? [] : node.next))].map(ownAt));
    const first = firstFrom(start === undefined ? [] : [startOf(rules, start)]);
    const nextAfter = memoize((outcome: Outcome) => firstFrom(outcome.nodes.at(-1)?.next ?? []));
    for (const outcome of own) {
      const { after } = outcome;
      // Where several ways join, it follows whichever of them was taken.
      const joined = (): Outcome[] => [...own].filter((other) => other !== outcome && nextAfter(other).has(outcome));
      const before = first.has(outcome)
        ? []
        : after && own.has(after) && nextAfter(after).has(outcome)
          ? [after]
          : joined();
      for (const from of before.length > 0 ? before.map((one) => one.event) : [event])
        append(ways, outcome, { event, from: from.id });
      append(outcomesBy, event.id, outcome);
    }
    const hasOwnCard = (outcome: Outcome | undefined): boolean => outcome !== undefined && own.has(outcome);
    const changes = event.changes.filter(({ effect }) => !hasOwnCard(outcomes.get(effect)));
    return { ...event, changes, sceneReads: [], mentions: event.sceneReads };
  });
  // An outcome sorts by the first event that reaches it, then by its turn among the conversation's outcomes.
  const cards = [...ways].map(([outcome, found], turn) =>
    cardOf(outcome, found, firstOrder + at(found, 0).event.order + turn / ways.size),
  );
  return { events: [...trimmed, ...cards], outcomesBy };
}

/** Where a scene moves the player after an outcome, entering that room follows the outcome rather than the whole event. */
export function followingOutcomes(
  rules: Rules,
  event: StoryEvent,
  outcomesOf: (event: string) => readonly Outcome[],
): StoryEvent {
  if (event.kind !== 'enter' || event.follows.length === 0) return event;
  const follows = event.follows.flatMap((mover) => {
    const leading = outcomesOf(mover).filter((one) => roomsAfter(rules, one).includes(event.record));
    return leading.length > 0 ? leading.map((one) => one.event.id) : mover;
  });
  return { ...event, follows };
}

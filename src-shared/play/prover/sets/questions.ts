import { holds, QuestState } from '../../../data/address';
import { writesTo } from '../../../story/parts';
import { at, type Comparison, type Rules } from '../../../story/rules';
import type { Inquiry } from '../inquiry';
import type { Task } from '../task';
import { stepsOf, type Trail } from '../trail';
import { blame } from './blame';
import { ALL, EMPTY, type StateSet } from './diagrams';
import { playInto } from './guide';
import type { Region, Space } from './space';

/** A space, and what may be concluded from it. */
export interface View {
  readonly space: Space;
  /** A move that keeps within the limits cannot run away, and nothing that is left out can hold the player. */
  readonly isSafe: boolean;
  /** Some of what is kept may still run away or hold the player. */
  readonly hasHazards: boolean;
  /** Comparisons that the player can always make hold for good. Only states in which they do need a way on. */
  readonly given: readonly Comparison[];
  /** How many actions a search for a witness may try. */
  readonly patience: number;
}

/** A dead end that shows among a few values may not be real, so the search for it is short. */
const [ROUGH_PATIENCE, FINE_PATIENCE] = [2000, 20_000];

const isStarted = (state: number): boolean => state === QuestState.inProgress;
const isEnded = (state: number): boolean => state > QuestState.inProgress;

/** Once it is in progress, it can only stop being so by ending. */
function onlyEnds(rules: Rules, slot: number): boolean {
  return at(rules.slots, slot).scope === 'meta' && writesTo(rules, slot).every(({ value }) => value > 0);
}

export function givenIn({ space: { sets, values }, given }: View): StateSet {
  return given.reduce((set, test) => sets.and(set, values.where(test.index, (value) => holds(test, value)).may), ALL);
}

/** Keeps sets through the pauses of a task. */
export function* holding<T>(
  space: Space,
  work: (hold: <S extends Region | StateSet[]>(sets: S) => S) => Task<T>,
): Task<T> {
  const held: (Region | StateSet[])[] = [];
  const result = yield* work((sets) => {
    held.push(sets);
    space.held.add(sets);
    return sets;
  });
  for (const sets of held) space.held.delete(sets);
  return result;
}

/** A scene that is left out may pause the settling, so a state that only comes up there must have a way on too. */
function* settlesInto(space: Space, sure: Region, states: StateSet): Task<boolean> {
  const { sets } = space;
  for (const move of space.moves) {
    const glimpses = [...move.passing].filter(
      ([{ kind }, set]) => kind === 'settling' && sets.and(set, states) !== EMPTY,
    );
    const leads = glimpses.length > 0 ? move.backward(space.goal(sure, 'must')) : undefined;
    if (glimpses.some(([point, set]) => sets.minus(sets.and(set, states), leads?.at(point) ?? EMPTY) !== EMPTY))
      return false;
    if (space.isTimeToPause()) yield;
  }
  return true;
}

export function* askSuccess(inquiry: Inquiry, { space, patience }: View, id: string): Task {
  const { ledger, player } = inquiry;
  if (ledger.quest(id).completable !== 'unknown') return;
  const won = space.values.where(ledger.slotOf(id), (state) => state === QuestState.succeeded).may;
  const region = space.where(won);
  if (region.size === 0 && !space.isGlimpsed(won)) ledger.cannotSucceed(id);
  else if (region.size > 0 && patience > 0)
    yield* holding(space, (hold) => playInto(inquiry, space, hold(region), { starts: [player.start], patience }));
}

/** Gives the slots that it would help to follow, where it leaves the question open. */
export function askDeadEnd(inquiry: Inquiry, view: View, id: string): Task<number[]> {
  const { ledger, player, rules } = inquiry;
  const { space, isSafe, hasHazards, patience } = view;
  const slot = ledger.slotOf(id);
  return holding(space, function* (hold) {
    if (ledger.quest(id).dead_end !== 'unknown') return [];
    const [running = EMPTY, ended = EMPTY] = hold([isStarted, isEnded].map((is) => space.values.where(slot, is).may));
    const [started, sure] = [hold(space.where(running)), hold(space.where(ended))];
    if (started.size === 0 && !space.isGlimpsed(running)) {
      ledger.hasNoDeadEnd(id);
      return [];
    }
    const isPlain = !hasHazards && onlyEnds(rules, slot);
    const wanted = isPlain ? hold(space.where(space.sets.and(running, givenIn(view)))) : started;
    yield* space.growBack(sure, { mode: 'must', wanted });
    if (space.minus(wanted, sure).size === 0) {
      if (isSafe && (isPlain || (yield* settlesInto(space, sure, running)))) ledger.hasNoDeadEnd(id);
      return [];
    }
    const obstacles = blame(space, space.goal(sure, 'must'));
    const hope = hold(new Map(sure));
    yield* space.growBack(hope, { mode: 'may', glimpsed: ended, wanted: started });
    const doomed = hold(space.minus(started, hope));
    ledger.doubt(id, { isSuspect: doomed.size > 0 });
    if (doomed.size === 0) return obstacles;
    const way = patience === 0 ? player.replay(ledger.quest(id).witness ?? []) : undefined;
    const stuck = yield* playInto(inquiry, space, doomed, {
      starts: way ? stepsOf(way) : [player.start],
      patience: Math.max(patience, obstacles.length > 0 ? ROUGH_PATIENCE : FINE_PATIENCE),
    });
    if (stuck) ledger.hasDeadEnd(id, stuck);
    return obstacles;
  });
}

/** In a space that begins where a real play has come to, only a dead end that is found says anything of the game. */
export function findDeadEnd(inquiry: Inquiry, { space, patience }: View, id: string, start: Trail): Task {
  const slot = inquiry.ledger.slotOf(id);
  return holding(space, function* (hold) {
    const [running = EMPTY, ended = EMPTY] = hold([isStarted, isEnded].map((is) => space.values.where(slot, is).may));
    const [started, hope] = [hold(space.where(running)), hold(space.where(ended))];
    yield* space.growBack(hope, { mode: 'may', glimpsed: ended, wanted: started });
    const doomed = hold(space.minus(started, hope));
    const stuck = doomed.size > 0 && (yield* playInto(inquiry, space, doomed, { starts: [start], patience }));
    if (stuck) inquiry.ledger.hasDeadEnd(id, stuck);
  });
}

/**
 * Clears many quests at once: where a state with none of them in progress can always be reached, none has a dead end.
 * Those that stand in the way are asked about alone.
 */
export function* askDeadEnds(inquiry: Inquiry, view: View): Task {
  const { ledger, rules } = inquiry;
  const { space } = view;
  const { sets, values } = space;
  const alone = new Set<string>();
  const isIdle = (id: string): StateSet => values.where(ledger.slotOf(id), (state) => !isStarted(state)).may;
  const idle = (quests: readonly string[]): StateSet => quests.reduce((set, id) => sets.and(set, isIdle(id)), ALL);
  while (view.isSafe && !view.hasHazards) {
    const group = ledger.undecided('dead_end').filter((id) => !alone.has(id) && onlyEnds(rules, ledger.slotOf(id)));
    if (group.length < 2) break;
    const lost = yield* holding(space, function* (hold) {
      const [all, sure] = [hold(space.where(ALL)), hold(space.where(idle(group)))];
      yield* space.growBack(sure, { mode: 'must', wanted: all });
      return [...space.minus(all, sure).values()].reduce((union, set) => sets.or(union, set), EMPTY);
    });
    if (lost === EMPTY) for (const id of group) ledger.hasNoDeadEnd(id);
    // The suspects are the quests that are still in progress where as few as possible are.
    const suspects = new Set<string>();
    for (let left = lost; left !== EMPTY; left = sets.and(left, idle([...suspects]))) {
      let fewest = left;
      for (const id of group) {
        const without = sets.and(fewest, isIdle(id));
        if (without === EMPTY) suspects.add(id);
        else fewest = without;
      }
    }
    for (const id of suspects) {
      alone.add(id);
      yield* askDeadEnd(inquiry, view, id);
    }
  }
  for (const id of ledger.undecided('dead_end')) if (!alone.has(id)) yield* askDeadEnd(inquiry, view, id);
}

import { holds, QuestState } from '../../data/address';
import { writesTo } from '../../story/parts';
import { at, type Rules } from '../../story/rules';
import type { ProofContext } from '../context';
import { leastNeeded, unstatedOf } from '../reliance';
import type { Task } from '../task';
import { stepsOf, type Trace } from '../trace';
import { ALL, EMPTY, type StateSet } from './diagrams';
import { recordLemma } from './lemmas';
import type { Model } from './model';
import { refinementFor } from './refinement';
import type { Region, StateSpace } from './state-space';
import { playInto } from './witness';

/** A dead end that shows among a few values may not be real, so the search for it is short. */
const [ROUGH_BUDGET, FINE_BUDGET] = [2000, 20_000];

export const isStarted = (state: number): boolean => state === QuestState.inProgress;
export const isEnded = (state: number): boolean => state > QuestState.inProgress;

/** Once it is in progress, it can only stop being so by ending. */
export function onlyEnds(rules: Rules, slot: number): boolean {
  return at(rules.slots, slot).scope === 'meta' && writesTo(rules, slot).every(({ value }) => value > 0);
}

/** No action can run away, and no scene can hold the player, in the slice or outside it. */
export function isLoopFree({ slice: { loops, hazards } }: Model): boolean {
  return loops.fits && hazards.length === 0;
}

function followsSideQuests({ slice, sideQuests }: Model, own: number): boolean {
  return sideQuests.some((slot) => slot !== own && slice.projection.slots.has(slot));
}

/** A proof may have counted on any stated value of its model, and on those of the unstated that are `needed`. */
export function reliedOn(rules: Rules, space: StateSpace, needed: readonly string[]): string[] {
  return [...needed, ...space.help().filter((name) => !unstatedOf(rules).has(name))];
}

function concludeNoDeadEnd(context: ProofContext, model: Model, id: string, needed: readonly string[] = []): void {
  const reliesOn = reliedOn(context.rules, model.space, needed);
  context.results.hasNoDeadEnd(id, reliesOn);
  recordLemma(context, model, 'no_dead_end', id, { reliesOn });
}

function concludeDeadEnd(context: ProofContext, model: Model, id: string, stuck: Trace): void {
  context.results.hasDeadEnd(id, stuck);
  recordLemma(context, model, 'cannot_end', id, { from: [...context.simulator.stateAt(stuck)] });
}

export function givenIn({ space: { sets, values }, given }: Model): StateSet {
  return given.reduce((set, test) => sets.and(set, values.where(test.index, (value) => holds(test, value)).may), ALL);
}

/**
 * The goal of a dead-end proof: each state of `wanted` must surely lead to one of `sure`. `sure` holds the states where
 * the quest has ended, or where a side quest is in progress: that one can be ended, and there are only so many. This is
 * only sound for a quest that cannot go back to "not started", in a game with no loops.
 */
export function progressGoal(
  model: Model,
  slot: number,
  running: StateSet,
  ended: StateSet,
): { wanted: Region; sure: Region } {
  const { space, sideQuests } = model;
  const { sets, values } = space;
  const busy = sideQuests.flatMap((other) => (other === slot ? [] : values.where(other, isStarted).must));
  return {
    wanted: space.where(sets.and(running, givenIn(model))),
    sure: space.where(busy.reduce((union, set) => sets.or(union, set), ended)),
  };
}

/** Keeps sets from the garbage collector through the pauses of a task. */
export function* holding<T>(
  space: StateSpace,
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

/** A scene outside the slice may stop at a choice between two triggers, so the states in between must reach the goal too. */
export function* settlesInto(space: StateSpace, sure: Region, states: StateSet): Task<boolean> {
  const { sets } = space;
  for (const move of space.moves) {
    const transients = [...move.passing].filter(
      ([{ kind }, set]) => kind === 'settling' && sets.and(set, states) !== EMPTY,
    );
    const preimages = transients.length > 0 ? move.backward(space.goal(sure, 'must')) : undefined;
    if (transients.some(([point, set]) => sets.minus(sets.and(set, states), preimages?.at(point) ?? EMPTY) !== EMPTY))
      return false;
    if (space.isTimeToPause()) yield;
  }
  return true;
}

export function* askSuccess(context: ProofContext, model: Model, id: string): Task {
  const { results, simulator } = context;
  const { space, budget } = model;
  if (results.quest(id).completable !== 'unknown') return;
  const won = space.values.where(results.slotOf(id), (state) => state === QuestState.succeeded).may;
  const region = space.where(won);
  if (region.size === 0 && !space.isTransient(won)) {
    results.cannotSucceed(id);
    recordLemma(context, model, 'cannot_succeed', id);
  } else if (region.size > 0 && budget > 0)
    yield* holding(space, (hold) => playInto(context, space, hold(region), { starts: [simulator.start], budget }));
}

/** Gives the slots that it would help to follow, where it leaves the question open. */
export function askDeadEnd(context: ProofContext, model: Model, id: string): Task<number[]> {
  const { results, simulator, rules } = context;
  const { space, slice, budget } = model;
  const slot = results.slotOf(id);
  return holding(space, function* (hold) {
    if (results.quest(id).dead_end !== 'unknown') return [];
    const [running = EMPTY, ended = EMPTY] = hold([isStarted, isEnded].map((is) => space.values.where(slot, is).may));
    const started = hold(space.where(running));
    if (started.size === 0 && !space.isTransient(running)) {
      concludeNoDeadEnd(context, model, id);
      return [];
    }
    const isPlain = isLoopFree(model) && onlyEnds(rules, slot);
    const { wanted, sure } = isPlain
      ? progressGoal(model, slot, running, ended)
      : { wanted: started, sure: space.where(ended) };
    const goal = hold(new Map(sure));
    const settles = function* (region: Region): Task<boolean> {
      return isPlain || (slice.loops.fits && (yield* settlesInto(space, region, running)));
    };
    const holdsWithout = function* (doubted: ReadonlySet<string>): Task<boolean> {
      const region = hold(new Map(goal));
      yield* space.growBack(region, { mode: 'must', wanted, doubted });
      return space.minus(wanted, region).size === 0 && (yield* settles(region));
    };
    yield* space.growBack(hold(sure), { mode: 'must', wanted: hold(wanted), doubted: new Set() });
    if (space.minus(wanted, sure).size === 0) {
      const unstated = space.help().filter((name) => unstatedOf(rules).has(name));
      if (yield* settles(sure)) concludeNoDeadEnd(context, model, id, yield* leastNeeded(unstated, holdsWithout));
      return [];
    }
    const obstacles = refinementFor(space, space.goal(sure, 'must'));
    // Side quests count as a goal only if the whole proof succeeds. So refine first, and only then search without them.
    if (followsSideQuests(model, slot) && obstacles.length > 0) return obstacles;
    const alive = hold(followsSideQuests(model, slot) ? space.where(ended) : new Map(sure));
    yield* space.growBack(alive, { mode: 'may', transient: ended, wanted: started });
    const deadEnds = hold(space.minus(started, alive));
    results.noteAttempt(id, { isSuspect: deadEnds.size > 0 });
    if (deadEnds.size === 0) return obstacles;
    const way = budget === 0 ? simulator.replay(results.quest(id).witness ?? []) : undefined;
    const stuck = yield* playInto(context, space, deadEnds, {
      starts: way ? stepsOf(way) : [simulator.start],
      budget: Math.max(budget, obstacles.length > 0 ? ROUGH_BUDGET : FINE_BUDGET),
    });
    if (stuck) concludeDeadEnd(context, model, id, stuck);
    return obstacles;
  });
}

/** For a model that starts at the end of a real play. A dead end found there is real, and finding none proves nothing. */
export function findDeadEnd(context: ProofContext, model: Model, id: string, start: Trace): Task {
  const { space, budget } = model;
  const slot = context.results.slotOf(id);
  return holding(space, function* (hold) {
    const [running = EMPTY, ended = EMPTY] = hold([isStarted, isEnded].map((is) => space.values.where(slot, is).may));
    const [started, alive] = [hold(space.where(running)), hold(space.where(ended))];
    yield* space.growBack(alive, { mode: 'may', transient: ended, wanted: started });
    const deadEnds = hold(space.minus(started, alive));
    const stuck = deadEnds.size > 0 && (yield* playInto(context, space, deadEnds, { starts: [start], budget }));
    if (stuck) concludeDeadEnd(context, model, id, stuck);
  });
}

/**
 * Clears many quests at once: where a state with none of them in progress can always be reached, none has a dead end.
 * Those that stand in the way are asked about alone.
 */
export function* askDeadEnds(context: ProofContext, model: Model, quests: readonly string[]): Task {
  const { results, rules } = context;
  const open = (): string[] => quests.filter((id) => results.quest(id).dead_end === 'unknown');
  const { space } = model;
  const { sets, values } = space;
  const alone = new Set<string>();
  const isIdle = (id: string): StateSet => values.where(results.slotOf(id), (state) => !isStarted(state)).may;
  const idle = (ids: readonly string[]): StateSet => ids.reduce((set, id) => sets.and(set, isIdle(id)), ALL);
  while (isLoopFree(model)) {
    const group = open().filter((id) => !alone.has(id) && onlyEnds(rules, results.slotOf(id)));
    if (group.length < 2) break;
    const lost = yield* holding(space, function* (hold) {
      const [all, sure] = [hold(space.where(ALL)), hold(space.where(idle(group)))];
      yield* space.growBack(sure, { mode: 'must', wanted: all });
      return [...space.minus(all, sure).values()].reduce((union, set) => sets.or(union, set), EMPTY);
    });
    if (lost === EMPTY) for (const id of group) concludeNoDeadEnd(context, model, id);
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
      yield* askDeadEnd(context, model, id);
    }
  }
  for (const id of open()) if (!alone.has(id)) yield* askDeadEnd(context, model, id);
}

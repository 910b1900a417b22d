import { applied, QuestState } from '../../data/address';
import { writesTo } from '../../story/parts';
import { at } from '../../story/rules';
import type { ProofContext } from '../context';
import { isSamePlay } from '../results';
import { finished } from '../task';
import type { Trace } from '../trace';
import type { Cause, NoReturn } from '../verdict';
import { smallestMends } from './mends';
import { budgetFor, lossOn, MENDS_NAMED, noReturnOf, suspectNeeds, waitedFor } from './no-return';
import type { Planning } from './planning';

function causeOf(context: ProofContext, planning: Planning, id: string): Cause {
  const { rules, results, from, simulator } = context;
  const { relaxed, planner } = planning;
  const slot = results.slotOf(id);
  const ending = writesTo(rules, slot).find(
    (write) => write.op === 'add' || applied(write, 0, at(rules.slots, slot)) === QuestState.succeeded,
  )?.at;
  if (!ending) return { kind: 'no_ending', ending, mends: [] };
  const goals = [planning.stateAtom(id, QuestState.succeeded)];
  if (relaxed.explore(from, goals) === undefined) {
    const mends = smallestMends(relaxed, from, goals).slice(0, MENDS_NAMED);
    return { kind: mends.some(({ kind }) => kind === 'condition') ? 'blocked' : 'out_of_play', ending, mends };
  }
  // Where a new game already runs away, there is no state to play from.
  if (results.verdict.runaway_witness?.length === 0) return { kind: 'out_of_play', ending, mends: [] };
  // Each need can be met, so play the plan that meets them, and see where it comes to grief.
  const plays: { lost?: Trace; last?: Trace } = {};
  const onEvaluated = (trace: Trace, isOutOfReach: boolean): void => {
    if (isOutOfReach) plays.lost ??= trace;
    else plays.last = trace;
  };
  finished(
    planner.search(simulator.start, { goals, isMet: () => false, budget: budgetFor(planning), seed: 0, onEvaluated }),
  );
  const mends = plays.lost
    ? lossOn(context, planning, goals, plays.lost).mends
    : suspectNeeds(relaxed, simulator.stateAt(plays.last ?? simulator.start), goals);
  return { kind: 'never_together', ending, mends: mends.slice(0, MENDS_NAMED) };
}

export function explainTraps(context: ProofContext): void {
  const { rules, results, simulator } = context;
  const { places } = results.traps;
  results.traps.explain(({ witness }, area) => {
    const { relaxed } = context.planner();
    const { relaxation } = relaxed;
    const goals = area
      ? [...rules.rooms.keys()].filter((room) => places.isBackFrom(area, room)).map((room) => relaxation.here(room))
      : [relaxation.resting];
    const state = simulator.stateAt(simulator.replay(witness ?? []) ?? simulator.start);
    return waitedFor(relaxed, state, goals).slice(0, MENDS_NAMED - 1);
  });
}

/** Gives a quest's faults their reasons. They only ever explain an answer, and never decide one. */
export function explain(context: ProofContext, planning: () => Planning, id: string): void {
  const { results, simulator } = context;
  const { completable, dead_end_witness, own_dead_end_witness } = results.quest(id);
  if (completable === 'no' && !results.causes.has(id)) results.causes.set(id, causeOf(context, planning(), id));
  const tell = (witness: readonly string[] | null, noReturns: Map<string, NoReturn>, known?: NoReturn): void => {
    const stuck = witness && !noReturns.has(id) && simulator.replay(witness);
    if (stuck) noReturns.set(id, known ?? noReturnOf(context, planning(), id, stuck));
  };
  tell(dead_end_witness, results.noReturns);
  const isSame = isSamePlay(dead_end_witness, own_dead_end_witness);
  tell(own_dead_end_witness, results.ownNoReturns, isSame ? results.noReturns.get(id) : undefined);
}

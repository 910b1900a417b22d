import { memoize } from '../../change/memo';
import { applied, holds, QuestState } from '../../data/address';
import { comparisonsOf } from '../../story/guards';
import { append } from '../../story/multimap';
import { writesTo } from '../../story/parts';
import { at, PLACE, type State, WAITING_SCENE, WAITING_STEP } from '../../story/rules';
import type { ProofContext } from '../context';
import { isSamePlay } from '../results';
import { finished } from '../task';
import { stepsOf, type Trace } from '../trace';
import type { Cause, Need, NoReturn } from '../verdict';
import type { Planning } from './planning';
import type { Atom, Literal, Operator, Relaxation } from './relaxation';
import type { RelaxedGraph } from './relaxed-graph';
import { wrongTurnIn } from './wrong-turn';

const NEEDS_NAMED = 4;
/** How many states are evaluated to show that a quest could still end: fewer in a large game, where each costs more. */
const BUDGET = { least: 12, most: 150, atoms: 300_000 };

const giversOf = memoize(({ operators }: Relaxation) => {
  const givers = new Map<Atom, Operator[]>();
  for (const operator of operators) for (const atom of operator.gives) append(givers, atom, operator);
  return givers;
});

type Asked = Need & { readonly literal: Literal };

/** The fields that ask for an operator's literals. What the rules ask for themselves is left out. */
function needsOf({ literals, rules }: Relaxation, { needs, tests }: Operator): Asked[] {
  return needs.flatMap((atom) => {
    const literal = literals.get(atom);
    const test = comparisonsOf(tests).find(({ reads, index }) => reads === 'slot' && index === literal?.slot);
    if (!literal || !test || test.origin === 'action') return [];
    return {
      literal,
      at: test.at,
      condition: { address: at(rules.slots, literal.slot).key, op: literal.op, value: literal.value },
    };
  });
}

/** The nearest needs that are out of reach behind an atom, each followed by what it waits for in turn. */
function blockers(relaxed: RelaxedGraph, goal: Atom, seen = new Set([goal])): Asked[] {
  const { relaxation } = relaxed;
  const pending = [goal];
  for (const atom of pending) {
    for (const operator of giversOf(relaxation).get(atom) ?? []) {
      const isUnmet = ({ literal }: Asked): boolean => !relaxed.has(literal.atom) && !seen.has(literal.atom);
      const need = needsOf(relaxation, operator).find(isUnmet);
      if (need) return [need, ...blockers(relaxed, need.literal.atom, seen.add(need.literal.atom))];
      for (const other of operator.needs) {
        if (relaxed.has(other) || seen.has(other)) continue;
        seen.add(other);
        pending.push(other);
      }
    }
  }
  return [];
}

function needsOfPlan(relaxed: RelaxedGraph, goal: Atom): Asked[] {
  return relaxed.planFor(goal).flatMap((atom) => {
    const operator = relaxed.supporter(atom);
    return operator ? needsOf(relaxed.relaxation, operator) : [];
  });
}

function named(needs: readonly Asked[]): Need[] {
  const values = needs.filter(({ condition }) => !condition.address.startsWith('#'));
  return values
    .filter(({ literal }, rank) => values.findIndex((other) => other.literal === literal) === rank)
    .slice(0, NEEDS_NAMED)
    .map(({ condition, at }) => ({ condition, at }));
}

function causeOf({ rules, results, from }: ProofContext, planning: Planning, id: string): Cause {
  const { relaxed } = planning;
  const slot = results.slotOf(id);
  const ending = writesTo(rules, slot).find(
    (write) => write.op === 'add' || applied(write, 0, at(rules.slots, slot)) === QuestState.succeeded,
  )?.at;
  if (!ending) return { kind: 'no_ending', ending, needs: [] };
  const goal = planning.stateAtom(id, QuestState.succeeded);
  if (relaxed.explore(from, [goal]) !== undefined)
    return { kind: 'never_together', ending, needs: named(needsOfPlan(relaxed, goal)) };
  const needs = named(blockers(relaxed, goal));
  return { kind: needs.length > 0 ? 'blocked' : 'out_of_play', ending, needs };
}

/** What the plan from the state before a step needed, and that step takes further away. */
function lostAt(
  { simulator }: ProofContext,
  planning: Planning,
  id: string,
  step: Trace,
): { lost: Asked[]; isForGood: boolean } {
  const { relaxed } = planning;
  const before: State = [...simulator.stateAt(step.before ?? step)];
  // Within a conversation the ending may be one option away, and the field that needs something is already passed.
  const opening = stepsOf(step.before ?? step).findLast((each) => simulator.stateAt(each)[WAITING_SCENE] === 0);
  const needs = [...new Set([step.before ?? step, opening ?? step])].flatMap((each) => {
    const goal = relaxed.explore(simulator.stateAt(each), planning.endings(id));
    return goal === undefined ? [] : needsOfPlan(relaxed, goal);
  });
  const after = simulator.stateAt(step);
  relaxed.explore(after);
  const isHarmed = ({ literal }: Asked): boolean => {
    const [was, is] = [at(before, literal.slot), at(after, literal.slot)];
    if (literal.op === '>=' || literal.op === '<=') return literal.op === '>=' ? is < was : is > was;
    return holds(literal, was) && !holds(literal, is);
  };
  const gone = needs.filter(({ literal }) => !relaxed.has(literal.atom));
  const harmed = gone.filter(isHarmed);
  if (gone.length > 0) return { lost: harmed.length > 0 ? harmed : gone, isForGood: true };
  const unmet = needs.filter((need) => isHarmed(need) && !holds(need.literal, at(after, need.literal.slot)));
  return { lost: unmet.length > 0 ? unmet : needs.filter(isHarmed), isForGood: false };
}

function noReturnOf(context: ProofContext, planning: Planning, id: string, stuck: Trace): NoReturn {
  const { simulator } = context;
  const steps = stepsOf(stuck);
  const isLast = !stuck.before || !planning.isOutOfReach(id, stuck.before);
  const step = isLast ? stuck : at(steps, planning.firstOutOfReach(id, steps));
  const isEnded = (trace: Trace): boolean => (planning.stateOf(id, trace) ?? 0) > QuestState.inProgress;
  const budget = Math.max(BUDGET.least, Math.min(BUDGET.most, BUDGET.atoms / planning.relaxed.relaxation.size));
  const objective = { goals: planning.endings(id), isMet: isEnded, budget, seed: 0 };
  const isHeld = planning.relaxed.explore(simulator.stateAt(step), [planning.relaxed.relaxation.resting]) === undefined;
  const isExact = !step.before || (!isHeld && finished(planning.planner.search(step.before, objective)) !== undefined);
  const { lost, isForGood } = isHeld ? { lost: [], isForGood: true } : lostAt(context, planning, id, step);
  const isChanged = ({ literal }: Asked): boolean =>
    step.changes.some((slot, rank) => rank % 3 === 0 && slot === literal.slot);
  const spoilt = named(lost.filter(isChanged));
  // A step that spoils what starts a conversation is to blame itself, whichever branch it is on.
  const isWithinScenes = spoilt.every(({ at: field }) => field[2] === 'steps' || field.at(-1) === 'once');
  const wrongTurn = isHeld || !isWithinScenes ? undefined : wrongTurnIn(context, planning.relaxed, id, step);
  const losses = wrongTurn ? [] : [...new Set(spoilt.map(({ condition }) => condition.address))];
  const before = simulator.stateAt(step.before ?? step);
  const key = `${before[WAITING_SCENE] ? `${before[WAITING_SCENE]}:${before[WAITING_STEP]}` : before[PLACE]} ${step.action}`;
  return { step: step.length, key, isExact, isHeld, isForGood, losses, needs: named(lost), ...wrongTurn };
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

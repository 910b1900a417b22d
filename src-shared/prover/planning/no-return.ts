import { holds, QuestState } from '../../data/address';
import type { Condition } from '../../data/schema/rules';
import { findAction } from '../../play/actions';
import { Turn } from '../../play/turn';
import { writesTo } from '../../story/parts';
import { at, PLACE, type State, WAITING_SCENE, WAITING_STEP, type Write } from '../../story/rules';
import type { ProofContext } from '../context';
import { fieldOfAction } from '../moves';
import { finished } from '../task';
import { stepsOf, type Trace } from '../trace';
import type { Mend, NoReturn } from '../verdict';
import { type Asked, distinct, mendsOfNeed, needsOf, smallestMends } from './mends';
import type { Planning } from './planning';
import type { Atom, Operator } from './relaxation';
import { type RelaxedGraph, repeatsFor } from './relaxed-graph';
import { wrongTurnIn } from './wrong-turn';

export const MENDS_NAMED = 4;
/** How many states a search evaluates for the sake of a reason: fewer in a large game, where each costs more. */
const BUDGET = { least: 12, most: 150, atoms: 300_000 };

export const budgetFor = ({ relaxed }: Planning): number =>
  Math.max(BUDGET.least, Math.min(BUDGET.most, BUDGET.atoms / relaxed.relaxation.size));

function planFrom(relaxed: RelaxedGraph, state: State, goals: readonly Atom[]): Operator[] {
  const goal = relaxed.explore(state, goals);
  return (goal === undefined ? [] : relaxed.planFor(goal)).flatMap((atom) => relaxed.supporter(atom) ?? []);
}

/** For each literal that a plan needs, the first field that asks for it. */
function needsOfPlan({ relaxation }: RelaxedGraph, plan: readonly Operator[]): Asked[] {
  const needs = plan.flatMap((operator) => needsOf(relaxation, operator));
  return needs.filter(({ literal }, rank) => needs.findIndex((other) => other.literal === literal) === rank);
}

/** The needs that are still unmet. A count that is far from its mark comes first, since the relaxed game never runs short. */
export function suspectNeeds(relaxed: RelaxedGraph, state: State, goals: readonly Atom[]): Mend[] {
  const unmet = needsOfPlan(relaxed, planFrom(relaxed, state, goals)).filter(
    ({ literal }) => !holds(literal, at(state, literal.slot)),
  );
  const repeatsOf = ({ literal }: Asked): number => {
    const amount = relaxed.supporter(literal.atom)?.amount;
    return amount ? repeatsFor(literal, amount, state) : 0;
  };
  return distinct(unmet.sort((a, b) => repeatsOf(b) - repeatsOf(a)).flatMap(mendsOfNeed));
}

/** What stands between a state and some goals that no play from there reaches. */
export function waitedFor(relaxed: RelaxedGraph, state: State, goals: readonly Atom[]): Mend[] {
  const isOutOfReach = relaxed.explore(state, goals) === undefined;
  return isOutOfReach ? smallestMends(relaxed, state, goals) : suspectNeeds(relaxed, state, goals);
}

/** What the plan from the state before a step needed, and that step takes further away. */
function lostAt(
  { simulator }: ProofContext,
  relaxed: RelaxedGraph,
  goals: readonly Atom[],
  step: Trace,
): { lost: Asked[]; isForGood: boolean } {
  const before: State = [...simulator.stateAt(step.before ?? step)];
  // Within a conversation the ending may be one option away, and the field that needs something is already passed.
  const opening = stepsOf(step.before ?? step).findLast((each) => simulator.stateAt(each)[WAITING_SCENE] === 0);
  const plans = [...new Set([step.before ?? step, opening ?? step])].map((each) =>
    planFrom(relaxed, simulator.stateAt(each), goals),
  );
  const after = simulator.stateAt(step);
  relaxed.explore(after);
  // The condition that stops play is to blame, and not a like one further on, where play no longer comes.
  const isBeyond = ({ from }: Operator): number => Number(from !== undefined && !relaxed.has(from));
  const needs = plans.flatMap((plan) =>
    needsOfPlan(
      relaxed,
      plan.toSorted((a, b) => isBeyond(a) - isBeyond(b)),
    ),
  );
  // Starting a quest does not harm it, though the plan needed it not to be started.
  const own = relaxed.relaxation.literals.get(at(goals, 0))?.slot;
  const harmed = needs.filter(
    ({ literal, condition }) =>
      literal.slot !== own && harms(condition, at(before, literal.slot), at(after, literal.slot)),
  );
  const gone = harmed.filter(({ literal }) => !relaxed.has(literal.atom));
  if (gone.length > 0) return { lost: gone, isForGood: true };
  const unmet = harmed.filter(({ literal }) => !holds(literal, at(after, literal.slot)));
  return { lost: unmet.length > 0 ? unmet : harmed, isForGood: false };
}

class WritingTurn extends Turn {
  readonly written = new Set<object>();

  protected override write(write: Pick<Write, 'op' | 'value' | 'slot'>): void {
    this.written.add(write);
    super.write(write);
  }
}

/** Whether a value went from one number to another that is further from a condition. */
function harms(condition: Condition, was: number, is: number): boolean {
  if (condition.op === '>=' || condition.op === '<=') return condition.op === '>=' ? is < was : is > was;
  return holds(condition, was) && !holds(condition, is);
}

/** The last effect of a play that took a value away from one of some conditions. */
function harmfulEffect({ rules, simulator }: ProofContext, play: Trace, mends: readonly Mend[]): Mend[] {
  const conditions = mends.flatMap((mend) => (mend.kind === 'condition' ? mend.condition : []));
  for (let step = play; step.before; step = step.before) {
    const { changes, before } = step;
    const harmed = changes.filter(
      (slot, rank) =>
        rank % 3 === 0 &&
        conditions.some(
          (each) =>
            each.address === at(rules.slots, slot).key && harms(each, at(changes, rank + 1), at(changes, rank + 2)),
        ),
    );
    const state = harmed.length > 0 ? [...simulator.stateAt(before)] : undefined;
    const action = state && findAction(rules, state, step.action);
    if (!action) continue;
    const { written } = new WritingTurn(rules, state).play(action);
    const effect = harmed
      .flatMap((slot) => writesTo(rules, slot))
      .find((write) => write.origin === 'effect' && written.has(write));
    if (effect) return [{ kind: 'effect', at: effect.at, address: effect.address }];
  }
  return [];
}

/** The first step of a play after which the goals are known to be out of reach, and what is to blame for it. */
export function lossOn(
  context: ProofContext,
  planning: Planning,
  goals: readonly Atom[],
  stuck: Trace,
): Pick<NoReturn, 'isHeld' | 'isForGood' | 'losses' | 'mends'> & { last: Trace } {
  const { rules, simulator } = context;
  const { relaxed } = planning;
  const steps = stepsOf(stuck);
  const last = steps[planning.firstOutOfReach(goals, steps)] ?? stuck;
  const after = [...simulator.stateAt(last)];
  const field = last.before && fieldOfAction(rules, simulator.stateAt(last.before), last.action);
  const own: Mend[] = field ? [{ kind: 'step', at: field }] : [];
  if (relaxed.explore(after, [relaxed.relaxation.resting]) === undefined)
    return { last, isHeld: true, isForGood: true, losses: [], mends: own };
  const { lost, isForGood } = lostAt(context, relaxed, goals, last);
  const spoilt = lost.filter(({ condition }) => !condition.address.startsWith('#'));
  // A step that spoils what starts a conversation is to blame itself, whichever branch it is on.
  const isWithinScenes = spoilt.every(({ at: place }) => place[2] === 'steps' || place.at(-1) === 'once');
  const wrongTurn = isWithinScenes ? wrongTurnIn(context, relaxed, goals, last) : undefined;
  const needs = lost.flatMap(mendsOfNeed);
  const waits = spoilt.length > 0 && !wrongTurn ? needs : [...needs, ...waitedFor(relaxed, after, goals)];
  const mends = wrongTurn
    ? [...wrongTurn, ...harmfulEffect(context, last, wrongTurn), ...waits.filter(({ kind }) => kind === 'once')]
    : distinct([...harmfulEffect(context, last, waits.slice(0, 2)), ...waits])
        .slice(0, MENDS_NAMED - own.length)
        .concat(spoilt.length > 0 ? [] : own);
  const losses = wrongTurn ? [] : [...new Set(spoilt.map(({ condition }) => condition.address))];
  return { last, isHeld: false, isForGood, losses, mends: distinct(mends).slice(0, MENDS_NAMED) };
}

export function noReturnOf(context: ProofContext, planning: Planning, id: string, stuck: Trace): NoReturn {
  const goals = planning.endings(id);
  const { last, ...loss } = lossOn(context, planning, goals, stuck);
  const isMet = (trace: Trace): boolean => (planning.stateOf(id, trace) ?? 0) > QuestState.inProgress;
  const objective = { goals, isMet, budget: budgetFor(planning), seed: 0 };
  const isExact =
    !last.before || (!loss.isHeld && finished(planning.planner.search(last.before, objective)) !== undefined);
  const before = context.simulator.stateAt(last.before ?? last);
  const where = before[WAITING_SCENE] ? `${before[WAITING_SCENE]}:${before[WAITING_STEP]}` : before[PLACE];
  return { ...loss, step: last.length, key: `${where} ${last.action}`, isExact };
}

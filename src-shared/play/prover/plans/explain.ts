import { memoize } from '../../../change/memo';
import { applied, holds, QuestState } from '../../../data/address';
import { comparisonsOf } from '../../../story/guards';
import { append, writesTo } from '../../../story/parts';
import { at, type State, WAITING_SCENE } from '../../../story/rules';
import type { Inquiry } from '../inquiry';
import { finished } from '../task';
import { stepsOf, type Trail } from '../trail';
import type { Cause, Need } from '../verdict';
import type { Outlook } from './outlook';
import type { Plans } from './plans';
import type { Atom, Literal, Operator, Relaxation } from './relaxation';

const NEEDS_NAMED = 4;
/** How many states are weighed to show that a quest could still end: fewer in a large game, where each costs more. */
const PATIENCE = { least: 12, most: 150, atoms: 300_000 };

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
function blockers(outlook: Outlook, goal: Atom, seen = new Set([goal])): Asked[] {
  const { relaxation } = outlook;
  const pending = [goal];
  for (const atom of pending) {
    for (const operator of giversOf(relaxation).get(atom) ?? []) {
      const isUnmet = ({ literal }: Asked): boolean => !outlook.has(literal.atom) && !seen.has(literal.atom);
      const need = needsOf(relaxation, operator).find(isUnmet);
      if (need) return [need, ...blockers(outlook, need.literal.atom, seen.add(need.literal.atom))];
      for (const other of operator.needs) {
        if (outlook.has(other) || seen.has(other)) continue;
        seen.add(other);
        pending.push(other);
      }
    }
  }
  return [];
}

function needsOfPlan(outlook: Outlook, goal: Atom): Asked[] {
  return outlook.planFor(goal).flatMap((atom) => {
    const operator = outlook.supporter(atom);
    return operator ? needsOf(outlook.relaxation, operator) : [];
  });
}

function named(needs: readonly Asked[]): Need[] {
  const values = needs.filter(({ condition }) => !condition.address.startsWith('#'));
  return values
    .filter(({ literal }, rank) => values.findIndex((other) => other.literal === literal) === rank)
    .slice(0, NEEDS_NAMED)
    .map(({ condition, at }) => ({ condition, at }));
}

function causeOf({ rules, ledger, from }: Inquiry, plans: Plans, id: string): Cause {
  const { outlook } = plans;
  const slot = ledger.slotOf(id);
  const ending = writesTo(rules, slot).find(
    (write) => write.op === 'add' || applied(write, 0, at(rules.slots, slot)) === QuestState.succeeded,
  )?.at;
  if (!ending) return { kind: 'no_ending', ending, needs: [] };
  const goal = plans.stateAtom(id, QuestState.succeeded);
  if (outlook.look(from, [goal]) !== undefined)
    return { kind: 'never_together', ending, needs: named(needsOfPlan(outlook, goal)) };
  const needs = named(blockers(outlook, goal));
  return { kind: needs.length > 0 ? 'blocked' : 'out_of_play', ending, needs };
}

/** What the plan from the state before a step needed, and that step takes further away. */
function lostAt({ player }: Inquiry, plans: Plans, id: string, step: Trail): Asked[] {
  const { outlook } = plans;
  const before: State = [...player.stateAt(step.before ?? step)];
  // Within a conversation the ending may be one option away, and the field that needs something is already passed.
  const opening = stepsOf(step.before ?? step).findLast((each) => player.stateAt(each)[WAITING_SCENE] === 0);
  const needs = [...new Set([step.before ?? step, opening ?? step])].flatMap((each) => {
    const goal = outlook.look(player.stateAt(each), plans.endings(id));
    return goal === undefined ? [] : needsOfPlan(outlook, goal);
  });
  const after = player.stateAt(step);
  outlook.look(after);
  const isHarmed = ({ literal }: Asked): boolean => {
    const [was, is] = [at(before, literal.slot), at(after, literal.slot)];
    if (literal.op === '>=' || literal.op === '<=') return literal.op === '>=' ? is < was : is > was;
    return holds(literal, was) && !holds(literal, is);
  };
  const gone = needs.filter(({ literal }) => !outlook.has(literal.atom));
  const harmed = gone.filter(isHarmed);
  return harmed.length > 0 ? harmed : gone.length > 0 ? gone : needs.filter(isHarmed);
}

/** Gives a quest's faults their reasons. They only ever explain an answer, and never decide one. */
export function explain(inquiry: Inquiry, plans: Plans, id: string): void {
  const { ledger, player } = inquiry;
  const { completable, dead_end_witness } = ledger.quest(id);
  if (completable === 'no' && !ledger.causes.has(id)) ledger.causes.set(id, causeOf(inquiry, plans, id));
  const stuck = dead_end_witness && player.replay(dead_end_witness);
  if (!stuck || ledger.noReturns.has(id)) return;
  const steps = stepsOf(stuck);
  const isLast = !stuck.before || !plans.isHopeless(id, stuck.before);
  const step = isLast ? stuck : at(steps, plans.firstHopeless(id, steps));
  const isEnded = (trail: Trail): boolean => (plans.stateOf(id, trail) ?? 0) > QuestState.inProgress;
  const patience = Math.max(PATIENCE.least, Math.min(PATIENCE.most, PATIENCE.atoms / plans.outlook.relaxation.size));
  const aim = { goals: plans.endings(id), isMet: isEnded, patience, seed: 0 };
  const isHeld = plans.outlook.look(player.stateAt(step), [plans.outlook.relaxation.resting]) === undefined;
  const isExact = !step.before || (!isHeld && finished(plans.planner.search(step.before, aim)) !== undefined);
  const lost = isHeld ? [] : lostAt(inquiry, plans, id, step);
  const isChanged = ({ literal }: Asked): boolean =>
    step.changes.some((slot, rank) => rank % 3 === 0 && slot === literal.slot);
  ledger.losses.set(id, [...new Set(named(lost.filter(isChanged)).map(({ condition }) => condition.address))]);
  ledger.noReturns.set(id, { step: step.length, isExact, isHeld, needs: named(lost) });
}

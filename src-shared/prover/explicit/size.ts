import { at, FIRST_VALUE } from '../../story/rules';
import { classesOf, FOR_SIZE } from '../classes';
import type { ProofContext } from '../context';
import { countBySets } from '../symbolic/count';
import type { Task } from '../task';
import { keyOf, Simulator, type Trace } from '../trace';

/** A game with fewer states than this is owed shortest witnesses. */
const SMALL_GAME = 100_000;
/** Any subset of so many independent actions is a state of its own: over a million. */
const MANY_INDEPENDENT = 20;
const MANY_SETTABLE = 24;

const slotsChangedBy = ({ changes }: Trace): number[] => changes.filter((_, rank) => rank % 3 === 0);

/** Whether many actions here each change values of their own, and give the same state played first to last or last to first. */
function hasManyIndependentActions(simulator: Simulator, from: Trace): boolean {
  const [actions, changed]: [string[], Set<number>] = [[], new Set()];
  for (const action of simulator.everyAction(from)) {
    const trace = simulator.play(from, action);
    const slots = slotsChangedBy(trace);
    if (
      trace.isRunaway ||
      keyOf(trace) === keyOf(from) ||
      slots.some((slot) => slot < FIRST_VALUE || changed.has(slot))
    )
      continue;
    for (const slot of slots) changed.add(slot);
    if (actions.push(action.text) < MANY_INDEPENDENT) continue;
    const [forwards, backwards] = [simulator.replay(actions, from), simulator.replay(actions.toReversed(), from)];
    return forwards !== undefined && backwards !== undefined && keyOf(forwards) === keyOf(backwards);
  }
  return false;
}

function countingSimulator({ rules, from }: ProofContext): Simulator {
  const ceilings = Float64Array.from(classesOf(rules, FOR_SIZE), ({ cuts, exact }) =>
    exact ? Infinity : at(cuts, cuts.length - 1),
  );
  return new Simulator(rules, from, undefined, ceilings);
}

/** Each value that the game may set multiplies the states, and so does each independent action. */
export function isPlainlyLarge(context: ProofContext): boolean {
  const { rules } = context;
  const settable = classesOf(rules, 0).filter(({ cuts }, slot) => at(rules.slots, slot).setByGame && cuts.length > 1);
  const simulator = countingSimulator(context);
  return settable.length > MANY_SETTABLE || hasManyIndependentActions(simulator, simulator.start);
}

export function* isLarge(context: ProofContext): Task<boolean> {
  return (yield* countBySets(context, SMALL_GAME)) >= SMALL_GAME || (yield* countOneByOne(context)) >= SMALL_GAME;
}

/** Depth first, so nearly every action finds a new state, which is far quicker than listing every move. */
function* countOneByOne(context: ProofContext): Task<number> {
  const simulator = countingSimulator(context);
  const seen = new Set<number>();
  const stack: { trace: Trace; tried: number }[] = [{ trace: simulator.start, tried: 0 }];

  for (let [top, turn] = [stack.at(-1), 1]; top && seen.size < SMALL_GAME; top = stack.at(-1), turn++) {
    const actions = simulator.everyAction(top.trace);
    let next: Trace | undefined;
    while (!next && top.tried < actions.length) {
      const trace = simulator.play(top.trace, at(actions, (top.tried++ + (top.trace.low >>> 1)) % actions.length));
      if (!trace.isRunaway && !seen.has(keyOf(trace))) next = trace;
    }
    if (next) {
      stack.push({ trace: next, tried: 0 });
      seen.add(keyOf(next));
    } else stack.pop();
    if (turn % 64 === 0) yield;
  }
  return seen.size;
}

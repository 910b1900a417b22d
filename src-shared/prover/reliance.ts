import { memoize, memoizeByParts } from '../change/memo';
import { QuestState } from '../data/address';
import { parseAction } from '../play/actions';
import { waitingQuestion } from '../play/state';
import type { Question, Rules } from '../story/rules';
import { movesAt } from './moves';
import type { Task } from './task';
import type { Simulator, Trace } from './trace';

/** The function of the game that a question calls, if it calls one whose answer is used. */
export function functionOf({ source, use }: Pick<Question, 'source' | 'use'>): string | undefined {
  return source.kind === 'game' && use.kind !== 'ignored' && use.kind !== 'shown' ? source.name : undefined;
}

/** The addresses that the game sets, and its functions, of which the author has not said what to expect. */
export const unstatedOf: (rules: Rules) => ReadonlySet<string> = memoize(({ slots, scenes }: Rules) => {
  const names = new Set(slots.filter(({ supply }) => supply?.isStated === false).map(({ key }) => key));
  for (const { steps } of scenes)
    for (const step of steps)
      if (step.does === 'ask' && step.question.source.kind === 'game' && !step.question.source.isStated)
        names.add(step.question.source.name);
  return names;
});

/** In this order, a proof does without the unstated if it can. */
export function unstatedFirst(rules: Rules, names: readonly string[]): string[] {
  const unstated = unstatedOf(rules);
  return names.toSorted((a, b) => Number(unstated.has(b)) - Number(unstated.has(a)));
}

/** Those of `candidates` that a claim cannot do without, given that it holds with them all. They are dropped in order. */
export function* leastNeeded(
  candidates: readonly string[],
  holdsWithout: (doubted: ReadonlySet<string>) => Task<boolean>,
): Task<string[]> {
  if (candidates.length === 0 || (yield* holdsWithout(new Set(candidates)))) return [];
  const doubted = new Set<string>();
  for (const name of candidates) {
    const isLastHope = doubted.size === candidates.length - 1;
    if (!isLastHope && (yield* holdsWithout(new Set([...doubted, name])))) doubted.add(name);
  }
  return candidates.filter((name) => !doubted.has(name));
}

/**
 * What the game sets in a play, and the functions that it could not have answered otherwise. An answer that makes no
 * difference stays changed, so that of two which each would do, one is still named.
 */
function usedBy(simulator: Simulator, witness: readonly string[], isMet: (trace: Trace) => boolean): string[] {
  const { rules } = simulator;
  const words = witness.map(parseAction);
  const names = new Set(words.flatMap(({ verb, object }) => (verb === 'game' ? object : [])));
  let trace = words.some(({ verb }) => verb === 'answer') ? simulator.start : undefined;
  for (const [index, action] of witness.entries()) {
    if (!trace) break;
    const [before, state] = [trace, simulator.stateAt(trace)];
    const question = waitingQuestion(rules, state);
    const name = question && functionOf(question);
    const { actions = [], isComplete = true } = name === undefined || names.has(name) ? {} : movesAt(rules, state);
    const others = actions.map(({ text }) => text).filter((text) => text !== action);
    const doesAsWell = (other: string): boolean => {
      const end = simulator.replay([other, ...witness.slice(index + 1)], before);
      return end !== undefined && isMet(end);
    };
    const isNeeded = !isComplete || !others.every(doesAsWell);
    if (name !== undefined && isNeeded) names.add(name);
    trace = simulator.attempt(before, (!isNeeded && others[0]) || action);
  }
  return [...names];
}

const rememberUses = memoizeByParts<readonly string[]>();

/** What the game does in the witness of a quest's success. `slot` is the quest's state. */
export function usedToSucceed(simulator: Simulator, slot: number, witness: readonly string[]): readonly string[] {
  const isWon = (trace: Trace): boolean => !trace.isRunaway && simulator.stateAt(trace)[slot] === QuestState.succeeded;
  return rememberUses([simulator, witness], () => usedBy(simulator, witness, isWon));
}

import { type Action, answerAction, possibleActions } from '../play/actions';
import { waitingQuestion } from '../play/state';
import type { Rules, State } from '../story/rules';
import { answersToTry } from './exact-values';

/** The actions that the prover takes from a state, the game's `game …` aside, and whether they stand for all. */
export function movesAt(rules: Rules, state: State): { actions: Action[]; isComplete: boolean } {
  const question = waitingQuestion(rules, state);
  if (!question || question.use.kind === 'ignored') return { actions: possibleActions(rules, state), isComplete: true };
  const { values, isComplete } = answersToTry(rules, question, question.values);
  return { actions: values.map((value) => answerAction(rules, value)), isComplete };
}

import type { Rules, State } from '../story/rules';
import { type Action, answerAction, possibleActions } from './actions';
import { waitingChoice, waitingQuestion } from './state';

/**
 * What chance gives for a draw from 0 up to 1: the `roll` that it falls on, by the weights of the options that hold, or
 * the `answer` of a die. Undefined unless chance is waited for.
 */
export function rolled(rules: Rules, state: State, draw: number): Action | undefined {
  const question = waitingQuestion(rules, state);
  if (question?.answers.drawn)
    return question.use.kind === 'ignored'
      ? possibleActions(rules, state)[0]
      : answerAction(rules, question.answers.drawn(draw));
  const waiting = waitingChoice(rules, state);
  if (waiting?.kind !== 'random') return undefined;
  const actions = possibleActions(rules, state);
  const weightOf = ({ index }: Action): number => waiting.options[index]?.weight ?? 0;
  let left = draw * actions.reduce((sum, action) => sum + weightOf(action), 0);
  for (const action of actions) {
    left -= weightOf(action);
    if (left < 0) return action;
  }
  return actions.at(-1);
}

import type { Rules, State } from '../story/rules';
import { type Action, possibleActions } from './actions';
import { waitingChoice } from './state';

/** The `roll` that a draw from 0 up to 1 falls on, by the weights of the options that hold. Undefined unless a roll waits. */
export function rolled(rules: Rules, state: State, draw: number): Action | undefined {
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

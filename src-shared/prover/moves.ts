import { memoize } from '../change/memo';
import type { Path } from '../change/path';
import { type Action, answerAction, findAction, gameAction, possibleActions } from '../play/actions';
import { roomIndexOf, waitingQuestion, waitingStep } from '../play/state';
import { mayChange, supplyLeft } from '../play/supply';
import { exitsOf } from '../story/parts';
import { at, type Rules, type State } from '../story/rules';
import { answersToTry } from './exact-values';

/** The actions that the prover takes from a state, the game's `game …` aside, and whether they stand for all. */
export function movesAt(rules: Rules, state: State): { actions: Action[]; isComplete: boolean } {
  const question = waitingQuestion(rules, state);
  if (!question || question.use.kind === 'ignored') return { actions: possibleActions(rules, state), isComplete: true };
  const { values, isComplete } = answersToTry(rules, question, question.values);
  return { actions: values.map((value) => answerAction(rules, value)), isComplete };
}

const countedSlots = memoize(({ slots }: Rules) =>
  slots.flatMap(({ supply, pooled }, slot) => (supply?.given === undefined || pooled ? [] : slot)),
);

/** The `game` actions that the prover takes from a state: those of `settings` that are allowed, and each counted gift. */
export function gameMovesAt(rules: Rules, state: State, settings: readonly Action[]): Action[] {
  const counted = countedSlots(rules);
  const moves = settings.filter(
    ({ index, value }) =>
      mayChange(rules, state, index, value) && !(value > at(state, index) && counted.includes(index)),
  );
  for (const slot of counted) {
    if (!settings.some(({ index }) => index === slot)) continue;
    const most = Math.min(at(rules.slots, slot).max, at(state, slot) + supplyLeft(rules, state, slot));
    for (let value = at(state, slot) + 1; value <= most; value++) moves.push(gameAction(rules, slot, value));
  }
  return moves;
}

/** The exit or the option by which an action is taken. */
export function fieldOfAction(rules: Rules, state: State, text: string): Path | undefined {
  const [action, step] = [findAction(rules, state, text), waitingStep(rules, state)];
  if (step?.does === 'pick') return action && step.options[action.index]?.at;
  return action?.kind === 'enter'
    ? exitsOf(rules, roomIndexOf(state)).find(({ room }) => room === action.index)?.at
    : undefined;
}

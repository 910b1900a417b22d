import { memoize } from '../change/memo';
import { dotted } from '../change/path';
import type { OptionRule, Rules } from '../story/rules';

/** An option's name among the events that the prover is asked about. */
export const optionEvent: (option: OptionRule) => string = memoize(
  (option: OptionRule) => `option:${dotted(option.at)}`,
);

export function optionAt(rules: Rules, path: string): OptionRule | undefined {
  return optionsOf(rules).get(`option:${path}`);
}

/** The options of every choice and roll, by their names. */
export const optionsOf: (rules: Rules) => ReadonlyMap<string, OptionRule> = memoize(({ scenes }: Rules) => {
  const steps = scenes.flatMap((scene) => scene.steps);
  const options = steps.flatMap((step) => (step.does === 'pick' ? step.options : []));
  return new Map(options.map((option) => [optionEvent(option), option]));
});

import { type Json, objectOf } from '../change/json';
import { textIn } from '../data/names';
import { fillText } from '../data/text-values';
import type { OptionRule, Rules, State } from '../story/rules';
import { possibleActions } from './actions';
import { type Beat, lastMoment, logOf, type Playthrough } from './playthrough';
import { allHold, valueAt, valuesOf, waitingChoice } from './state';

export type SaidLine = {
  readonly scene: string;
  readonly id?: string;
  readonly speaker?: string;
  readonly text: string;
};

/** What `hatchery play --json` prints, and what any other runtime must agree with. */
export type PlayReport = {
  readonly values: Readonly<Record<string, number>>;
  readonly log: readonly string[];
  readonly available: readonly string[];
  readonly refused: number | null;
  readonly said: readonly SaidLine[];
  readonly commands: readonly { readonly name: string; readonly args: readonly Json[] }[];
  readonly options: readonly { readonly text: string; readonly open: boolean }[];
};

/** The line of a beat, if it is one, with its values as they were then. */
export function saidIn(rules: Rules, beat: Beat, language: string): SaidLine | undefined {
  if (beat.kind !== 'step' || beat.step.kind !== 'line') return undefined;
  const { id, speaker, text } = beat.step;
  return {
    scene: beat.scene.id,
    ...(id !== undefined && { id }),
    ...(speaker !== undefined && { speaker }),
    text: fillText(textIn(text, language), rules.format, (address) => beat.values?.get(address) ?? 0),
  };
}

export function optionWords(rules: Rules, state: State, { text }: Pick<OptionRule, 'text'>, language: string): string {
  return fillText(textIn(text, language), rules.format, (address) => valueAt(rules, state, address));
}

export function playReport(run: Playthrough, language: string): PlayReport {
  const { rules } = run;
  const { state } = lastMoment(run);
  const beats = run.moments.flatMap((moment) => moment.beats);
  const waiting = waitingChoice(rules, state);
  return {
    values: objectOf([...valuesOf(rules, state)].sort(([a], [b]) => (a < b ? -1 : 1))),
    log: logOf(run),
    available: possibleActions(rules, state)
      .map(({ text }) => text)
      .sort(),
    refused: run.refused ?? null,
    said: beats.flatMap((beat) => saidIn(rules, beat, language) ?? []),
    commands: beats.flatMap((beat) =>
      beat.kind === 'step' && beat.step.kind === 'command' ? { name: beat.step.name, args: beat.step.args } : [],
    ),
    options: (waiting?.kind === 'choice' ? waiting.options : []).map((option) => ({
      text: optionWords(rules, state, option, language),
      open: allHold(rules, state, option.tests),
    })),
  };
}

import { type Json, objectOf } from '../change/json';
import type { MarkupRange } from '../data/values/markup';
import { type Value, written } from '../data/values/value';
import type { OptionRule, Rules, State } from '../story/rules';
import { possibleActions } from './actions';
import { type Beat, lastMoment, logOf, type Playthrough } from './playthrough';
import { allHold, valuesOf, waitingChoice, waitingQuestion } from './state';
import { commandOf, type ShownValues, speakerNameOf, valuesShown, wordsOf } from './words';

/** The words of a line or an option. Each key but `text` is there only where it has something to say. */
export type SaidWords = {
  readonly speaker?: string;
  /** The name shown in the place of the speaker's. */
  readonly name?: string;
  /** With no markup in it. */
  readonly text: string;
  readonly markup?: readonly MarkupRange[];
  readonly tags?: readonly string[];
};

export type SaidLine = { readonly scene: string; readonly id?: string } & SaidWords;

/** What `hatchery play --json` prints, and what any other runtime must agree with. */
export type PlayReport = {
  readonly values: Readonly<Record<string, Value>>;
  readonly log: readonly string[];
  readonly available: readonly string[];
  readonly refused: number | null;
  readonly said: readonly SaidLine[];
  readonly commands: readonly { readonly name: string; readonly args: readonly Json[] }[];
  readonly options: readonly (SaidWords & { readonly open: boolean })[];
  /** The call that waits for an answer, if one does. */
  readonly question?: { readonly name: string; readonly args: readonly Value[] };
};

type Speaking = Pick<OptionRule, 'speaker' | 'text' | 'wording'>;

function saidWords(
  rules: Rules,
  part: Speaking,
  values: ShownValues | undefined,
  language: string,
  source: string,
): SaidWords {
  const { speaker, wording } = part;
  const { text, ranges } = wordsOf(rules, part, values, language, source);
  const name = speakerNameOf(rules, part, values);
  return {
    ...(speaker !== undefined && { speaker }),
    ...(name !== undefined && { name }),
    text,
    ...(ranges.length > 0 && { markup: ranges }),
    ...(wording?.tags.length ? { tags: wording.tags } : {}),
  };
}

/** The line of a beat, if it is one, with its values as they were then. `source` is the game's first language. */
export function saidIn(rules: Rules, beat: Beat, language: string, source = language): SaidLine | undefined {
  if (beat.kind !== 'step' || beat.step.kind !== 'line') return undefined;
  const { id } = beat.step;
  return {
    scene: beat.scene.id,
    ...(id !== undefined && { id }),
    ...saidWords(rules, beat.step, beat.values, language, source),
  };
}

export function optionWords(
  rules: Rules,
  state: State,
  option: Speaking,
  language: string,
  source = language,
): SaidWords {
  return saidWords(rules, option, valuesShown(rules, state, option), language, source);
}

export function playReport(run: Playthrough, language: string): PlayReport {
  const { rules } = run;
  const { state } = lastMoment(run);
  const beats = run.moments.flatMap((moment) => moment.beats);
  const waiting = waitingChoice(rules, state);
  const question = waitingQuestion(rules, state);
  const values = [...valuesOf(rules, state)].map(([address, value]) => [address, written(value)] as const);
  return {
    values: objectOf(values.sort(([a], [b]) => (a < b ? -1 : 1))),
    log: logOf(run),
    available: possibleActions(rules, state)
      .map(({ text }) => text)
      .sort(),
    refused: run.refused ?? null,
    said: beats.flatMap((beat) => saidIn(rules, beat, language) ?? []),
    commands: beats.flatMap((beat) =>
      beat.kind === 'step' && beat.step.kind === 'command' ? commandOf(rules, beat.step, beat.values) : [],
    ),
    options: (waiting?.kind === 'choice' ? waiting.options : []).map((option) => ({
      ...optionWords(rules, state, option, language),
      open: allHold(rules, state, option.tests),
    })),
    ...(question && { question: { name: question.source.name, args: question.values.map(written) } }),
  };
}

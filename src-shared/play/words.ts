import { entriesOf, type Json } from '../change/json';
import { textIn } from '../data/names';
import type { Text } from '../data/schema/describe';
import { fillText, namesShown } from '../data/text-values';
import { type RichText, readMarkup } from '../data/values/markup';
import { type Value, written } from '../data/values/value';
import type { Rules, State, StepRule } from '../story/rules';
import { addressesInWords, type Worded } from '../story/worded';
import { evaluateIn, valueAt } from './state';

/** What the `{names}` of some words stood for at one moment. */
export type ShownValues = ReadonlyMap<string, Value>;

/** Undefined where the words show no value, in any language. */
export function valuesShown(rules: Rules, state: State, part: Worded): ShownValues | undefined {
  const { wording } = part;
  const addresses = addressesInWords(part, rules.format);
  if (addresses.length === 0 && !wording?.values.size) return undefined;
  return new Map<string, Value>([
    ...addresses.map((address) => [address, valueAt(rules, state, address)] as const),
    ...[...(wording?.values ?? [])].map(([name, term]) => [name, evaluateIn(rules, state, term)] as const),
  ]);
}

/** Plurals follow the language of the words that are shown. A plain string is in the `source` language. */
function languageOf(text: Text | undefined, language: string, source: string): string {
  if (typeof text !== 'object') return source;
  const words = textIn(text, language);
  return text[language] === words ? language : (entriesOf(text).find(([, other]) => other === words)?.[0] ?? source);
}

export function wordsOf(
  rules: Rules,
  { text, wording }: Worded,
  values: ShownValues | undefined,
  language: string,
  source = language,
): RichText {
  const read = (name: string): Value | undefined => values?.get(name);
  const words = textIn(text, language);
  return wording?.markup
    ? readMarkup(words, read, languageOf(text, language, source))
    : { text: fillText(words, rules.format, read), ranges: [] };
}

/** The name that a line or an option shows in the place of its speaker's. */
export function speakerNameOf(rules: Rules, { wording }: Worded, values: ShownValues | undefined): string | undefined {
  return wording?.speakerName === undefined
    ? undefined
    : fillText(wording.speakerName, rules.format, (name) => values?.get(name));
}

/** A command as the game hears it. An argument that is one `{name}` keeps the type of its value. */
export function commandOf(
  rules: Rules,
  { name, args, wording }: Extract<StepRule, { kind: 'command' }>,
  values: ShownValues | undefined,
): { name: string; args: readonly Json[] } {
  if (!wording?.values.size) return { name, args };
  const fill = (words: string): string => fillText(words, rules.format, (key) => values?.get(key));
  const filled = args.map((arg) => {
    if (typeof arg !== 'string') return arg;
    const [only] = namesShown(arg);
    const value = arg === `{${only}}` ? values?.get(only ?? '') : undefined;
    return value === undefined ? fill(arg) : written(value);
  });
  return { name: fill(name), args: filled };
}

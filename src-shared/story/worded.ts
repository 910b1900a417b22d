import { entriesOf } from '../change/json';
import type { Format } from '../data/format';
import { textIn } from '../data/names';
import type { Text } from '../data/schema/describe';
import { addressesShown } from '../data/text-values';
import { asWritten } from '../data/values/markup';
import type { Wording } from './rules';

/** A line, an option or a command. */
export interface Worded {
  readonly text?: Text | undefined;
  readonly wording: Wording | undefined;
}

/** The addresses that its text shows in any language, or that its speaker's name does. */
export function addressesInWords({ text = '', wording }: Worded, format: Format): string[] {
  const texts = typeof text === 'string' ? [text] : entriesOf(text).map(([, words]) => words);
  if (wording?.speakerName !== undefined) texts.push(wording.speakerName);
  return texts.flatMap((words) => addressesShown(words, format).map((address) => address.text));
}

/** Its words outside play, less their markers. */
export function plainWords(part: Worded | undefined, language: string): string {
  return asWritten(textIn(part?.text, language), part?.wording?.markup === true, language).text;
}

import { asObject, entriesOf, type Json, type JsonObject, own, stringifyJson } from '../../change/json';
import { memoize } from '../../change/memo';
import { parseJson } from '../../change/parse';
import { Failure } from '../../messages/failure';
import { type Phrase, phrase } from '../../messages/language';
import { type Field, referenceTo } from '../fields';
import { isText } from '../infer';
import { fold } from '../names';
import { type DecimalMark, doubtWords, readNumber } from './numbers';

/** What a spreadsheet would run, with any apostrophes already in front. */
const FORMULA = /^'*(\s*[=+\-@＝＋－＠]|[\t\r])/;
const BOOLEANS = new Map([
  ...['true', 'vrai', 'yes', 'oui', '1'].map((word) => [word, true] as const),
  ...['false', 'faux', 'no', 'non', '0'].map((word) => [word, false] as const),
]);

/** Yes or no, in the words of a spreadsheet. */
export const flagIn = (word: string): boolean | undefined => BOOLEANS.get(fold(word.trim()));

export function guardFormula(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function unguardFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

/** A value as a spreadsheet's cell. A list is JSON; a text that would run as a formula gets an apostrophe. */
export function cellOf(value: Json | undefined): string {
  if (value === undefined) return '';
  return typeof value === 'string' ? guardFormula(value) : stringifyJson(value);
}

export function badCell(cause: Phrase): Failure {
  return new Failure('invalid_value', cause, { refusal: true });
}

function numberIn(text: string, mark: DecimalMark): number | bigint | undefined {
  const number = readNumber(text, mark);
  if (typeof number === 'object') throw badCell(doubtWords(number));
  return number;
}

/** For a column that neither a schema nor any value describes. */
function guess(text: string, mark: DecimalMark): Json {
  const word = fold(text.trim());
  if (['true', 'false', 'vrai', 'faux'].includes(word)) return BOOLEANS.get(word) ?? text;
  if (/^[[{]/.test(word)) {
    try {
      return parseJson(text);
    } catch {
      return text;
    }
  }
  return /^(\+|-?0\d|\d+e\d+$)/.test(word) ? text : (numberIn(text, mark) ?? text);
}

/** The id that each folded name or id stands for; null where several records share it. */
const idsByName = memoize((records: JsonObject) => {
  const ids = new Map<string, string | null>();
  for (const [id, record] of entriesOf(records)) {
    const { name } = asObject(record);
    for (const text of [id, name, ...entriesOf(asObject(name)).map(([, words]) => words)]) {
      if (typeof text !== 'string') continue;
      const key = fold(text);
      ids.set(key, ids.has(key) && ids.get(key) !== id ? null : id);
    }
  }
  return ids;
});

function referenceIn(text: string, records: JsonObject): string {
  return own(records, text) === undefined ? (idsByName(records).get(fold(text)) ?? text) : text;
}

/** The value of a cell for a field; undefined where it is empty. A cell that does not fit is a Failure. */
export function readCell(
  cell: string,
  field: Field | undefined,
  data: JsonObject,
  mark: DecimalMark,
): Json | undefined {
  const text = unguardFormula(cell);
  const word = text.trim();
  const refuse = (en: string, fr: string): never => {
    throw badCell(phrase(`"${word}" is not ${en}`, `« ${word} » n’est pas ${fr}`));
  };
  if (word === '') return undefined;
  if (isText(field)) return text;
  switch (field?.kind) {
    case 'string':
      return text;
    case 'reference':
      return referenceTo(field, referenceIn(word, asObject(own(data, field.collection))));
    case 'number':
      return numberIn(word, mark) ?? refuse('a number', 'un nombre');
    case 'boolean':
      return flagIn(word) ?? refuse('true or false', 'vrai ou faux');
    case 'choice':
      return (
        field.options.find(({ value, label }) =>
          [String(value), label.en, label.fr].some((name) => fold(name) === fold(word)),
        )?.value ?? word
      );
    case 'list':
      if (word.startsWith('[')) return parseJson(word);
      if (!['string', 'reference', 'choice'].includes(field.item.kind))
        return refuse('a list, such as [1, 2]', 'une liste, comme [1, 2]');
      return word.split(/[,;|]/).flatMap((item) => readCell(item.trim(), field.item, data, mark) ?? []);
    case 'object':
    case 'map':
    case 'variant':
      return /^[[{]/.test(word) ? parseJson(word) : refuse('an object, between { and }', 'un objet, entre { et }');
    default:
      return guess(text, mark);
  }
}

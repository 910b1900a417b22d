import type { JsonObject } from '../change/json';
import { BASE_SCHEMA } from '../data/format';
import type { Expression } from '../data/schema/expression';
import { markupFault } from '../data/values/markup';
import { shown } from '../data/values/value';
import { BRACES, parseExpression } from './expression';
import type { LineReader } from './line-reader';
import { asks, NamedValues } from './named-values';
import { fault, type ScriptFault } from './problem';
import { constantOf, lookUp } from './read-expression';
import { ownFunctionNamed } from './vocabulary';

/** A `{name}` that the game fills in. */
export const GAME_NAME = /^(?!true$|false$)[\p{L}_][\p{L}\d_]*$/u;
const PIECE = new RegExp(String.raw`\\\\"|\\[\\<>{}#/:[\]]|${BRACES}|\[br ?/\]|[{[\]"]`, 'g');
const BOUNDARY = new RegExp(String.raw`\\.|${BRACES}|<<|//|#|\[|(?<!\d):|:(?!\d)`, 'g');

/**
 * Where a line's words end, and the colon that ends its speaker (-1 for none). A time such as 12:30 names no speaker,
 * and neither does a colon that follows a marker.
 */
export function boundsOfText(source: string, hasMarkup = true): { colon: number; end: number } {
  let colon = -1;
  let mayName = true;
  for (const { 0: mark, index } of source.matchAll(BOUNDARY)) {
    if (mark === '<<' || mark === '//' || mark === '#') return { colon, end: index };
    if (mark === ':' && mayName) colon = index;
    if (mark === ':' || (mark === '[' && hasMarkup)) mayName = false;
  }
  return { colon, end: source.length };
}

export const unclosedBrace = (): ScriptFault =>
  fault(
    'A { is not closed. For a plain brace, write \\{.',
    'Une { n’est pas fermée. Pour une simple accolade, écrivez \\{.',
  );

/** Follows a text from sign to sign, to know whether it is inside a marker. */
export class MarkerTracker {
  isInside = false;
  private isInQuotes = false;

  pass(sign: string): void {
    if (sign === '"') this.isInQuotes = this.isInside && !this.isInQuotes;
    else if (!this.isInQuotes && (sign === '[' || sign === ']')) this.isInside = sign === '[';
  }
}

/** The address that `{ADDRESS}` shows just as this expression is shown. It gives a yes or no as 1 or 0. */
function addressShown({ names }: LineReader, expression: Expression): string | undefined {
  if (typeof expression !== 'object' || asks(names.game, expression)) return undefined;
  if (!('address' in expression)) return names.wholeAddress(expression);
  return names.readsLatest && names.typeAt(expression.address) === 'bool' ? undefined : expression.address;
}

/** A text is built in both of its stored forms at once, since only its end tells whether its markers are right. */
class TextReader {
  plain = '';
  marked = '';
  hasMarkers = false;
  hasSlashBeforeValue = false;
  private endsWithSlash = false;
  private readonly markers = new MarkerTracker();

  constructor(
    private readonly reader: LineReader,
    private readonly values: NamedValues,
    source: string,
  ) {
    let end = 0;
    for (const { 0: piece, index } of source.matchAll(PIECE)) {
      this.literal(source.slice(end, index));
      end = index + piece.length;
      if (piece === '{') throw unclosedBrace();
      if (piece.startsWith('{')) this.braces(piece.slice(1, -1).trim());
      else if (piece.length === 1) this.sign(piece);
      else this.literal(piece.startsWith('[') ? '\n' : piece.slice(1));
    }
    this.literal(source.slice(end));
  }

  private add(plain: string, marked = plain): void {
    this.plain += plain;
    this.marked += marked;
    if (plain !== '') this.endsWithSlash = plain.endsWith('\\');
  }

  private sign(sign: string): void {
    this.markers.pass(sign);
    this.hasMarkers ||= sign === '[';
    this.add(sign);
  }

  /** Inside a marker, a backslash is the marker's own escape. */
  private literal(words: string): void {
    if (this.reader.names.format.version === BASE_SCHEMA) this.add(words);
    else this.add(words.replaceAll('{', '\\{'), words.replace(this.markers.isInside ? /\{/g : /[\\[\]{]/g, '\\$&'));
  }

  private value(placeholder: string): void {
    this.hasSlashBeforeValue ||= this.endsWithSlash && this.reader.names.format.version !== BASE_SCHEMA;
    this.add(placeholder);
  }

  private braces(inner: string): void {
    const { reader, values } = this;
    values.admit();
    const syntax = GAME_NAME.test(inner) ? undefined : parseExpression(inner);
    const isPlaceholder = syntax?.kind === 'call' && ownFunctionNamed(reader.names, syntax.name) === 'placeholder';
    const [name] = isPlaceholder ? syntax.args : [];
    if (isPlaceholder) reader.notes.calls.push({ name: syntax.name, parameters: ['string'], type: 'string' });
    if (!syntax || name?.kind === 'constant') {
      this.value(`{${name?.kind === 'constant' ? name.value : inner}}`);
      return;
    }
    const expression = lookUp(reader, syntax);
    reader.notes.uses.push({ expression });
    const constant = constantOf(expression);
    if (
      constant !== undefined &&
      !(this.markers.isInside && typeof constant === 'string' && reader.names.readsLatest)
    ) {
      this.literal(shown(constant));
      return;
    }
    reader.requireLatest('a value shown in a text', 'une valeur affichée dans un texte');
    const address = addressShown(reader, expression);
    this.value(address === undefined ? values.add(expression) : `{${address}}`);
  }
}

function plainText(text: TextReader): string {
  if (!text.hasSlashBeforeValue) return text.plain;
  throw fault(
    'A backslash cannot stand just before a value.',
    'Une barre oblique inverse ne peut pas précéder une valeur.',
  );
}

function readSpeaker(reader: LineReader, values: NamedValues, source: string): JsonObject {
  const { names } = reader;
  const name = source.replace(/\\(.)/g, '$1');
  // In another game's file, `@ann` is a name like any other.
  const isHandle = names.hasGamesNames && name.startsWith('@') && names.find('characters', name).length === 0;
  if (!source.replace(/\\./g, '').includes('{') && !(isHandle && names.readsLatest))
    return { speaker: reader.record('characters', name).id };
  reader.requireLatest('a value as a speaker', 'une valeur comme personnage');
  return { speaker_name: plainText(new TextReader(reader, values, source)) };
}

function readText(reader: LineReader, values: NamedValues, source: string): JsonObject {
  const text = new TextReader(reader, values, source);
  if (text.hasMarkers && /(?<!\\)\[(?:plural|ordinal|select) /.test(source))
    reader.requireLatest('plural, ordinal and select markers', 'les balises plural, ordinal et select');
  if (!text.hasMarkers || !reader.names.readsLatest) return { text: plainText(text) };
  const wrong = markupFault(text.marked);
  if (!wrong) return { text: text.marked, markup: true };
  reader.warn(`${wrong.en} The line shows its brackets.`, `${wrong.fr} La réplique affiche ses crochets.`);
  return { text: plainText(text) };
}

/** The stored speaker, text and values of a line or an option. `colon` ends its speaker, if it is above 0. */
export function readWording(reader: LineReader, source: string, colon: number): JsonObject {
  const values = new NamedValues(reader, source);
  const speaker = source.slice(0, Math.max(0, colon)).trim();
  return {
    ...(speaker !== '' && readSpeaker(reader, values, speaker)),
    ...readText(reader, values, source.slice(speaker === '' ? 0 : colon + 1).trim()),
    ...values.fields,
  };
}

import { addressIn } from '../data/address';
import { BASE_SCHEMA } from '../data/format';
import { PLACEHOLDER } from '../data/text-values';
import { arithmeticFault, parseExpression, QUOTED, quote } from './expression';
import type { LineReader } from './line-reader';
import type { NameBook } from './names';
import { fault } from './problem';
import { printValue, readValue } from './vocabulary';

const LINE_BREAK = '[br/]';
/** A `{name}` that the game fills in. */
const GAME_NAME = /^(?!true$|false$)[\p{L}_][\p{L}\d_]*$/u;
const INSIDE_BRACES = `(?:${QUOTED}|[^"{}])*`;
const PIECE = new RegExp(
  String.raw`\\[\\<>{}#/:[\]]|\{${INSIDE_BRACES}\}|\[br ?/\]|\{|\[(?:plural|ordinal|select) `,
  'g',
);
const BOUNDARY = new RegExp(String.raw`\\.|\{${INSIDE_BRACES}\}|<<|//|#|(?<!\d):|:(?!\d)`, 'g');

/** Where a line's words end, and the colon that ends its speaker (-1 for none). A time such as 12:30 names no speaker. */
export function boundsOfText(source: string): { colon: number; end: number } {
  let colon = -1;
  for (const { 0: mark, index } of source.matchAll(BOUNDARY)) {
    if (mark === '<<' || mark === '//' || mark === '#') return { colon, end: index };
    if (mark === ':' && colon < 0) colon = index;
  }
  return { colon, end: source.length };
}

export function readSpeaker(source: string): string {
  if (/(?<!\\)\{/.test(source))
    throw fault(
      'A speaker cannot be a value. If this is no speaker, write the colon as \\:.',
      'Une valeur ne peut pas parler. Si ce n’est pas un personnage, écrivez \\: pour les deux-points.',
    );
  return source.trim().replace(/\\(.)/g, '$1');
}

function readBraces(reader: LineReader, inner: string, literal: (text: string) => string): string {
  if (GAME_NAME.test(inner)) return `{${inner}}`;
  const expression = parseExpression(inner);
  if (expression.kind === 'constant') return literal(String(expression.value));
  const [name] = expression.kind === 'call' && expression.name === 'placeholder' ? expression.args : [];
  if (name?.kind === 'constant') return `{${name.value}}`;
  reader.requireLatest('a value shown in a text', 'une valeur affichée dans un texte');
  const read = readValue(reader, expression);
  if (!read || read.test) throw arithmeticFault();
  const fact = reader.factAt(read.address);
  if (fact && !fact.exists) fact.isShown = true;
  else if (reader.rangeOf(read.address).isFlag)
    reader.warn(`{${inner}} shows as 1 or 0.`, `{${inner}} s’affiche comme 1 ou 0.`);
  return `{${read.address.text}}`;
}

/** The stored text of a line or an option. */
export function readText(reader: LineReader, source: string): string {
  const hasValues = reader.names.format.version !== BASE_SCHEMA;
  const literal = (text: string): string => (hasValues ? text.replaceAll('{', '\\{') : text);
  const words = source.trim();
  let [text, end] = ['', 0];
  for (const { 0: piece, index } of words.matchAll(PIECE)) {
    text += words.slice(end, index);
    end = index + piece.length;
    if (piece === '{')
      throw fault(
        'A { is not closed. For a plain brace, write \\{.',
        'Une { n’est pas fermée. Pour une simple accolade, écrivez \\{.',
      );
    if (piece.endsWith(' '))
      throw fault(
        `The marker ${piece}…] cannot be stored. Use <<if>>.`,
        `La balise ${piece}…] ne peut pas être stockée. Employez <<if>>.`,
      );
    const read = piece.startsWith('{')
      ? readBraces(reader, piece.slice(1, -1).trim(), literal)
      : piece.startsWith('[')
        ? '\n'
        : literal(piece.slice(1));
    if (hasValues && text.endsWith('\\') && read.startsWith('{'))
      throw fault(
        'A backslash cannot stand just before a value.',
        'Une barre oblique inverse ne peut pas précéder une valeur.',
      );
    text += read;
  }
  return text + words.slice(end);
}

function escaped(text: string): string {
  return text
    .replace(/[\\{}#]|<(?=<)|(?<=<)<|\/(?=\/)|(?<=\/)\/|\[(?=br ?\/\]|(?:plural|ordinal|select) )/g, '\\$&')
    .replace(/\r\n?|[\n\u2028\u2029]/g, LINE_BREAK);
}

export function printSpeaker(name: string): string {
  return name.replace(/[\\{}#</:]|(?<=^[-=])>|^=(?==)/g, '\\$&');
}

/** `isAlone`: no speaker and no arrow stands before it, so it must not look like either. */
export function printText(names: NameBook, text: string, isAlone: boolean): string {
  const words = (part: string): string => (isAlone ? escaped(part).replaceAll(':', '\\:') : escaped(part));
  const hasValues = names.format.version !== BASE_SCHEMA;
  let [printed, end] = ['', 0];
  for (const { 0: whole, 1: name, index } of text.matchAll(PLACEHOLDER)) {
    const address = hasValues && name !== undefined && addressIn(names.format, name);
    printed += words(text.slice(end, index));
    end = index + whole.length;
    if (address) printed += `{${printValue(names, address)}}`;
    else if (name !== undefined && GAME_NAME.test(name)) printed += whole;
    else if (!hasValues || /[\r\n\u2028\u2029]/.test(whole)) printed += words(whole);
    else printed += name === undefined ? '\\{' : `{placeholder(${quote(name)})}`;
  }
  printed += words(text.slice(end));
  // Spaces at either end, like an empty text, survive as a string in braces.
  const kept = printed.replace(/^\s+|(?<!\s)\s+$/g, (spaces) => `{"${spaces}"}`) || '{""}';
  return isAlone ? kept.replace(/^([-=])>/, '$1\\>').replace(/^===|^---/, '{"$&"}') : kept;
}

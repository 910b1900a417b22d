import type { JsonObject } from '../change/json';
import type { Expression } from '../data/schema/expression';
import { PLACEHOLDER } from '../data/text-values';
import { typeOf } from '../data/values/types';
import { shown, type Value } from '../data/values/value';
import { BRACES, isIdentifier, quote } from './expression';
import type { LineReader } from './line-reader';
import { NamedValues } from './named-values';
import type { NameBook } from './names';
import { printConstant, printExpression } from './print-expression';
import { valueNamed } from './print-text';
import { constantOf, readExpression } from './read-expression';
import { unclosedBrace } from './text';

/** One word of a command. */
export interface Argument {
  /** Its words, less its values. */
  readonly text: string;
  readonly isQuoted: boolean;
  /** What it is made of, in order, if it has a value that is no constant. */
  readonly parts?: readonly (string | { readonly value: Expression })[];
  /** What it stands for, if it is nothing but one pair of braces. */
  readonly alone?: Expression | undefined;
}

const ARGUMENT = new RegExp(String.raw`"((?:\\.|${BRACES}|[^"\\{])*)"|(?:${BRACES}|\S)+`, 'g');
const PIECE = new RegExp(String.raw`\\["\\{]|${BRACES}|\{`, 'g');
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

function readArgument(reader: LineReader, counter: NamedValues, source: string, isQuoted: boolean): Argument {
  const parts: (string | { value: Expression })[] = [];
  let end = 0;
  let alone: Expression | undefined;
  for (const { 0: piece, index } of source.matchAll(PIECE)) {
    parts.push(source.slice(end, index));
    end = index + piece.length;
    if (piece === '{') throw unclosedBrace();
    if (!piece.startsWith('{')) {
      parts.push(isQuoted && piece !== '\\{' ? piece.slice(1) : piece);
      continue;
    }
    counter.admit();
    const value = readExpression(reader, piece.slice(1, -1));
    const constant = constantOf(value);
    parts.push(constant === undefined ? { value } : shown(constant));
    if (piece === source) alone = constant ?? value;
  }
  parts.push(source.slice(end));
  const words = parts.filter((part) => typeof part === 'string');
  return { text: words.join(''), isQuoted, alone, ...(words.length < parts.length && { parts }) };
}

export function readArguments(reader: LineReader, source: string): Argument[] {
  const counter = new NamedValues(reader, '');
  return [...source.matchAll(ARGUMENT)].map(([word, inner]) =>
    readArgument(reader, counter, inner ?? word, inner !== undefined),
  );
}

/** What a word with no value in it stands for. */
export function argumentValue({ text, isQuoted, alone }: Argument): Value {
  if (isQuoted) return text;
  if (alone !== undefined && typeof alone !== 'object') return alone;
  if (text === 'true' || text === 'false') return text === 'true';
  return NUMBER.test(text) && Math.abs(Number(text)) <= Number.MAX_SAFE_INTEGER ? Number(text) || 0 : text;
}

/** A command for the game. The first word is its name. */
export function gameCommand(reader: LineReader, words: readonly Argument[]): JsonObject {
  const title = words[0]?.text ?? '';
  reader.requireLatest(`a command for the game, such as <<${title}>>`, `une commande pour le jeu, comme <<${title}>>`);
  const values = new NamedValues(reader, '');
  const hasValues = words.some(({ parts }) => parts);
  const literal = (text: string): string => (hasValues ? text.replaceAll('{', '\\{') : text);
  const [name = '', ...args] = words.map((word, rank): Value => {
    const { parts, alone, isQuoted } = word;
    if (!parts) {
      const value = rank === 0 ? word.text : argumentValue(word);
      return typeof value === 'string' ? literal(value) : value;
    }
    // A value that stands alone keeps its type, unless quotes make a text of it.
    if (isQuoted && alone !== undefined && (typeOf(reader.names.game, alone) ?? 'string') !== 'string')
      return values.add({ op: 'string', args: [alone] });
    return parts.map((part) => (typeof part === 'string' ? literal(part) : values.add(part.value))).join('');
  });
  return { type: 'command', name, args, ...values.fields };
}

/** Yarn ends a command at a `>` and opens a value at a `{`, even in quotes. */
const inQuotes = (names: NameBook, text: string): string =>
  quote(text)
    .slice(1, -1)
    .replace(names.dialect === 'editor' ? /\{/g : /[{>]/g, '{"$&"}');

export const printQuoted = (names: NameBook, text: string): string => `"${inQuotes(names, text)}"`;

export function printWord(names: NameBook, text: string): string {
  return isIdentifier(text) && !/^(true|false|at)$/.test(text) ? text : printQuoted(names, text);
}

/** One word of a command that has `values`. */
export function printFilledWord(names: NameBook, step: JsonObject, text: string, isName: boolean): string {
  let printed = '';
  let plain = '';
  let end = 0;
  let alone: Expression | undefined;
  const add = (words: string): void => {
    printed += inQuotes(names, words);
    plain += words;
  };
  for (const { 0: piece, 1: name, index } of text.matchAll(PLACEHOLDER)) {
    add(text.slice(end, index));
    end = index + piece.length;
    const value = name === undefined ? undefined : valueNamed(names, step, name);
    if (value === undefined) add(name === undefined ? '{' : piece);
    else printed += `{${printExpression(names, value)}}`;
    if (piece === text) alone = value;
  }
  add(text.slice(end));
  if (plain === text) return printWord(names, text);
  const isBare = isName ? /^\w*$/.test(plain) : alone !== undefined && typeOf(names.game, alone) !== 'string';
  return isBare ? printed : `"${printed}"`;
}

export function printArgument(names: NameBook, argument: unknown): string {
  if (typeof argument === 'string') return printWord(names, argument);
  return typeof argument === 'number' ? printConstant(argument) : String(argument);
}

import { entriesOf, equal, isList, isObject, type Json, type JsonList, type JsonObject, own } from './json';
import { type Matches, matchItems, matchKeys } from './match';
import { parseJson } from './parse';
import { endOfString, endOfValue, skipPast } from './scan';
import { commaOf, joined, render, type Style, styleOf } from './style';

/** A value with its exact text. A container is split into members only when a change first reaches it. */
interface Piece {
  readonly value: Json;
  readonly text: string;
  parts?: Parts;
}

export type Chunk = string | Piece;

interface Member {
  /** The key and its colon as written; empty in a list. */
  readonly head: string;
  readonly piece: Piece;
}

interface Parts {
  readonly members: readonly Member[];
  /** The text around the members: one gap before each, and one after the last. */
  readonly gaps: readonly string[];
}

/** A shorter container is split again at each change. Keeping its members would take many times the memory of its text. */
const KEPT_SPLIT = 20_000;

type Container = JsonList | JsonObject;

function valuesOf(container: Container): JsonList {
  return isList(container) ? container : entriesOf(container).map(([, value]) => value);
}

function namesOf(container: Container): string[] {
  return isList(container) ? [] : entriesOf(container).map(([key]) => key);
}

function split(text: string, container: Container): Parts {
  const gaps: string[] = [];
  let at = 1;
  const members = valuesOf(container).map((value): Member => {
    const start = skipPast(text, at, ',');
    const valueStart = isList(container) ? start : skipPast(text, endOfString(text, start), ':');
    gaps.push(text.slice(at, start));
    at = endOfValue(text, valueStart);
    return { head: text.slice(start, valueStart), piece: { value, text: text.slice(valueStart, at) } };
  });
  return { members, gaps: [...gaps, text.slice(at, -1)] };
}

/** Keys matched by name; a new key that stands where another one left is that one, renamed. */
function matchMembers(before: Container, after: Container): Matches {
  if (isList(before) && isList(after)) return matchItems(before, after);
  const matches = matchKeys(namesOf(before), namesOf(after));
  if (!matches.includes(-1)) return matches;
  const taken = new Set(matches);
  const [was, now] = [valuesOf(before), valuesOf(after)];
  let previous = -1;
  return matches.map((match, index) => {
    if (match >= 0) {
      previous = match;
      return match;
    }
    if (previous + 1 >= was.length || taken.has(previous + 1) || typeof was[previous + 1] !== typeof now[index])
      return -1;
    taken.add(++previous);
    return previous;
  });
}

function marginOf(gap: string | undefined): string | undefined {
  return gap?.includes('\n') ? gap.slice(gap.lastIndexOf('\n') + 1).replace(/,.*/, '') : undefined;
}

function isOneLiner({ piece }: Member): boolean {
  return typeof piece.value === 'object' && piece.text.length > 4 && !piece.text.includes('\n');
}

/** Whether a new record can be written as an edit of its neighbour, whose spacing and line breaks it then has. */
function areAlike(neighbour: Json, value: Json): boolean {
  if (!isObject(neighbour) || !isObject(value)) return false;
  const names = namesOf(value);
  return names.filter((name) => own(neighbour, name) !== undefined).length * 2 >= Math.max(1, names.length);
}

function chunksOf(container: Json, { members, gaps }: Parts): Chunk[] {
  const chunks: Chunk[] = [isList(container) ? '[' : '{'];
  for (const [index, { head, piece }] of members.entries()) chunks.push((gaps[index] ?? '') + head, piece);
  return [...chunks, `${gaps.at(-1)}${isList(container) ? ']' : '}'}`];
}

const textOf = (chunk: Chunk): string => (typeof chunk === 'string' ? chunk : chunk.text);

/** A chunk's text in short runs. Reading a long one whole would copy it, and keep the copy. */
export function runsOf(chunk: Chunk): string[] {
  return typeof chunk !== 'string' && chunk.parts
    ? chunksOf(chunk.value, chunk.parts).flatMap(runsOf)
    : [textOf(chunk)];
}

function rewriteMembers(piece: Piece, before: Container, after: Container, style: Style): Piece | undefined {
  const isLong = piece.text.length > KEPT_SPLIT;
  const parts = piece.parts ?? split(piece.text, before);
  if (isLong) piece.parts = parts;
  const { members: old, gaps: oldGaps } = parts;
  const values = valuesOf(after);
  if (old.length === 0 || values.length === 0) return undefined;
  const [oldNames, names] = [namesOf(before), namesOf(after)];
  const lead = oldGaps[0] ?? '';
  const usualGap = old.length > 1 ? (oldGaps.at(-2) ?? '') : lead.includes('\n') ? `,${lead}` : commaOf(style);
  const matches = matchMembers(before, after);
  const gaps = matches.map((match, index) => (index === 0 ? lead : match > 0 ? (oldGaps[match] ?? '') : usualGap));
  const members = values.map((value, index): Member => {
    const match = matches[index] ?? -1;
    const [earlier, name] = [old[match], names[index]];
    if (earlier?.piece.value === value && name === oldNames[match]) return earlier;
    const margin = marginOf(gaps[index]);
    const head =
      name === undefined
        ? ''
        : earlier && name === oldNames[match]
          ? earlier.head
          : render(name, style, '') + style.colon;
    const isDense = name !== undefined && name === style.denseKey;
    const inner = isDense ? { ...style, denseMargin: (margin ?? '').length + 3 * style.indent.length } : style;
    if (earlier) return { head, piece: rewrite(earlier.piece, value, inner, margin) };
    const neighbour = (old[matches[index - 1] ?? -1] ?? old.at(-1))?.piece;
    if (neighbour && margin === marginOf(usualGap) && areAlike(neighbour.value, value))
      return { head, piece: rewrite(neighbour, value, inner, margin) };
    return { head, piece: { value, text: render(value, inner, old.every(isOneLiner) ? undefined : margin) } };
  });
  gaps.push(oldGaps.at(-1) ?? '');
  if (
    members.length === old.length &&
    members.every(({ head, piece }, i) => head === old[i]?.head && piece.text === old[i].piece.text)
  ) {
    return { value: after, text: piece.text, ...(isLong && { parts: { members, gaps: oldGaps } }) };
  }
  const text = joined(chunksOf(after, { members, gaps }).map(textOf));
  return isLong ? { value: after, text, parts: { members, gaps } } : { value: after, text };
}

function rewrite(piece: Piece, after: Json, style: Style, margin: string | undefined): Piece {
  const before = piece.value;
  if (before === after) return piece;
  if ((isList(before) && isList(after)) || (isObject(before) && isObject(after))) {
    if (equal(after, isList(after) ? [] : {}) && equal(before, after)) return { value: after, text: piece.text };
    const rewritten = rewriteMembers(piece, before, after, style);
    if (rewritten) return rewritten;
  }
  // Godot writes every float with a point, and so does a team that tells them from integers.
  const isPointed = Number.isSafeInteger(after) && /^-?\d+\.0$/.test(piece.text);
  return { value: after, text: isPointed ? `${after}.0` : render(after, style, margin) };
}

/** A JSON file as its author wrote it. Changing its value leaves every byte that the change does not reach. */
export class JsonText {
  private constructor(
    private readonly root: Piece,
    private readonly opening: string,
    private readonly closing: string,
    private style: Style | undefined,
  ) {}

  static parse(text: string, file?: string, maxDepth?: number): JsonText {
    const value = parseJson(text, file, maxDepth);
    const start = skipPast(text, 0, '');
    const end = text.trimEnd().length;
    return new JsonText({ value, text: text.slice(start, end) }, text.slice(0, start), text.slice(end), undefined);
  }

  /** A new file: two spaces, and a final newline. */
  static of(value: Json): JsonText {
    return JsonText.parse('{}\n').with(value);
  }

  get value(): Json {
    return this.root.value;
  }

  get text(): string {
    return this.opening + this.root.text + this.closing;
  }

  /** The text, cut at the top-level members. One that a change did not reach is the very same chunk as before. */
  get chunks(): Chunk[] {
    const { value, parts } = this.root;
    return [this.opening, ...(parts ? chunksOf(value, parts) : [this.root]), this.closing];
  }

  with(value: Json, denseKey?: string): JsonText {
    this.style ??= styleOf(this.root.text.includes('\n') ? this.root.text : this.text);
    return new JsonText(
      rewrite(this.root, value, { ...this.style, denseKey }, ''),
      this.opening,
      this.closing,
      this.style,
    );
  }
}

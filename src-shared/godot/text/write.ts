import type { Span } from './syntax';

/** New text for a span. An empty span inserts. */
export interface TextEdit extends Span {
  readonly text: string;
}

/** The edits must not overlap. Insertions at one place keep their order. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let at = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < at) throw new Error(`Two edits overlap at offset ${edit.start}.`);
    result += text.slice(at, edit.start) + edit.text;
    at = edit.end;
  }
  return result + text.slice(at);
}

/** A String: its line breaks stand as they are. */
export function writeString(value: string): string {
  return `"${value.replace(/["\\]/g, '\\$&')}"`;
}

const ESCAPES: Readonly<Record<string, string>> = { '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't' };

/** A text on one line, as in a StringName (after its `&`), a NodePath or a PackedStringArray. */
export function writeEscaped(value: string): string {
  return `"${value.replace(/["'\\\f\n\r\t]|[\b]/g, (char) => `\\${ESCAPES[char] ?? char}`)}"`;
}

/** A part of a vector or a colour, which needs no decimal point. */
export function writeReal(value: number): string {
  return String(value).replace(/e([-+])(\d)$/, (_, sign: string, digit: string) => `e${sign}0${digit}`);
}

export function writeFloat(value: number): string {
  const text = writeReal(value);
  return /[.e]/.test(text) ? text : `${text}.0`;
}

export function writeKey(key: string): string {
  return /^[!-~]+$/.test(key) && !/[=";[\]]/.test(key) ? key : writeString(key);
}

import { entriesOf, isList, isObject, type Json, stringifyJson } from './json';

/** How a file is written, so that what is added to it looks like the rest. */
export interface Style {
  /** Under this key, what lies three levels down takes one line. */
  readonly denseKey?: string | undefined;
  /** From a margin of this width on, a new value takes one line. */
  readonly denseMargin?: number;
  readonly newline: string;
  readonly indent: string;
  readonly colon: string;
  readonly escapesSlashes: boolean;
  readonly escapesAccents: boolean;
}

export function styleOf(text: string): Style {
  const hasKeys = text.includes('"');
  return {
    newline: /\r?\n/.exec(text)?.[0] ?? '\n',
    indent: /^\s*[{[][ \t]*(?:\r?\n)+([ \t]*)[^\s}\]]/.exec(text)?.[1] ?? '  ',
    colon: hasKeys ? (/"([ \t]*:[ \t]*)/.exec(text)?.[1] ?? ': ') : ': ',
    escapesSlashes: /[^\\]\\\//.test(text),
    escapesAccents: /[^\\]\\u(?!00[0-7])[0-9a-f]{4}/i.test(text) && !/[\u0080-\uffff]/.test(text),
  };
}

export function escapeCharacter(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

export function commaOf(style: Style): string {
  return style.colon.endsWith(' ') ? ', ' : ',';
}

const LONG_TEXT = 20_000;

/** For a long text `+` lets V8 keep a rope, where `join` would copy all of it at each level. */
export function joined(parts: readonly string[], separator = ''): string {
  const isLong = parts.reduce((length, part) => length + part.length, 0) > LONG_TEXT;
  return isLong ? parts.reduce((whole, part) => whole + separator + part) : parts.join(separator);
}

/** Writes a new value: over several lines from `margin` on, or on one line where there is no margin. */
export function render(value: Json, style: Style, margin: string | undefined): string {
  if (typeof value === 'string') {
    const text = style.escapesSlashes ? JSON.stringify(value).replaceAll('/', '\\/') : JSON.stringify(value);
    return style.escapesAccents ? text.replace(/[\u0080-\uffff]/g, escapeCharacter) : text;
  }
  if (!isList(value) && !isObject(value)) return stringifyJson(value);
  const inner =
    margin === undefined || margin.length >= (style.denseMargin ?? Infinity) ? undefined : margin + style.indent;
  const [open, close] = isList(value) ? '[]' : '{}';
  const parts = isList(value)
    ? value.map((item) => render(item, style, inner))
    : entriesOf(value).map(([key, item]) => render(key, style, inner) + style.colon + render(item, style, inner));
  if (inner === undefined || parts.length === 0) return `${open}${parts.join(commaOf(style))}${close}`;
  const lead = style.newline + inner;
  return `${open}${lead}${joined(parts, `,${lead}`)}${style.newline}${margin}${close}`;
}

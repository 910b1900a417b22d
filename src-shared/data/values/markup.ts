import { byName } from '../../change/memo';
import { type Phrase, phrase } from '../../messages/language';
import { shown, toNumber, type Value, written } from './value';

/** A stretch of a text that a marker covers. `start` and `length` count Unicode characters, as Godot does. */
export type MarkupRange = {
  readonly name: string;
  readonly start: number;
  readonly length: number;
  readonly properties: Readonly<Record<string, Value>>;
};

export interface RichText {
  readonly text: string;
  /** In the order in which their markers open. */
  readonly ranges: readonly MarkupRange[];
}

/** What a `{name}` stands for. Undefined leaves it as it is written, for the game to fill in. */
export type ReadName = (name: string) => Value | undefined;

const NAME = String.raw`[\p{L}\p{N}][\p{L}\p{N}_|]*`;
const VALUE = String.raw`"(?:[^"\\]|\\.)*"|\{[^{}]+\}|-?\d+(?:\.\d+)?(?![\p{L}\p{N}])|[^\s"{}[\]/=][\p{L}\p{N}]*`;
const PROPERTY = new RegExp(String.raw`\s*(${NAME})\s*=\s*(${VALUE})`, 'ysu');
const MARKER_NAME = new RegExp(String.raw`\s*(${NAME})`, 'yu');
const MARKER_END = /\s*(\/\s*)?\]/y;
const CLOSING = new RegExp(String.raw`\s*/\s*(${NAME})?\s*\]`, 'yu');
const PIECE = /\\([\\[\]{])|\{([^{}]+)\}|\[/g;
const IN_PROPERTY = /\\(.)|\{([^{}]+)\}|%/gs;
const NO_MARKUP_END = /\[\s*\/\s*nomarkup\s*\]/g;

class MarkupFault extends Error {
  constructor(readonly words: Phrase) {
    super(words.en);
  }
}

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

const pluralRules = byName((key): Intl.PluralRules => {
  const [type, language = 'en'] = key.split(' ');
  const options = { type: type === 'ordinal' ? 'ordinal' : 'cardinal', maximumFractionDigits: 15 } as const;
  // An unknown language would otherwise take the rules of the machine's own.
  const code = language.split(/[-_]/)[0] ?? '';
  return new Intl.PluralRules(/^[a-z]{2,3}$/i.test(code) ? [code, 'en'] : 'en', options);
});

/** Reads markers from the text as it was written, so that a value is only ever text. */
class MarkupReader {
  private text = '';
  private length = 0;
  private position = 0;
  private trimsNext = false;
  private readonly ranges: { -readonly [K in keyof MarkupRange]: MarkupRange[K] }[] = [];
  private readonly open: MarkupReader['ranges'] = [];

  constructor(
    private readonly source: string,
    private readonly read: ReadName,
    private readonly language: string,
  ) {}

  whole(): RichText {
    const { source } = this;
    for (let found = matchAt(PIECE, source, 0); found; found = matchAt(PIECE, source, this.position)) {
      const [piece, escaped, name] = found;
      this.add(source.slice(this.position, found.index));
      this.position = found.index + piece.length;
      if (piece === '[') this.marker();
      else this.add(escaped ?? shown(this.read(name ?? '') ?? piece));
    }
    this.add(source.slice(this.position));
    const [unclosed] = this.open;
    if (unclosed) throw this.notClosed(unclosed.name);
    return { text: this.text, ranges: this.ranges };
  }

  private notClosed(name: string): MarkupFault {
    return new MarkupFault(
      phrase(`[${name}] is not closed by [/${name}].`, `[${name}] n’est pas fermé par [/${name}].`),
    );
  }

  private add(words: string): void {
    if (words === '') return;
    const kept = this.trimsNext ? words.replace(/^[ \t\n]/, '') : words;
    this.trimsNext = false;
    this.text += kept;
    for (const _ of kept) this.length++;
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    const found = matchAt(pattern, this.source, this.position);
    if (found) this.position = pattern.lastIndex;
    return found;
  }

  private marker(): void {
    const from = this.position;
    const closing = this.take(CLOSING);
    if (closing) {
      this.close(closing[1]);
      return;
    }
    // In `[pause=500/]`, the name is also that of the first property.
    const name = matchAt(PROPERTY, this.source, from)?.[1] ?? this.take(MARKER_NAME)?.[1];
    const properties = new Map<string, string>();
    for (let found = this.take(PROPERTY); found; found = this.take(PROPERTY))
      properties.set(found[1] ?? '', found[2] ?? '');
    const end = this.take(MARKER_END);
    if (name === undefined || !end) {
      const start = `[${this.source.slice(from, from + 20)}`;
      throw new MarkupFault(
        phrase(
          `“${start}” is no marker. For a plain bracket, write \\[.`,
          `« ${start} » n’est pas une balise. Pour un simple crochet, écrivez \\[.`,
        ),
      );
    }
    if (name === 'select' || name === 'plural' || name === 'ordinal')
      this.replace(name, properties, end[1] !== undefined);
    else this.begin(name, properties, end[1] !== undefined);
  }

  private begin(name: string, sources: ReadonlyMap<string, string>, isAlone: boolean): void {
    const properties = Object.fromEntries([...sources].map(([key, source]) => [key, written(this.value(source))]));
    const range = { name, start: this.length, length: 0, properties };
    this.ranges.push(range);
    if (isAlone) this.trimsNext = properties.trimwhitespace !== false;
    else if (name !== 'nomarkup') this.open.push(range);
    else {
      const from = this.position;
      const end = this.take(NO_MARKUP_END);
      if (!end) throw this.notClosed(name);
      this.add(withoutMarkup(this.source.slice(from, end.index), this.read));
      range.length = this.length - range.start;
    }
  }

  /** With no name, `[/]` closes every marker. */
  private close(name: string | undefined): void {
    const index = name === undefined ? 0 : this.open.findLastIndex((range) => range.name === name);
    if (index < 0) throw new MarkupFault(phrase(`[/${name}] closes nothing.`, `[/${name}] ne ferme rien.`));
    for (const range of this.open.splice(index, name === undefined ? Infinity : 1))
      range.length = this.length - range.start;
  }

  /** `percent` is what a `%` stands for. */
  private value(source: string, percent = '%'): Value {
    if (source.startsWith('{')) return this.read(source.slice(1, -1)) ?? source;
    if (/^(true|false)$/i.test(source)) return source.toLowerCase() === 'true';
    if (!source.startsWith('"')) return /^-?\d+(\.\d+)?$/.test(source) ? toNumber(source) : source;
    return source
      .slice(1, -1)
      .replace(
        IN_PROPERTY,
        (piece, escaped?: string, name?: string) =>
          escaped ?? (name === undefined ? percent : shown(this.read(name) ?? piece)),
      );
  }

  /** A case that the marker lacks falls back on `other`. */
  private replace(name: string, properties: ReadonlyMap<string, string>, isAlone: boolean): void {
    const source = properties.get('value');
    if (!isAlone || source === undefined)
      throw new MarkupFault(
        phrase(`Write it as [${name} value={…} other="…"/].`, `Écrivez [${name} value={…} other="…"/].`),
      );
    const value = this.value(source);
    const number = Number(shown(toNumber(value)));
    const wanted = name === 'select' ? shown(value) : pluralRules(`${name} ${this.language}`).select(number);
    const cases = new Map([...properties].map(([key, words]) => [key.toLowerCase(), words]));
    cases.delete('value');
    const words = cases.get(wanted.toLowerCase()) ?? cases.get('other');
    this.add(shown(words === undefined ? value : this.value(words, shown(value))));
  }
}

function withoutMarkup(source: string, read: ReadName): string {
  return source.replace(
    PIECE,
    (piece, escaped?: string, name?: string) => escaped ?? (name === undefined ? piece : shown(read(name) ?? piece)),
  );
}

function tryMarkup(source: string, read: ReadName, language: string): RichText | MarkupFault {
  try {
    return new MarkupReader(source, read, language).whole();
  } catch (error) {
    if (error instanceof MarkupFault) return error;
    throw error;
  }
}

/** As in Yarn, a text whose markers are wrong shows as it was written. */
export function readMarkup(source: string, read: ReadName, language: string): RichText {
  const result = tryMarkup(source, read, language);
  return result instanceof MarkupFault ? { text: withoutMarkup(source, read), ranges: [] } : result;
}

export function markupFault(source: string): Phrase | undefined {
  const result = tryMarkup(source, () => 0, 'en');
  return result instanceof MarkupFault ? result.words : undefined;
}

/** A text with no markup, written so that it shows the same once its line has `markup`. */
export function escapedForMarkup(text: string): string {
  return text.replace(/\\\{|\{[^{}]+\}|[\\[\]]/g, (piece) => (piece.length === 1 ? `\\${piece}` : piece));
}

/** A text outside play: its markers are read, and its values stay as their names. */
export function asWritten(source: string, hasMarkup: boolean, language: string): RichText {
  return hasMarkup ? readMarkup(source, () => undefined, language) : { text: source, ranges: [] };
}

/** A stretch of a text with markers that the player may read. A case of `plural` and its like stands in quotes. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
  readonly isCase: boolean;
}

const ESCAPE_OR_MARKER = /\\[\\[\]{]|\[(?:"(?:[^"\\]|\\.)*"|[^"[\]])*\]/gs;
const CASE = /([^\s=]+)\s*=\s*"((?:[^"\\]|\\.)*)"/gs;

export function wordedStretches(source: string): Stretch[] {
  const stretches: Stretch[] = [];
  let from = 0;
  for (const { 0: piece, index } of source.matchAll(ESCAPE_OR_MARKER)) {
    stretches.push({ from, to: index, isCase: false });
    from = index + piece.length;
    if (!/^\[\s*(select|plural|ordinal)\s/.test(piece)) continue;
    for (const { 0: whole, 1: name, 2: words = '', index: start } of piece.matchAll(CASE)) {
      const to = index + start + whole.length - 1;
      if (name !== 'value') stretches.push({ from: to - words.length, to, isCase: true });
    }
  }
  return [...stretches, { from, to: source.length, isCase: false }];
}

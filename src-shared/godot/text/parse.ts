import { brokenAt, CONFLICT_MARKERS, MAX_DEPTH, TOO_DEEP } from '../../change/parse';
import { endOfString } from '../../change/scan';
import { type Phrase, phrase } from '../../messages/language';
import type { Property, Section, Variant, VariantEntry } from './syntax';

const NUMBER = /-?\d+(\.\d*)?([eE][-+]?\d*)?/y;
const WORD = /-?[A-Za-z_]\w*|#[0-9A-Fa-f]*/y;
const TAG_NAME = /[A-Za-z_][\w.:]*/y;
const SETTINGS_TAG = /(?:\\.|[^\]\\\n])*/y;
const KEY = /[^="\n;]*/y;
const ESCAPES: Readonly<Record<string, string>> = { b: '\b', t: '\t', n: '\n', f: '\f', r: '\r' };
const FLOAT_WORDS = new Map([
  ['inf', Infinity],
  ['-inf', -Infinity],
  ['inf_neg', -Infinity],
  ['nan', Number.NaN],
]);
const NO_TYPES: readonly Variant[] = [];

class Parser {
  private at: number;
  private depth = 0;

  constructor(
    private readonly text: string,
    private readonly file: string,
  ) {
    this.at = text.charCodeAt(0) === 0xfeff ? 1 : 0;
  }

  private fail(cause: Phrase, at = this.at): never {
    const marker = this.text.search(/^(<{7}|>{7})( |$)/m);
    throw brokenAt(
      this.text,
      marker < 0 ? at : marker,
      this.file,
      marker < 0 ? cause : CONFLICT_MARKERS,
      'broken_file',
    );
  }

  /** The next character that is neither white space nor in a comment. Empty at the end. */
  private peek(): string {
    for (const { text } = this; this.at < text.length; this.at++) {
      const char = text.charCodeAt(this.at);
      if (char === 59) this.at = (text.indexOf('\n', this.at) + 1 || text.length) - 1;
      else if (char > 32) return text.charAt(this.at);
    }
    return '';
  }

  private take(char: string): boolean {
    if (this.peek() !== char) return false;
    this.at++;
    return true;
  }

  private expect(char: string): void {
    if (!this.take(char)) this.fail(phrase(`a "${char}" is missing`, `il manque un « ${char} »`));
  }

  private match(pattern: RegExp): string | undefined {
    const start = this.at;
    pattern.lastIndex = start;
    if (!pattern.test(this.text)) return undefined;
    this.at = pattern.lastIndex;
    return this.text.slice(start, this.at);
  }

  private string(): string {
    const start = this.at;
    this.at = endOfString(this.text, start);
    const isOpen = this.at === this.text.length && endOfString(`${this.text.slice(start)} `, 0) > this.at - start;
    if (isOpen) this.fail(phrase('a closing quote is missing', 'il manque un guillemet fermant'), start);
    const raw = this.text.slice(start + 1, this.at - 1);
    if (!raw.includes('\\')) return raw;
    return raw.replace(/\\(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{6}|.)/gs, (_, code: string) => {
      const point = code.length > 1 ? Number.parseInt(code.slice(1), 16) : undefined;
      if (point !== undefined && point <= 0x10ffff) return String.fromCodePoint(point);
      if (/^u/i.test(code)) this.fail(phrase('a \\u escape is malformed', 'un échappement \\u est mal formé'), start);
      return ESCAPES[code] ?? code;
    });
  }

  /** Members between commas, up to the closing character. A comma may follow the last. */
  private members<T>(close: string, read: () => T, separators = ','): T[] {
    if (++this.depth > MAX_DEPTH) this.fail(TOO_DEEP);
    const members: T[] = [];
    while (!this.take(close)) {
      members.push(read());
      const next = this.peek();
      if (next !== '' && separators.includes(next)) this.at++;
      else if (next !== close) this.fail(phrase(`a "," or a "${close}" is missing`, `il manque « , » ou « ${close} »`));
    }
    this.depth--;
    return members;
  }

  private entry(): VariantEntry {
    const key = this.value();
    this.expect(':');
    return [key, this.value()];
  }

  private typed(start: number, name: string): Variant {
    const types = this.members(']', () => this.value(true));
    this.expect('(');
    const [inner, ...others] = this.members(')', () => this.value());
    const isContainer = inner?.kind === 'array' || inner?.kind === 'dictionary';
    if (isContainer && inner.kind === name.toLowerCase() && others.length === 0)
      return { ...inner, types, start, end: this.at };
    return this.fail(phrase(`this is not a valid ${name}`, `ce n’est pas un ${name} valide`), start);
  }

  private worded(start: number, word: string, mayBeType: boolean): Variant {
    const end = this.at;
    if (word === 'true' || word === 'false') return { kind: 'bool', value: word === 'true', start, end };
    if (word === 'null' || word === 'nil') return { kind: 'null', start, end };
    const float = FLOAT_WORDS.get(word);
    if (float !== undefined) return { kind: 'float', value: float, start, end };
    if ((word === 'Array' || word === 'Dictionary') && this.take('[')) return this.typed(start, word);
    if (word.startsWith('#') || (mayBeType && this.peek() !== '(')) return { kind: 'word', value: word, start, end };
    this.expect('(');
    const isObject = word === 'Object';
    const args = this.members(')', () => this.value(isObject), isObject ? ',:' : ',');
    return { kind: 'call', name: word, args, start, end: this.at };
  }

  value(mayBeType = false): Variant {
    const char = this.peek();
    const start = this.at;
    if (char === '"') return { kind: 'string', value: this.string(), start, end: this.at };
    if ((char === '&' || char === '@') && this.text[start + 1] === '"') {
      this.at++;
      return { kind: 'name', value: this.string(), start, end: this.at };
    }
    if (this.take('['))
      return { kind: 'array', types: NO_TYPES, items: this.members(']', () => this.value()), start, end: this.at };
    if (this.take('{')) {
      const entries = this.members('}', () => this.entry());
      return { kind: 'dictionary', types: NO_TYPES, entries, start, end: this.at };
    }
    const digits = this.match(NUMBER);
    if (digits === undefined) {
      const word = this.match(WORD) ?? this.fail(phrase('a value is missing', 'il manque une valeur'));
      return this.worded(start, word, mayBeType);
    }
    const value = Number.parseFloat(digits);
    if (/[.eE]/.test(digits)) return { kind: 'float', value, start, end: this.at };
    return { kind: 'int', value: Number.isSafeInteger(value) ? value + 0 : BigInt(digits), start, end: this.at };
  }

  private property(keyPattern: RegExp): Property {
    const start = this.at;
    const key = this.peek() === '"' ? this.string() : (this.match(keyPattern) ?? '').trimEnd();
    this.expect('=');
    const value = this.value();
    // Godot drops the spaces of a key that has no quotes.
    return { key: this.text[start] === '"' ? key : key.replaceAll(' ', ''), value, start, end: value.end };
  }

  private section(isSettings: boolean): Section {
    const start = this.at;
    const attributes: Property[] = [];
    let name = '';
    if (this.take('[')) {
      this.peek();
      name = this.match(isSettings ? SETTINGS_TAG : TAG_NAME)?.trim() ?? '';
      while (/[A-Za-z_]/.test(this.peek()) && !isSettings) attributes.push(this.property(WORD));
      this.expect(']');
    } else if (!isSettings) this.expect('[');
    const tagEnd = this.at;
    const properties: Property[] = [];
    for (let next = this.peek(); next !== '' && next !== '['; next = this.peek()) properties.push(this.property(KEY));
    return { name, attributes, properties, start, tagEnd, end: properties.at(-1)?.end ?? tagEnd };
  }

  sections(isSettings: boolean): Section[] {
    const sections: Section[] = [];
    while (this.peek() !== '') sections.push(this.section(isSettings));
    return sections;
  }

  end(): void {
    if (this.peek() !== '') this.fail(phrase('there is text after the value', 'du texte suit la valeur'));
  }
}

/** Reads a `.tscn` or a `.tres`. A fault is a Failure that gives file, line and column. */
export function parseSections(text: string, file: string): Section[] {
  return new Parser(text, file).sections(false);
}

/** Reads `project.godot`, a `.cfg` or an `.import`, whose tags are only names. */
export function parseSettings(text: string, file: string): Section[] {
  return new Parser(text, file).sections(true);
}

/** Reads a text that is one value, such as `Vector2(1, 2)`. */
export function parseVariant(text: string, file: string): Variant {
  const parser = new Parser(text, file);
  const value = parser.value();
  parser.end();
  return value;
}

import { asObject, type JsonObject, own } from '../change/json';
import { addressIn } from '../data/address';
import { BASE_SCHEMA, LATEST_SCHEMA } from '../data/format';
import { textIn } from '../data/names';
import { type Expression, expression as expressionSchema } from '../data/schema/expression';
import { PLACEHOLDER } from '../data/text-values';
import { quote } from './expression';
import type { NameBook } from './names';
import { printExpression } from './print-expression';
import { Unprintable } from './problem';
import { GAME_NAME, MarkerTracker } from './text';
import { ownFunctionWord, printValue } from './vocabulary';

const LINE_BREAKS = /\r\n?|[\n\u2028\u2029]/g;
const ANY_SIGN = /[\\{}#</[\]:\r\n\u2028\u2029]/;
const MARKED_PIECE = /\\[\\[\]{"]|\{([^{}]+)\}|[[\]"]/g;

/** The expression behind a `{name}` of a step. In schema 93, a field named `values` is the team's own. */
export function valueNamed({ format }: NameBook, step: JsonObject, name: string): Expression | undefined {
  const stored = format.version === LATEST_SCHEMA ? own(asObject(step.values), name) : undefined;
  if (stored === undefined) return undefined;
  const parsed = expressionSchema.safeParse(stored);
  if (!parsed.success) throw new Unprintable();
  return parsed.data;
}

export function printSpeaker(name: string): string {
  return name.replace(/[\\{}#</:[]|(?<=^[-=])>|^=(?==)/g, '\\$&');
}

class TextPrinter {
  private readonly hasValues: boolean;
  /** The editor of a schema 92 project reads no markup, and no speaker on an option. */
  private readonly isCautious: boolean;

  constructor(
    private readonly names: NameBook,
    private readonly step: JsonObject,
    private readonly escapesColons: boolean,
  ) {
    this.hasValues = names.format.version !== BASE_SCHEMA;
    this.isCautious = this.hasValues || names.dialect !== 'editor';
  }

  private literal(text: string): string {
    if (!ANY_SIGN.test(text)) return text;
    const signs = text
      .replace(/[\\{}#]|<(?=<)|(?<=<)<|\/(?=\/)|(?<=\/)\//g, '\\$&')
      .replace(this.isCautious ? /[[\]]/g : /\[(?=br ?\/\]|(?:plural|ordinal|select) )/g, '\\$&')
      .replace(LINE_BREAKS, '[br/]');
    return this.escapesColons ? signs.replaceAll(':', '\\:') : signs;
  }

  private placeholder(name: string): string {
    const { names } = this;
    const value = valueNamed(names, this.step, name);
    if (value !== undefined) return `{${printExpression(names, value)}}`;
    const address = this.hasValues && addressIn(names.format, name);
    if (address) {
      const word = printValue(names, address);
      return names.typeAt(name) === 'bool' ? `{number(${word})}` : `{${word}}`;
    }
    const isName = GAME_NAME.test(name);
    if (isName && names.dialect === 'editor') return `{${name}}`;
    if ((!this.hasValues && !isName) || /[\r\n\u2028\u2029]/.test(name)) return this.literal(`{${name}}`);
    return `{${ownFunctionWord(names, 'placeholder')}(${quote(name)})}`;
  }

  private pieces(text: string, pattern: RegExp, sign: (piece: string) => string): string {
    let printed = '';
    let end = 0;
    for (const { 0: piece, 1: name, index } of text.matchAll(pattern)) {
      printed += this.literal(text.slice(end, index)) + (name === undefined ? sign(piece) : this.placeholder(name));
      end = index + piece.length;
    }
    return printed + this.literal(text.slice(end));
  }

  plain(text: string): string {
    if (!text.includes('{')) return this.literal(text);
    return this.pieces(text, PLACEHOLDER, (brace) => (this.hasValues ? brace : this.literal(brace)));
  }

  marked(text: string): string {
    const markers = new MarkerTracker();
    return this.pieces(text, MARKED_PIECE, (piece) => {
      markers.pass(piece);
      if (piece.length === 1) return piece;
      return piece === '\\"' || (markers.isInside && piece === '\\\\') ? this.literal(piece) : piece;
    });
  }
}

/** Spaces at either end, like an empty text, survive as a string in braces. */
const keepingSpaces = (printed: string): string =>
  printed.replace(/^\s+|(?<!\s)\s+$/g, (spaces) => `{"${spaces}"}`) || '{""}';

/** What starts a line must not look like an arrow or the end of a node. Yarn takes no `\]` there. */
const asLineStart = (printed: string): string =>
  !/^[-=\\]/.test(printed)
    ? printed
    : printed
        .replace(/^([-=])>/, '$1\\>')
        .replace(/^===|^---/, '{"$&"}')
        .replace(/^\\\]/, ']');

function speakerOf(names: NameBook, step: JsonObject, isOption: boolean): string | undefined {
  const { speaker, speaker_name: shownName } = step;
  const isLatest = names.format.version === LATEST_SCHEMA;
  if (isLatest && typeof shownName === 'string') {
    const printed = keepingSpaces(new TextPrinter(names, step, true).plain(shownName));
    // Without braces it would name a character.
    return printed.replace(/\\./g, '').includes('{') ? asLineStart(printed) : `{${quote(shownName)}}`;
  }
  if (speaker === undefined || (isOption && !isLatest)) return undefined;
  const name = typeof speaker === 'string' && names.wordFor('characters', { collection: 'characters', id: speaker });
  if (!name) throw new Unprintable();
  return printSpeaker(name);
}

/** The speaker and the words of a line or an option. */
export function printWording(names: NameBook, step: JsonObject, isOption: boolean): string {
  const speaker = speakerOf(names, step, isOption);
  const mayName = !isOption || names.readsLatest || names.dialect !== 'editor';
  const printer = new TextPrinter(names, step, speaker === undefined && mayName);
  const text = textIn(step.text, names.language);
  const hasMarkup = step.markup === true && names.format.version === LATEST_SCHEMA;
  const words = keepingSpaces(hasMarkup ? printer.marked(text) : printer.plain(text));
  if (speaker !== undefined) return `${speaker}: ${words}`;
  return mayName ? asLineStart(words) : words;
}

import { own } from '../change/json';
import { type Address, addressIn, type Range, rangeOf } from '../data/address';
import { BASE_SCHEMA } from '../data/format';
import type { RecordRef } from '../data/names';
import type { Expression } from '../data/schema/expression';
import { mismatch, typeOf, type ValueType } from '../data/values/types';
import { type Phrase, phrase } from '../messages/language';
import type { NameBook } from './names';
import { fault, needsUpgrade, ScriptFault } from './problem';

/** A record that a line names. */
export interface Mention extends RecordRef {
  readonly name: string;
  readonly exists: boolean;
}

/** An expression of a line, with what its place says of its type. */
export interface Use {
  readonly expression: Expression;
  readonly wanted?: ValueType | undefined;
  /** The id of the fact that is set to it. */
  readonly sets?: string | undefined;
  /** A `<<call>>` drops its answer. */
  readonly isDropped?: boolean;
}

/** A function that Yarn does not have. */
export interface FunctionCall {
  readonly name: string;
  readonly parameters: readonly ValueType[];
  readonly type: ValueType;
}

/** One of Hatchery's own commands or functions. It `isSure` where no other game could have meant its own. */
export interface OwnWord {
  readonly word: string;
  readonly isSure: boolean;
}

/** What reading a line notes on the way. */
export interface LineNotes {
  readonly mentions: Mention[];
  /** Where the line can be stored, but may not play as its writer thinks. */
  readonly warnings: { readonly words: Phrase }[];
  /** Type errors. The line can be stored, and is then a finding. */
  readonly mistakes: { readonly words: Phrase }[];
  readonly uses: Use[];
  readonly calls: FunctionCall[];
  readonly ownWords: OwnWord[];
}

const NONE: never[] = [];
const kept = <T>(items: T[]): T[] => (items.length > 0 ? items.slice() : NONE);

/** The notes of a line that has been read, with no room to spare: a game's lines are all kept, and most note little. */
export function settledNotes({ mentions, warnings, mistakes, uses, calls, ownWords }: LineNotes): LineNotes {
  return {
    mentions: kept(mentions),
    warnings: kept(warnings),
    mistakes: kept(mistakes),
    uses: kept(uses),
    calls: kept(calls),
    ownWords: kept(ownWords),
  };
}

/** What reading one line needs. */
export class LineReader {
  readonly notes: LineNotes = { mentions: [], warnings: [], mistakes: [], uses: [], calls: [], ownWords: [] };
  error: Phrase | undefined;

  constructor(readonly names: NameBook) {}

  record(kind: string, name: string): Mention {
    if (name.replace(/^@/, '').trim() === '') throw fault('A name is missing.', 'Il manque un nom.');
    const found = this.names.find(kind, name);
    if (found.length > 1) {
      const ids = found
        .slice(0, 5)
        .map(({ id }) => `@${id}`)
        .join(', ');
      throw fault(
        `Several records are named “${name}”. Write one of: ${ids}.`,
        `Plusieurs fiches s’appellent « ${name} ». Écrivez l’une de celles-ci : ${ids}.`,
      );
    }
    return this.mention(found[0] ?? this.names.missing(kind, name), name, found.length === 1);
  }

  mention(
    { collection, id }: RecordRef,
    name: string,
    exists = own(this.names.records(collection), id) !== undefined,
  ): Mention {
    const mention = { collection, id, name, exists };
    this.notes.mentions.push(mention);
    return mention;
  }

  warn(en: string, fr: string): void {
    this.notes.warnings.push({ words: phrase(en, fr) });
  }

  /** The line cannot be stored, but is read on: the names that it has further on may be what mends it. */
  refuse(en: string, fr: string): void {
    this.error ??= phrase(en, fr);
  }

  mistake(words: Phrase): void {
    if (this.notes.mistakes.length === 0) this.notes.mistakes.push({ words });
  }

  /** Notes the type errors of an expression that is stored as one. */
  check(expression: Expression, wanted?: ValueType): Expression {
    this.requireLatest('arithmetic, texts or decimals', 'des calculs, des textes ou des décimaux');
    const found = typeOf(this.names.game, expression, [], (_, words) => this.mistake(words));
    if (wanted && found && found !== wanted) this.mistake(mismatch(wanted, found));
    return expression;
  }

  /** Refuses, in schema 92, what only a later one holds. */
  requireLatest(en: string, fr: string): void {
    if (this.names.format.version === BASE_SCHEMA) throw new ScriptFault(needsUpgrade(en, fr));
  }

  address(text: string): Address {
    const address = addressIn(this.names.format, text);
    if (address) return address;
    this.requireLatest(`the value ${text}`, `la valeur ${text}`);
    throw fault(`${text} is no value of this game.`, `${text} n’est pas une valeur de ce jeu.`);
  }

  rangeOf(address: Address): Range {
    return rangeOf(this.names.game, address);
  }
}

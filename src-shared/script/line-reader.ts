import { type Address, addressIn, type Range, rangeOf } from '../data/address';
import { BASE_SCHEMA } from '../data/format';
import { readGame } from '../data/game';
import type { RecordRef } from '../data/names';
import { type Phrase, phrase } from '../messages/language';
import type { NameBook } from './names';
import { fault, needsUpgrade, ScriptFault } from './problem';

/** A record that a line names. */
export interface Mention extends RecordRef {
  readonly name: string;
  readonly exists: boolean;
  /** For a fact: the line uses it as a number. */
  isNumber?: boolean;
  /** For a fact: the line shows it in its text. */
  isShown?: boolean;
  /** For a fact: the line may take it below 0. */
  goesNegative?: boolean;
}

/** What reading one line needs, and what it notes on the way. */
export class LineReader {
  readonly mentions: Mention[] = [];
  /** Where the line can be stored, but may not play as its writer thinks. */
  readonly warnings: Phrase[] = [];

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
        `Plusieurs fiches s’appellent « ${name} ». Écrivez l’une de celles-ci : ${ids}.`,
      );
    }
    const mention = { ...(found[0] ?? this.names.missing(kind, name)), name, exists: found.length === 1 };
    this.mentions.push(mention);
    return mention;
  }

  warn(en: string, fr: string): void {
    this.warnings.push(phrase(en, fr));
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
    return rangeOf(readGame(this.names.data), address);
  }

  /** The mention of the fact behind an address, to note how it is used. */
  factAt({ form, id }: Address): Mention | undefined {
    return form === 'fact.*' ? this.mentions.findLast((one) => one.collection === 'facts' && one.id === id) : undefined;
  }
}

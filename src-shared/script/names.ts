import { asObject, changedKeys, entriesOf, type Json, type JsonObject, own, withKey } from '../change/json';
import { byName, memoize, memoizeByRecords } from '../change/memo';
import { ADDRESS_FORMS } from '../data/address';
import { BASE_SCHEMA, type Format, formatOf } from '../data/format';
import { type Game, readGame } from '../data/game';
import { fold, type RecordRef, textIn } from '../data/names';
import type { Expression } from '../data/schema/expression';
import { typeOfAddress } from '../data/values/types';
import { isIdentifier } from './expression';

/**
 * Where a script stands. In the `editor` and in a `hatchery` file, words such as `give` are ours; in a `foreign` file
 * they are the game's. A file is printed so that Yarn compiles it. An `earlier` one was exported by release 0.1, which
 * had no markup, no speaker on an option and no groups. A `converted` one was written from another format: its commands
 * are ours, and its names the game's.
 */
export type Dialect = 'editor' | 'hatchery' | 'earlier' | 'foreign' | 'converted';

/** Between scene ids and the titles of a file's nodes. */
export interface Titles {
  readonly byId: ReadonlyMap<string, string>;
  readonly ids: ReadonlyMap<string, string>;
}

export function toIdentifier(name: string): string {
  return name.replace(/[^\p{L}\p{M}\d_]+/gu, '_').replace(/^(?![\p{L}_])/u, '_');
}

const loosely = (name: string): string =>
  fold(name)
    .replace(/[\s_'’-]+/g, ' ')
    .trim();

interface NameIndex {
  readonly exact: ReadonlyMap<string, readonly string[]>;
  readonly loose: ReadonlyMap<string, readonly string[]>;
}

function indexNames(records: JsonObject, language: string): NameIndex {
  const [exact, loose] = [new Map<string, string[]>(), new Map<string, string[]>()];
  const add = (index: Map<string, string[]>, word: string, id: string): void => {
    const ids = index.get(word);
    if (!ids) index.set(word, [id]);
    else if (ids.at(-1) !== id) ids.push(id);
  };
  for (const [id, record] of entriesOf(records)) {
    const { name } = asObject(record);
    add(exact, textIn(name, language) || id, id);
    const translations: Json[] = entriesOf(asObject(name)).map(([, words]) => words);
    for (const word of [id, name, ...translations]) if (typeof word === 'string') add(loose, loosely(word), id);
  }
  return { exact, loose };
}

const indexes = byName((language) =>
  byName(() =>
    memoizeByRecords(
      (records) => indexNames(records, language),
      (_, before, after) => asObject(before).name !== asObject(after).name,
    ),
  ),
);

/** All that types depend on. Scenes are most of a game, and slow to read. */
export const gameLessScenes = memoize((data: JsonObject): Game => readGame(withKey(data, 'story_scenes', undefined)));

/** A kind of thing that a script names: a collection, or `OWNED` for whatever the player can own. */
export const OWNED = '@owned';

/** The words by which a script names a game's records, in both directions. `@id` names a record by its id alone. */
export class NameBook {
  readonly format: Format;
  /** Brackets are markers, an option may have a speaker, and a yes or no shows as Yarn shows it. */
  readonly readsLatest: boolean;

  constructor(
    readonly data: JsonObject,
    readonly language: string,
    readonly dialect: Dialect = 'editor',
    private readonly titles?: Titles,
  ) {
    this.format = formatOf(data);
    this.readsLatest = this.format.version !== BASE_SCHEMA && dialect !== 'earlier';
  }

  /** Whether its variables, functions and speakers were named with no thought of ours. */
  get hasGamesNames(): boolean {
    return this.dialect === 'foreign' || this.dialect === 'converted';
  }

  readonly typeAt = byName((address) => typeOfAddress(this.game, address));

  get game(): Game {
    return gameLessScenes(this.data);
  }

  /** The address that an expression reads, if it does only that and a comparison or an effect can hold the address. */
  wholeAddress(expression: Expression): string | undefined {
    if (typeof expression !== 'object') return undefined;
    if ('address' in expression) {
      const { address } = expression;
      const fact = address.startsWith('fact.') ? this.game.facts.get(address.slice('fact.'.length)) : undefined;
      return fact?.computed === undefined && ['bool', 'int'].includes(fact?.type ?? 'bool') ? address : undefined;
    }
    const [inner, more] = 'op' in expression && expression.op === 'number' ? expression.args : [];
    const address = typeof inner === 'object' && 'address' in inner && more === undefined && this.wholeAddress(inner);
    return address && this.typeAt(address) === 'bool' ? address : undefined;
  }

  /** The id of the function that calls an autoload's member, or the id that it would be given. */
  functionOf(member: string): string {
    const functions = this.game.story_functions;
    for (const [id, declared] of functions) if (declared.member === member) return id;
    let id = toIdentifier(member);
    while (functions.has(id)) id += '_';
    return id;
  }

  collectionsOf(kind: string): readonly string[] {
    if (kind !== OWNED) return [kind];
    const builtIn = Object.entries(ADDRESS_FORMS).flatMap(([form, { collection }]) =>
      form.endsWith('.owned') && collection ? collection : [],
    );
    return [...new Set([...this.format.inventory, ...builtIn])];
  }

  records(collection: string): JsonObject {
    return asObject(own(this.data, collection));
  }

  /** The records that answer best to a word: by name, else by id, else whatever the case and the accents. */
  find(kind: string, word: string): RecordRef[] {
    const titled = kind === 'story_scenes' ? this.titles?.ids.get(word) : undefined;
    if (titled !== undefined) return [{ collection: kind, id: titled }];
    const withId = (id: string) => (collection: string) =>
      own(this.records(collection), id) === undefined ? [] : [id];
    const index = (collection: string): NameIndex => indexes(this.language)(collection)(this.records(collection));
    // In Yarn, `$Gold` is not `$gold`.
    const isStrict = this.hasGamesNames && (kind === 'facts' || kind === 'story_scenes');
    const alike = (collection: string): readonly string[] | undefined =>
      index(collection)
        .loose.get(loosely(word))
        ?.filter((id) => !isStrict || toIdentifier(this.nameOf({ collection, id })) === word);
    const searches: ((collection: string) => readonly string[] | undefined)[] = word.startsWith('@')
      ? [withId(word.slice(1))]
      : [(name) => index(name).exact.get(word), withId(word), alike];
    let several: RecordRef[] = [];
    for (const search of searches) {
      const found = this.collectionsOf(kind).flatMap((collection) =>
        (search(collection) ?? []).map((id) => ({ collection, id })),
      );
      if (found.length === 1) return found;
      if (several.length === 0) several = found;
    }
    return several;
  }

  /** The record that an unknown word stands for until it is created. */
  missing(kind: string, word: string): RecordRef {
    return { collection: this.collectionsOf(kind)[0] ?? kind, id: word.replace(/^@/, '').replaceAll('.', '_') };
  }

  private leadsTo(kind: string, word: string, { collection, id }: RecordRef): boolean {
    const [found = this.missing(kind, word), other] = this.find(kind, word);
    return !other && found.collection === collection && found.id === id;
  }

  nameOf({ collection, id }: RecordRef): string {
    return textIn(asObject(own(this.records(collection), id)).name, this.language) || id;
  }

  /** The plainest word that reads back as this record. Undefined if none does. */
  wordFor(kind: string, record: RecordRef): string | undefined {
    const title = kind === 'story_scenes' ? this.titles?.byId.get(record.id) : undefined;
    return (
      title ??
      [this.nameOf(record), record.id, `@${record.id}`].find(
        (word) => word !== '' && word === word.trim() && !/\p{Cc}/u.test(word) && this.leadsTo(kind, word, record),
      )
    );
  }

  /** A fact as it is written after `$`. */
  variableFor(id: string): string | undefined {
    const record = { collection: 'facts', id };
    return [id, toIdentifier(this.nameOf(record))].find(
      (word) => isIdentifier(word) && this.leadsTo('facts', word, record),
    );
  }
}

const books = new WeakMap<NameIndex, NameBook>();

/** A game's names. The same book is given for as long as only the steps of scenes change, with all that it has cached. */
export function nameBookOf(data: JsonObject, language: string): NameBook {
  const scenes = indexes(language)('story_scenes')(asObject(data.story_scenes));
  const known = books.get(scenes);
  if (known && changedKeys(known.data, data)?.every((key) => key === 'story_scenes')) return known;
  const book = new NameBook(data, language);
  books.set(scenes, book);
  return book;
}

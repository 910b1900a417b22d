import {
  asList,
  asObject,
  entriesOf,
  equal,
  type Json,
  type JsonList,
  type JsonObject,
  objectOf,
} from '../../change/json';
import { getAt, setAt } from '../../change/path';
import type { CollectionName } from '../../data/collections';
import { formatOf } from '../../data/format';
import { proposeIdAmong } from '../../data/id-style';
import type { RecordRef } from '../../data/names';

export interface RecordChange {
  readonly collection: CollectionName;
  readonly id: string;
  /** Undefined where the record is new. */
  readonly before: JsonObject | undefined;
  readonly after: JsonObject;
  /** The ideas that it comes from. */
  readonly ideas: ReadonlySet<string>;
}

/** Records made or changed on top of a game's data, which itself stays as it is. */
export class ChangeSet {
  private readonly changes = new Map<string, RecordChange>();
  /** What was made for each role. A role says what a record is for, whatever its name becomes. */
  readonly roles = new Map<string, RecordRef>();
  /** The idea that the next changes are for. */
  idea = '';

  /** A role of `earlier` gets the id that it had, and no other role does. */
  constructor(
    private readonly data: JsonObject,
    readonly earlier: ReadonlyMap<string, RecordRef>,
    /** What the last sending made. */
    readonly sent: JsonObject,
  ) {}

  get records(): RecordChange[] {
    return [...this.changes.values()];
  }

  private original(collection: string, id: string): JsonObject | undefined {
    const found = getAt(this.data, [collection, id]);
    return found === undefined ? undefined : asObject(found);
  }

  get(collection: string, id: string): JsonObject | undefined {
    return this.changes.get(`${collection}:${id}`)?.after ?? this.original(collection, id);
  }

  list(collection: CollectionName, id: string, field: string): JsonList {
    return asList(this.get(collection, id)?.[field]);
  }

  /** Sets some fields. Those that are undefined or an empty list are left out. */
  update(collection: CollectionName, id: string, fields: JsonObject): void {
    const key = `${collection}:${id}`;
    const merged = entriesOf(fields).reduce(
      (record, [field, value]) =>
        setAt(record, [field], Array.isArray(value) && value.length === 0 ? undefined : value),
      this.get(collection, id) ?? {},
    );
    const ideas = new Set(this.changes.get(key)?.ideas).add(this.idea);
    this.changes.set(key, { collection, id, before: this.original(collection, id), after: merged, ideas });
  }

  /** The id for a role, among `existing`. `kind` is a collection, or another set of ids such as a journal's. */
  idFor(role: string, kind: string, name: string, existing: JsonObject): string {
    let unique = role;
    for (let n = 2; this.roles.has(unique); n++) unique = `${role} ${n}`;
    const had = this.earlier.get(unique);
    const taken = [...this.earlier.values(), ...this.roles.values()].filter(({ collection }) => collection === kind);
    const short = name.length > 48 ? name.slice(0, 48).replace(/\s\S*$/, '') : name;
    const isTaken = [...this.roles.values()].some(({ collection, id }) => collection === kind && id === had?.id);
    const id =
      had?.collection === kind && getAt(existing, [had.id]) === undefined && !isTaken
        ? had.id
        : proposeIdAmong(short, { ...existing, ...objectOf(taken.map(({ id }) => [id, {}])) }, formatOf(this.data));
    this.roles.set(unique, { collection: kind, id });
    return id;
  }

  create(collection: CollectionName, name: string, fields: JsonObject, role = `${this.idea} ${collection}`): string {
    const id = this.idFor(role, collection, name, asObject(this.data[collection]));
    this.update(collection, id, fields);
    return id;
  }

  /** The record of a role that several ideas share. The first that needs it makes it. */
  shared(role: string, make: (role: string) => string): string {
    return this.roles.get(role)?.id ?? make(role);
  }

  /**
   * The record that several ideas make together, and that each has a role for. It is the one that the first of them
   * had, unless others have kept that.
   */
  together(roles: readonly string[], make: (role: string) => string): string {
    const made = roles.map((role) => this.roles.get(role)).find(Boolean);
    if (made) return made.id;
    const isFree = (role: string): boolean =>
      this.earlier.has(role) &&
      ![...this.roles.values()].some((record) => equal({ ...record }, { ...this.earlier.get(role) }));
    const owner = roles.find(isFree) ?? roles[0] ?? '';
    const id = make(owner);
    const record = this.roles.get(owner);
    for (const role of roles) if (record) this.roles.set(role, record);
    return id;
  }

  insert(collection: CollectionName, id: string, field: string, items: readonly Json[], at = Infinity): void {
    this.update(collection, id, { [field]: this.list(collection, id, field).toSpliced(at, 0, ...items) });
  }
}

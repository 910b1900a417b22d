import { asList, asObject, entriesOf, type Json, type JsonList, type JsonObject, objectOf } from '../../change/json';
import { getAt, setAt } from '../../change/path';
import type { CollectionName } from '../../data/collections';
import { proposeId } from '../../data/names';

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
  /** The idea that the next changes are for. */
  idea = '';

  constructor(private readonly data: JsonObject) {}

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

  create(collection: CollectionName, name: string, fields: JsonObject): string {
    const short = name.length > 48 ? name.slice(0, 48).replace(/\s\S*$/, '') : name;
    const id = proposeId(short, (taken) => this.get(collection, taken) !== undefined);
    this.update(collection, id, fields);
    return id;
  }

  insert(collection: CollectionName, id: string, field: string, items: readonly Json[], at = Infinity): void {
    this.update(collection, id, { [field]: this.list(collection, id, field).toSpliced(at, 0, ...items) });
  }

  applied(): JsonObject {
    const collections = new Set(this.records.map(({ collection }) => collection));
    return [...collections].reduce((data, collection) => {
      const changed = this.records
        .filter((record) => record.collection === collection)
        .map(({ id, after }) => [id, after] as const);
      return setAt(data, [collection], objectOf([...entriesOf(asObject(data[collection])), ...changed]));
    }, this.data);
  }
}

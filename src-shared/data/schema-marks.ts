import { asObject, entriesOf, isList, isObject, type Json, type JsonObject, objectOf } from '../change/json';
import { byName, memoize } from '../change/memo';
import { childOf, type Path, setAt } from '../change/path';
import { sectionOf } from './collections';
import { type Field, fieldFromZod, memberField } from './fields';
import {
  type Availability,
  BASE_SCHEMA,
  type Format,
  isAvailable,
  isInSchema,
  isInWorld,
  LATEST_SCHEMA,
} from './format';

/** A part of a record that the game's format does not read. */
export interface UnreadPart {
  /** From the record. */
  readonly path: Path;
  readonly value: Json;
  /** A later schema would read it, or else the other kind of world. */
  readonly cause: 'schema' | 'world';
  /** It is a whole step, a word of a choice, or a field. */
  readonly kind: 'step' | 'word' | 'field';
  /** The first schema that reads it. */
  readonly since: number;
}

const isRead = (part: Availability, format: Format): boolean => isInSchema(part, format) && isInWorld(part, format);

function membersOf(field: Field): Iterable<Field> {
  if (field.kind === 'list' || field.kind === 'map') return [field.item];
  return field.kind === 'object' ? field.fields.values() : field.kind === 'variant' ? field.cases.values() : [];
}

function mayBeUnread(field: Field, format: Format): boolean {
  if (field.role === 'step-id') return format.version === BASE_SCHEMA;
  return !isRead(field, format) || (field.kind === 'choice' && field.options.some((word) => !isRead(word, format)));
}

/** The members of a field that can be unread, or hold something that is. Most cannot, and need not be looked at. */
const suspectsIn = memoize((format: Format) => {
  const isSuspect = memoize((field: Field): boolean => {
    const inside = new Set([field]);
    for (const inner of inside) for (const member of membersOf(inner)) inside.add(member);
    return [...inside].some((inner) => mayBeUnread(inner, format));
  });
  return memoize((field: Field): { item: Field | undefined; fields: ReadonlyMap<string, Field> } => ({
    item: (field.kind === 'list' || field.kind === 'map') && isSuspect(field.item) ? field.item : undefined,
    fields: new Map(field.kind === 'object' ? [...field.fields].filter(([, inner]) => isSuspect(inner)) : []),
  }));
});

class UnreadFinder {
  readonly parts: UnreadPart[] = [];
  private readonly path: (string | number)[] = [];
  private readonly suspectsOf: ReturnType<typeof suspectsIn>;

  constructor(private readonly format: Format) {
    this.suspectsOf = suspectsIn(format);
  }

  walk(holder: Field, value: JsonObject | readonly Json[]): this {
    const { item, fields } = this.suspectsOf(holder);
    if (isList(value))
      for (let rank = 0; item && rank < value.length; rank++) this.visit(item, value[rank] ?? null, rank);
    else
      for (const key in value) {
        const inner = item ?? fields.get(key);
        if (inner) this.visit(inner, value[key] ?? null, key);
      }
    return this;
  }

  private visit(inner: Field, member: Json, step: string | number): void {
    const { format, path } = this;
    const word =
      inner.kind === 'choice' ? inner.options.find((option) => option.value === member && option.since) : undefined;
    const holder = (inner.kind === 'variant' && inner.cases.get(String(asObject(member).type))) || inner;
    const marks: Availability = word ?? holder;
    const isForeignId = inner.role === 'step-id' && format.version === BASE_SCHEMA && typeof member !== 'string';
    if (isForeignId || !isRead(marks, format)) {
      const cause = isForeignId || !isInSchema(marks, format) ? 'schema' : 'world';
      const kind = word ? 'word' : marks === inner ? 'field' : 'step';
      this.parts.push({ path: [...path, step], value: member, cause, kind, since: marks.since ?? BASE_SCHEMA + 1 });
    } else if (typeof member === 'object' && member !== null) {
      path.push(step);
      this.walk(holder, member);
      path.pop();
    }
  }
}

const NO_PARTS: readonly UnreadPart[] = [];
const knownParts = memoize((_: Format) => byName(() => new WeakMap<JsonObject, readonly UnreadPart[]>()));

/** The parts of a record of the studio's own collection `name` that belong to a later schema or to another world. */
export function unreadParts(name: string, record: Json, format: Format): readonly UnreadPart[] {
  const section = sectionOf(name, format);
  const field = section && fieldFromZod(section.schema);
  if (!field || !isObject(record) || suspectsIn(format)(field).fields.size === 0) return NO_PARTS;
  const known = knownParts(format)(name);
  const earlier = known.get(record);
  if (earlier) return earlier;
  const { parts } = new UnreadFinder(format).walk(field, record);
  known.set(record, parts.length > 0 ? parts : NO_PARTS);
  return parts;
}

const recordsInSchema = memoize((_: Format) => new WeakMap<JsonObject, JsonObject>());

/** A record as its own schema reads it. A later field is taken out, and a later step is left with no type. */
export function recordInSchema(name: string, record: Json, format: Format): Json {
  const parts = format.version === LATEST_SCHEMA ? NO_PARTS : unreadParts(name, record, format);
  if (!isObject(record) || parts.length === 0) return record;
  const known = recordsInSchema(format);
  const kept =
    known.get(record) ??
    parts
      .filter(({ cause }) => cause === 'schema')
      .reduce((left, { path, kind }) => setAt(left, path, kind === 'step' ? {} : undefined), record);
  known.set(record, kept);
  return kept;
}

/** Whether play reads what stands at `path` in a record. The deepest mark on the way decides. */
export function isPlayed(field: Field | undefined, record: Json | undefined, path: Path, format: Format): boolean {
  let [inner, value, played] = [field, record, false];
  for (const step of path) {
    [inner, value] = [memberField(inner, value, step), childOf(value, step)];
    if (inner && !isAvailable(inner, format)) return false;
    played = inner?.played ?? played;
  }
  return played;
}

/** A value less what play does not read, so that two records with the same played part tell the same story. */
export function playedPart(field: Field | undefined, value: Json, isInsidePlayed = false): Json {
  if (isList(value)) return value.map((item) => playedPart(memberField(field, value, 0), item, isInsidePlayed));
  if (!isObject(value)) return value;
  return objectOf(
    entriesOf(value).flatMap(([key, member]) => {
      const inner = memberField(field, value, key);
      return (inner?.played ?? isInsidePlayed) ? [[key, playedPart(inner, member, true)] as const] : [];
    }),
  );
}

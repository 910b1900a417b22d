import { asObject, entriesOf, isList, isObject, type Json, type JsonObject, objectOf } from '../change/json';
import { memoize } from '../change/memo';
import { childOf, type Path, setAt } from '../change/path';
import { sectionOf } from './collections';
import { type Field, fieldFromZod, memberField } from './fields';
import { BASE_SCHEMA, type Format, isAvailable, isInSchema } from './format';

/** A part of a record that the game's format does not read. */
export interface UnreadPart {
  /** From the record. */
  readonly path: Path;
  readonly value: Json;
  /** A later schema would read it, or else the other kind of world. */
  readonly cause: 'schema' | 'world';
  /** It is a whole step, as opposed to a field. */
  readonly isStep: boolean;
}

function membersOf(field: Field): Iterable<Field> {
  if (field.kind === 'list' || field.kind === 'map') return [field.item];
  return field.kind === 'object' ? field.fields.values() : field.kind === 'variant' ? field.cases.values() : [];
}

/** Whether anything inside a field can be unread. Most hold nothing of the kind, and need not be walked. */
const canHoldUnread = memoize((format: Format) =>
  memoize((field: Field): boolean => {
    const inside = new Set(membersOf(field));
    for (const inner of inside) for (const member of membersOf(inner)) inside.add(member);
    return [...inside].some((inner) => !isAvailable(inner, format));
  }),
);

function collectUnread(
  field: Field,
  value: JsonObject | readonly Json[],
  path: Path,
  format: Format,
  out: UnreadPart[],
): void {
  for (const [step, member] of isList(value) ? value.entries() : entriesOf(value)) {
    const inner = memberField(field, value, step);
    if (!inner) continue;
    const marks = (inner.kind === 'variant' && inner.cases.get(String(asObject(member).type))) || inner;
    const isForeignId = inner.role === 'step-id' && format.version === BASE_SCHEMA && typeof member !== 'string';
    if (isForeignId || !isAvailable(marks, format)) {
      const cause = isForeignId || !isInSchema(marks, format) ? 'schema' : 'world';
      out.push({ path: [...path, step], value: member, cause, isStep: marks !== inner });
    } else if (typeof member === 'object' && member !== null && canHoldUnread(format)(inner))
      collectUnread(inner, member, [...path, step], format, out);
  }
}

/** The parts of a record of the studio's own collection `name` that belong to a later schema or to the other world. */
export function unreadParts(name: string, record: Json, format: Format): UnreadPart[] {
  const [section, parts]: [ReturnType<typeof sectionOf>, UnreadPart[]] = [sectionOf(name, format), []];
  const field = section && fieldFromZod(section.schema);
  if (field && isObject(record) && canHoldUnread(format)(field)) collectUnread(field, record, [], format, parts);
  return parts;
}

const recordsInSchema = memoize((_: Format) => new WeakMap<JsonObject, JsonObject>());

/** A record as its own schema reads it. A later field is taken out, and a later step is left with no type. */
export function recordInSchema(name: string, record: Json, format: Format): Json {
  if (!isObject(record) || format.version > BASE_SCHEMA) return record;
  const known = recordsInSchema(format);
  const kept =
    known.get(record) ??
    unreadParts(name, record, format)
      .filter(({ cause }) => cause === 'schema')
      .reduce((left, { path, isStep }) => setAt(left, path, isStep ? {} : undefined), record);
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

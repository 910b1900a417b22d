import * as z from 'zod';
import { hashOf } from '../../change/hash';
import { itemMapSchema } from '../../change/item-map';
import {
  asObject,
  canonical,
  changedKeys,
  type Entry,
  entriesOf,
  equal,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  objectOf,
  own,
  withKey,
} from '../../change/json';
import { memoize } from '../../change/memo';
import { MAX_DEPTH } from '../../change/parse';
import { objectSchema } from '../../change/patch';
import { sharing } from '../../change/sharing';
import { Failure } from '../../messages/failure';
import { phrase } from '../../messages/language';
import { itemsBetween, withItemsFrom } from '../item-maps';
import { renamesBetween } from '../renames';
import { fromStored } from '../stored';
import type { DraftChanges } from './changes';

/** The one key of a draft's file that is not part of the game. It says what the game around it was changed from. */
export const DRAFT_KEY = '$draft';
const DRAFT_FORMAT = 1;

const originSchema = z.object({
  format: z.literal(DRAFT_FORMAT),
  /** The published form of each record that the author changed or removed. */
  before: objectSchema,
  /** Every published record, in order. They tell an edit made in a text editor from a master that has moved on. */
  fingerprints: objectSchema,
  /** Which list item became which. Without it they are compared, so one that is damaged is no reason to refuse the draft. */
  items: itemMapSchema.catch([]),
});

/** Stands in a base for a record of which only the fingerprint is left. It equals nothing, so it can only clash. */
const UNKNOWN = '\0unknown ';

function isUnknown(value: Json | undefined): value is string {
  return typeof value === 'string' && value.startsWith(UNKNOWN);
}

function fingerprintOf(value: Json): string {
  return isUnknown(value) ? value.slice(UNKNOWN.length) : hashOf(canonical(value)).toString(16).padStart(8, '0');
}

const sectionFingerprints = memoize((section: JsonObject) =>
  objectOf(entriesOf(section).map(([id, record]) => [id, fingerprintOf(record)] as const)),
);

const fingerprintsOf = memoize((base: JsonObject) =>
  objectOf(
    entriesOf(base).map(
      ([name, section]): Entry => [name, isObject(section) ? sectionFingerprints(section) : fingerprintOf(section)],
    ),
  ),
);

/** A record under `before` stands two levels deeper than it does in the game. */
export function depthAllowedIn(text: string): number {
  return text.includes(`"${DRAFT_KEY}"`) ? MAX_DEPTH + 2 : MAX_DEPTH;
}

/** The game in a master or a draft. A draft that was copied over the master reads as that game too. */
export const gameIn: (stored: JsonObject) => JsonObject = memoize((stored: JsonObject) =>
  withKey(fromStored(stored), DRAFT_KEY, undefined),
);

function isWorthKeeping(was: Json | undefined, now: Json | undefined): was is Json {
  return was !== undefined && !isUnknown(was) && !equal(was, now, true);
}

function changedRecords(was: JsonObject, now: JsonObject): JsonObject | undefined {
  const entries = (changedKeys(was, now) ?? keysOf(was)).flatMap((id): Entry[] => {
    const record = own(was, id);
    return isWorthKeeping(record, own(now, id)) ? [[id, record]] : [];
  });
  return entries.length > 0 ? objectOf(entries) : undefined;
}

/** A draft's file: `game`, which is `changes.value` in the file's own shape, and last what it was changed from. */
export function withOrigin(
  game: JsonObject,
  { base, value }: DraftChanges,
  items = itemsBetween(base, value),
): JsonObject {
  const before = entriesOf(base).flatMap(([name, was]): Entry[] => {
    const now = own(value, name);
    if (was === now) return [];
    if (!isObject(was)) return isWorthKeeping(was, now) ? [[name, was]] : [];
    const records = changedRecords(was, asObject(now));
    return records ? [[name, records]] : [];
  });
  return withKey(game, DRAFT_KEY, {
    format: DRAFT_FORMAT,
    before: objectOf(before),
    ...(items.length > 0 && { items }),
    fingerprints: fingerprintsOf(base),
  });
}

function originOf(stored: JsonObject, label: string): z.infer<typeof originSchema> {
  const origin = originSchema.safeParse(stored[DRAFT_KEY]);
  if (origin.success) return origin.data;
  const { format } = asObject(stored[DRAFT_KEY]);
  if (typeof format === 'number' && format > DRAFT_FORMAT)
    throw new Failure(
      'later_schema',
      phrase(
        `${label} is a draft of format ${format}, and this Hatchery knows ${DRAFT_FORMAT}. Update Hatchery to open it.`,
        `${label} est un brouillon au format ${format}, et ce Hatchery connaît le ${DRAFT_FORMAT}. Mettez-le à jour pour l’ouvrir.`,
      ),
    );
  const at = [DRAFT_KEY, ...(origin.error.issues[0]?.path ?? [])].join('.');
  throw new Failure(
    'invalid_draft',
    phrase(
      `${label}: ${at} is damaged, so the draft no longer says what it changes. Put it back, or remove "${DRAFT_KEY}" to count every difference from the master as a change.`,
      `${label} : ${at} est abîmé, et le brouillon ne dit plus ce qu’il modifie. Rétablissez-le, ou retirez « ${DRAFT_KEY} » pour que toute différence avec le maître compte comme une modification.`,
    ),
  );
}

/** What one record was when published, from its fingerprint, its copy under `before`, the draft and the master. */
function publishedForm(fingerprint: Json, [before, drafted, published]: readonly (Json | undefined)[]): Json {
  if (before !== undefined) return before;
  if (drafted !== undefined && (equal(drafted, published) || fingerprintOf(drafted) === fingerprint)) return drafted;
  // It was edited outside Hatchery.
  return published !== undefined && fingerprintOf(published) === fingerprint ? published : `${UNKNOWN}${fingerprint}`;
}

/** The changes that a draft's file holds. Undefined for a draft of the first release, which does not say. */
export function changesIn(stored: JsonObject, master: JsonObject, label: string): DraftChanges | undefined {
  if (stored[DRAFT_KEY] === undefined) return undefined;
  const { before, fingerprints, items } = originOf(stored, label);
  const value = gameIn(stored);
  const sections = entriesOf(fingerprints).map(([name, section]): Entry => {
    const sources = [before, value, master].map((source) => own(source, name));
    if (!isObject(section)) return [name, publishedForm(section, sources)];
    const records = entriesOf(section).map(
      ([id, fingerprint]): Entry => [
        id,
        publishedForm(
          fingerprint,
          sources.map((source) => own(asObject(source), id)),
        ),
      ],
    );
    return [name, objectOf(records)];
  });
  const published = objectOf(sections);
  if (items.length === 0 && renamesBetween(published, value).length === 0) return { base: published, value };
  const base = sharing(master, published);
  return { base, value: withItemsFrom(base, value, items, false) };
}

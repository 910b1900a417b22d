import { asObject, type JsonObject, own } from '../change/json';
import { shareMostFields } from '../change/likeness';
import { getAt } from '../change/path';
import { entriesRenamed, hasId, recordsRenamed, withIdsOf } from './carry-renames';
import { renameEntry } from './journal-ids';
import type { ProjectContext } from './project-context';
import { entryIdPath, type Rename, withLogged } from './renames';
import { type Difference, differencesToShow } from './review';
import { applyRename, renameRecord } from './uses';

export interface Review {
  /** The earlier game with the ids of the later one. The differences are from this. */
  readonly before: JsonObject;
  readonly list: readonly Difference[];
}

/** What to show of a change. A rename is one difference, and not a deletion, a new record and each of its uses. */
export function reviewOf(earlier: JsonObject, after: JsonObject, schemas: JsonObject): Review {
  const renames = [...recordsRenamed(earlier, after), ...entriesRenamed(earlier, after)].map(
    ({ collection, record, from, to }): Difference => {
      const path = record === undefined ? [collection, to] : entryIdPath(after, collection, record, to);
      return { path, kind: 'renamed', before: from, after: to };
    },
  );
  const before = withIdsOf(earlier, after, schemas);
  return { before, list: [...renames, ...differencesToShow(before, after)] };
}

/** Gives the old id back, and leaves the record's other changes. */
export function dropRename(data: JsonObject, schemas: JsonObject, { path, before, after }: Difference): JsonObject {
  const [collection = '', id = ''] = path.map(String);
  if (path.length > 2) return renameEntry(data, schemas, id, String(after), String(before), collection);
  return renameRecord(data, schemas, { collection, id }, String(before));
}

/** With more records than this on either side, a collection was replaced wholesale. */
const MOST_COMPARED = 200;

/** A text editor records no rename. This is the new record that a deleted one may have become: it is only ever asked about. */
export function likelyRename(
  { before, list }: Review,
  after: JsonObject,
  { path, kind }: Difference,
  tables: ProjectContext['tables'] = {},
): Rename | undefined {
  const [collection, from] = path;
  if (kind !== 'removed' || path.length !== 2 || typeof collection !== 'string' || typeof from !== 'string')
    return undefined;
  if (own(tables, collection)?.idKind === 'place') return undefined;
  const added = list.filter((one) => one.kind === 'added' && one.path.length === 2 && one.path[0] === collection);
  if (added.length > MOST_COMPARED || own(asObject(own(after, collection)), from) !== undefined) return undefined;
  const [match, rival] = added.filter((one) => shareMostFields(getAt(before, path), one.after));
  return match && !rival ? { collection, from, to: String(match.path[1]) } : undefined;
}

/** Whether a record's id has changed from one game to the next in a way that nothing recorded. */
export function isUnrecorded(earlier: JsonObject, after: JsonObject, schemas: JsonObject, rename: Rename): boolean {
  const before = withIdsOf(earlier, after, schemas);
  const isOnlyIn = (game: JsonObject, other: JsonObject, id: string): boolean =>
    hasId(game, rename, id) && !hasId(other, rename, id);
  return isOnlyIn(before, after, rename.from) && isOnlyIn(after, before, rename.to);
}

/** Records a rename that was made elsewhere, and rewrites the uses that it missed. */
export function adoptRename(data: JsonObject, schemas: JsonObject, rename: Rename): JsonObject {
  return withLogged(applyRename(data, schemas, rename), rename);
}

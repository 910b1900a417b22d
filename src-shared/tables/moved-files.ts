import { asObject, canonical, type JsonObject, keysOf, own } from '../change/json';
import { withIds } from '../data/carry-renames';
import type { DraftChanges } from '../data/draft/changes';
import { type Rename, renamesBetween } from '../data/renames';

/** The ids that only `records` has, by what their records hold. Null where several hold the same. */
function idsOnlyIn(records: JsonObject, others: JsonObject): Map<string, string | null> {
  const ids = new Map<string, string | null>();
  for (const id of keysOf(records).filter((each) => own(others, each) === undefined)) {
    const text = canonical(own(records, id));
    ids.set(text, ids.has(text) ? null : id);
  }
  return ids;
}

/**
 * A record with a file of its own gets another id when Godot renames that file, or a namesake comes or goes, and no log
 * says so. It is known by its values, so that the draft's changes to it, and its links to it, follow it.
 */
export function followMovedFiles(
  changes: DraftChanges,
  published: JsonObject,
  collections: readonly string[],
  schemas: () => JsonObject,
): DraftChanges {
  const { base, value } = changes;
  const renames = collections.flatMap((collection): Rename[] => {
    const [was = {}, drafted = {}, now = {}] = [base, value, published].map((game) => asObject(own(game, collection)));
    if (was === now) return [];
    const logged = [published, value]
      .flatMap((game) => renamesBetween(base, game))
      .flatMap((rename) => (rename.collection === collection ? [rename.from, rename.to] : []));
    const arrived = idsOnlyIn(now, was);
    return [...idsOnlyIn(was, now)].flatMap(([text, from]) => {
      const to = arrived.get(text);
      if (!from || !to || logged.includes(from) || logged.includes(to)) return [];
      return own(drafted, from) !== undefined && own(drafted, to) === undefined ? { collection, from, to } : [];
    });
  });
  if (renames.length === 0) return changes;
  return { base: withIds(base, schemas(), renames), value: withIds(value, schemas(), renames) };
}

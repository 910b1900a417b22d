import { asObject, entriesOf, equal, isObject, type JsonObject, own, withKey } from '../change/json';
import type { Conflict } from '../change/merge';
import { getAt, setAt } from '../change/path';
import { recordsRenamed, withIds } from '../data/carry-renames';
import { mergeGames } from '../data/merge/merge-games';
import type { ProjectContext } from '../data/project-context';
import { renameLog, renamesOf, unfollowed, withRenameLog } from '../data/renames';
import { type DocumentMerging, packUnsaved, type UnsavedWork } from '../project/unsaved';
import { movedRows, realign, realignSome } from './realign';
import { withExactTwinsAsked, withNearTwinsAsked, withTwinsNoted } from './twin-rows';

/** Unsaved work with the ids that were given since it was put aside. */
function withLaterIds(work: UnsavedWork, latest: JsonObject, schemas: JsonObject): UnsavedWork {
  const later = unfollowed(latest, [...renamesOf(work.base).keys(), ...renamesOf(work.value).keys()]);
  if (later.length === 0) return work;
  // It holds a few records only, and the settings say how to read them.
  const settings = ['schema_version', 'world'].filter((key) => own(work.base, key) === own(work.value, key));
  const follow = (side: JsonObject): JsonObject => {
    const readable = settings.reduce((game, key) => withKey(game, key, own(latest, key)), side);
    const renamed = later.reduce((game, [, rename]) => withIds(game, schemas, [rename]), readable);
    const log = later.reduce((all, [key, rename]) => withKey(all, key, rename), renameLog(side));
    return settings.reduce((game, key) => withKey(game, key, undefined), withRenameLog(renamed, log));
  };
  return { base: follow(work.base), value: follow(work.value) };
}

/** Whether a row that was worked on is no longer under its key, so that only its likeness can find it. */
function hasLostRow({ base, value }: UnsavedWork, theirs: JsonObject, name: string): boolean {
  const [was, mine, now] = [asObject(own(base, name)), asObject(own(value, name)), asObject(own(theirs, name))];
  return (
    was !== mine && entriesOf(was).some(([key, row]) => own(now, key) === undefined && !equal(row, own(mine, key)))
  );
}

/** The work less the fields that are in a clash, so that one question is not asked twice. */
function withoutClashes({ base, value }: UnsavedWork, clashes: readonly Conflict[]): UnsavedWork {
  const fields = clashes.map(({ path }) => path.slice(0, 3)).filter((path) => getAt(value, path) !== undefined);
  return { base, value: fields.reduce((game, path) => setAt(game, path, getAt(base, path)), value) };
}

/** How a window's edits of the draft meet other hands' work: they follow renames, and rows that have moved. */
export function draftMerging(context: () => ProjectContext): DocumentMerging {
  return {
    merge(base, ours, theirs, keep, { rewritten, clashes } = { rewritten: [], clashes: [] }) {
      const { schemas, tables } = context();
      const work = { base, value: ours };
      const aligned = realign(work, theirs, entriesOf(tables));
      // Rows keep their keys through the draft's own edits, so another window's edit of a row is no twin of it.
      const unsure = entriesOf(tables).filter(([name]) => rewritten.includes(name) || hasLostRow(work, theirs, name));
      const asked = withNearTwinsAsked(withoutClashes(aligned, clashes), theirs, unsure);
      return mergeGames(asked.base, aligned.value, theirs, { keep, schemas });
    },
    pack: (base, value) => withTwinsNoted(packUnsaved(base, value), base, entriesOf(context().tables)),
    follow(work, latest) {
      const { schemas, tables } = context();
      const followed = realignSome(withLaterIds(work, latest, schemas), latest, entriesOf(tables));
      return withExactTwinsAsked(work, followed, latest, entriesOf(tables));
    },
  };
}

/** By collection, the records that have another key: the new one, or none for a row that is gone. */
export type RecordMoves = ReadonlyMap<string, ReadonlyMap<string, string | undefined>>;

/** Rows keep their keys through the draft's own edits, so `tables` is for a change that came from elsewhere. */
export function recordMoves(before: JsonObject, after: JsonObject, tables: ProjectContext['tables']): RecordMoves {
  const moves = new Map<string, Map<string, string | undefined>>();
  for (const [name, { idKind }] of entriesOf(tables)) {
    const was = own(before, name);
    const now = own(after, name);
    const rows = was !== now && isObject(was) && isObject(now) ? movedRows(was, now, idKind) : undefined;
    if (rows?.size) moves.set(name, rows);
  }
  for (const { collection, from, to } of recordsRenamed(before, after))
    moves.set(collection, (moves.get(collection) ?? new Map<string, string | undefined>()).set(from, to));
  return moves;
}

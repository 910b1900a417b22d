import { asObject, equal, type JsonObject } from '../../change/json';
import { type Conflict, type Merged, mergeAt, type Side } from '../../change/merge';
import type { Path } from '../../change/path';
import { isSettingsName, SCHEMAS_KEY } from '../collections';
import { rearrangedQuests } from '../journal';
import { NO_SCHEMAS } from '../project-context';
import { renamesBetween } from '../renames';
import { type Aligning, withOneSetOfIds } from './align-ids';
import { doubtsAboutStages, withOneNumberingOfStages } from './align-journals';

export function isRecord(path: Path): boolean {
  return path.length === 2 && path[0] !== SCHEMAS_KEY && !isSettingsName(String(path[0]));
}

export interface GameMerging {
  /** The side that a conflict keeps: ours, unless told. */
  readonly keep?: ((conflict: Conflict) => Side) | undefined;
  /** The team's, which say where its own fields name a record. */
  readonly schemas?: JsonObject | undefined;
}

/** Whether an id, or the number of a journal entry, means something else in `after`. */
export function hasOtherNames(before: JsonObject, after: JsonObject): boolean {
  return renamesBetween(before, after).length > 0 || rearrangedQuests(before, after).length > 0;
}

/**
 * A three-way merge of game data. Each side's edits follow the other's renames and renumbered journals, and two records
 * that were each given the same id conflict.
 */
export function mergeGames(
  base: JsonObject,
  ours: JsonObject,
  theirs: JsonObject,
  { keep = () => 'ours', schemas = NO_SCHEMAS }: GameMerging = {},
): Merged {
  if (equal(base, theirs, true)) return { value: ours, conflicts: [] };
  if (equal(base, ours, true)) return { value: theirs, conflicts: [] };
  const asked: Conflict[] = [];
  const aligning: Aligning = {
    schemas,
    settle(conflict) {
      asked.push(conflict);
      return keep(conflict);
    },
  };
  const games = withOneSetOfIds([base, ours, theirs], aligning);
  const merged = mergeAt([], withOneNumberingOfStages(games, aligning, keep), { keep, isRecord });
  const value = asObject(merged.value);
  return { value, conflicts: [...asked, ...merged.conflicts, ...doubtsAboutStages(games, value, schemas)] };
}

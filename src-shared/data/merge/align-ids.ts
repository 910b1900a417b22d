import { equal, type JsonObject } from '../../change/json';
import type { Conflict, Side, Sides } from '../../change/merge';
import { getAt, setAt } from '../../change/path';
import { entriesRenamed, hasId, isAmong, recordsRenamed, withIds } from '../carry-renames';
import { entryIdPath, isReplaced, type Rename, renamesBetween, renamesOf, withRenameLog } from '../renames';
import { withDeletionsRenamed } from '../reused-ids';
import { usesOf } from '../uses';
import { mergedLog } from './merge-logs';

export type Games = Sides<JsonObject>;

export interface Aligning {
  readonly schemas: JsonObject;
  settle(conflict: Conflict): Side;
}

/** One thing that either side renamed: its id in each of the three games, and the one that it ends with. */
interface Renamed {
  readonly place: Rename;
  /** Undefined on a side that deleted it and gave its id to another. */
  readonly ids: Sides<string | undefined>;
  readonly id: string;
}

/** The keys under which `side` has recorded the renames of one thing since `base`. */
function keysOfRenames(base: JsonObject, side: JsonObject, { collection, record, from }: Rename): string[] {
  let id = from;
  return [...renamesOf(side)].flatMap(([key, one]) => {
    const isNext = one.collection === collection && one.from === id && !one.record === !record;
    if (!isNext || renamesOf(base).has(key)) return [];
    id = one.to;
    return key;
  });
}

class IdAligner {
  /** The log's entries that lost to the other side's. */
  private readonly overruled = new Set<string>();

  constructor(
    private readonly games: Games,
    private readonly aligning: Aligning,
  ) {}

  /** Where each side gave it an id of its own, one side may simply have gone on from the other's. Else it asks. */
  private chosen(place: Rename, mine: string, yours: string, base: JsonObject): string {
    if (mine === place.from || mine === yours) return yours;
    if (yours === place.from) return mine;
    const [ours = [], theirs = []] = this.games.slice(1).map((side) => keysOfRenames(this.games[0], side, place));
    if (theirs.length > 0 && theirs.every((key) => ours.includes(key))) return mine;
    if (ours.length > 0 && ours.every((key) => theirs.includes(key))) return yours;
    const { collection, record, from } = place;
    const path = record === undefined ? [collection, from, 'id'] : entryIdPath(base, collection, record, from);
    const isOurs = this.aligning.settle({ path, ours: mine, theirs: yours }) === 'ours';
    for (const key of isOurs ? theirs : ours) if (!(isOurs ? ours : theirs).includes(key)) this.overruled.add(key);
    return isOurs ? mine : yours;
  }

  private renamed(mine: readonly Rename[], yours: readonly Rename[], base: JsonObject): Renamed[] {
    const find = (list: readonly Rename[], place: Rename): Rename | undefined =>
      list.find((one) => isAmong(one, place) && one.from === place.from);
    return [...mine, ...yours.filter((one) => !find(mine, one))].map((place) => {
      const [ours, theirs] = [mine, yours].map((list, rank) => {
        const renames = renamesBetween(this.games[0], this.games[rank + 1] ?? {});
        const isGone = place.record === undefined && isReplaced(renames, place.collection, place.from);
        return find(list, place)?.to ?? (isGone ? undefined : place.from);
      });
      const id = this.chosen(place, ours ?? place.from, theirs ?? place.from, base);
      return { place, ids: [place.from, ours, theirs], id };
    });
  }

  /** Whether `game` has edited a record since `base`, or used it in a new place. */
  private isTouched(base: JsonObject, game: JsonObject, collection: string, id: string): boolean {
    const users = (side: JsonObject): number => usesOf(side, this.aligning.schemas, { collection, id }).length;
    return !equal(getAt(game, [collection, id]), getAt(base, [collection, id])) || users(game) > users(base);
  }

  /** Gives each thing its last id in all three games, but for one whose new id another has on the other side. */
  private moved(start: Games, all: readonly Renamed[]): Games {
    let games = start;
    const isTaken = (one: Renamed, side: number, moving: readonly Renamed[]): boolean => {
      const { place, id } = one;
      const isLeaving = (other: Renamed): boolean =>
        isAmong(other.place, place) && other.ids[side] === id && other.id !== id;
      return one.ids[side] !== id && hasId(games[side] ?? {}, place, id) && !moving.some(isLeaving);
    };
    for (const one of all) {
      if (one.place.record !== undefined || !isTaken(one, 0, all)) continue;
      // Its new id was that of a record deleted to make room. One that the other side touched stays there, and conflicts.
      const path = [one.place.collection, one.id];
      const [base, ours, theirs] = games;
      const without = (game: JsonObject, side: number): JsonObject =>
        isTaken(one, side, all) && !this.isTouched(base, game, one.place.collection, one.id)
          ? setAt(game, path, undefined)
          : game;
      games = [without(base, 0), without(ours, 1), without(theirs, 2)];
    }
    let moving = all;
    for (let count = -1; count !== moving.length; ) {
      count = moving.length;
      moving = moving.filter((one, _, list) => !games.some((_game, side) => isTaken(one, side, list)));
    }
    const move = (side: 0 | 1 | 2): JsonObject =>
      withIds(
        games[side],
        this.aligning.schemas,
        moving.flatMap(({ place, ids, id }) => {
          const from = ids[side];
          return from === undefined || from === id ? [] : { ...place, from, to: id };
        }),
      );
    return [move(0), move(1), move(2)];
  }

  /**
   * A record that one side deleted, and whose id it gave to a new one, is not in the base if the other side has edited
   * it or used it since. The two are then two records with one id, and conflict.
   */
  private withoutReplaced(games: Games, renamed: readonly Renamed[]): Games {
    const [start] = this.games;
    const [, ours, theirs] = games;
    let [base] = games;
    for (const [side, other] of [[1, theirs] as const, [2, ours] as const]) {
      const renames = renamesBetween(start, this.games[side]);
      for (const { collection, record, to: id } of renames) {
        const path = [collection, id];
        const isAligned = renamed.some((one) => one.place.collection === collection && one.id === id);
        if (record !== undefined || isAligned || !isReplaced(renames, collection, id)) continue;
        if (this.isTouched(base, other, collection, id) && getAt(base, path) !== undefined)
          base = setAt(base, path, undefined);
      }
    }
    return [base, ours, theirs];
  }

  /** A rename is an edit too, so a record that one side only renamed and the other deleted is asked about. */
  private withDeletionsSettled(games: Games, renamed: readonly Renamed[]): Games {
    const [, ours, theirs] = games;
    let [base] = games;
    for (const { place, ids, id } of renamed) {
      const path = [place.collection, id];
      const [was, mine, yours] = games.map((game) => getAt(game, path));
      const keeper = mine === undefined ? 2 : 1;
      const isDeleted = was !== undefined && (mine === undefined) !== (yours === undefined);
      if (!isDeleted || ids[keeper] === place.from || !equal(was, mine ?? yours)) continue;
      const side = this.aligning.settle({ path, ours: mine, theirs: yours });
      if ((side === 'ours') === (keeper === 1)) base = setAt(base, path, undefined);
    }
    return [base, ours, theirs];
  }

  aligned(): Games {
    const [base, ours, theirs] = this.games;
    const records = this.renamed(recordsRenamed(base, ours), recordsRenamed(base, theirs), base);
    const games = this.withDeletionsSettled(this.withoutReplaced(this.moved(this.games, records), records), records);
    const entries = (side: 1 | 2): Rename[] =>
      entriesRenamed(base, this.games[side]).map((one) => {
        const owner = records.find(({ place, ids }) => place.collection === one.collection && ids[side] === one.record);
        return { ...one, record: owner?.id ?? one.record };
      });
    const [was, mine, yours] = this.moved(games, this.renamed(entries(1), entries(2), games[0]));
    const moves = (side: 1 | 2): Rename[] =>
      records.flatMap(({ place, ids: { [side]: from }, id }) =>
        from === undefined || from === id ? [] : { ...place, from, to: id },
      );
    const joined = mergedLog(this.games, this.overruled, moves(2));
    const log = withDeletionsRenamed(withDeletionsRenamed(joined, ours, moves(1)), theirs, moves(2));
    return [withRenameLog(was, log), withRenameLog(mine, log), withRenameLog(yours, log)];
  }
}

/** The three games with each side's renames made in the others, so that an edit of `rat` lands on what is now `mouse`. */
export function withOneSetOfIds(games: Games, aligning: Aligning): Games {
  const [base, ours, theirs] = games;
  const isRenamed = renamesBetween(base, ours).length + renamesBetween(base, theirs).length > 0;
  return isRenamed ? new IdAligner(games, aligning).aligned() : games;
}

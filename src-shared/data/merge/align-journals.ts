import { asList, asObject, type JsonList, type JsonObject, keysOf, own } from '../../change/json';
import { matchItems, matchSurely } from '../../change/match';
import { type Conflict, mergeAt, type Side } from '../../change/merge';
import { dotted, getAt, setAt } from '../../change/path';
import { isRearranged, journalOf, numbersAfter, renumberStages, stageUses, withHeirs } from '../journal';
import type { Aligning, Games } from './align-ids';

/** The quests of `before` whose entries have other numbers in `after`. */
export function rearrangedQuests(before: JsonObject, after: JsonObject): string[] {
  const was = asObject(before.quests);
  const now = asObject(after.quests);
  if (was === now) return [];
  return keysOf(was).filter((id) => own(now, id) && isRearranged(journalOf(before, id), journalOf(after, id)));
}

function numbersIn(before: JsonList, after: JsonList): number[] {
  return numbersAfter(before, matchItems(before, after));
}

/** Whether a side has a rule on one of the base's entries that the base has not. */
function namesAnew(base: JsonObject, side: JsonObject, schemas: JsonObject, quest: string, index: number): boolean {
  const users = (game: JsonObject, number: number | undefined): string[] =>
    stageUses(game, schemas, quest).flatMap(({ stage, path }) => (stage === number ? dotted(path.slice(0, 2)) : []));
  const known = users(base, index + 1);
  return users(side, numbersIn(journalOf(base, quest), journalOf(side, quest))[index]).some((user) => {
    const at = known.indexOf(user);
    return at < 0 || known.splice(at, 1).length === 0;
  });
}

/** Asks about each entry that one side removed or wrote over while the other wrote a rule on it, and puts it back if that is the answer. */
function withNamedEntries(games: Games, quest: string, remover: 1 | 2, { schemas, settle }: Aligning): JsonObject {
  const [base] = games;
  const other = games[remover === 1 ? 2 : 1];
  const was = journalOf(base, quest);
  const held = numbersIn(was, journalOf(other, quest));
  return was.reduce((game: JsonObject, entry, index) => {
    const journal = journalOf(game, quest);
    const numbers = numbersAfter(was, matchSurely(was, journal));
    if (numbers[index] || !held[index] || !namesAnew(base, other, schemas, quest, index)) return game;
    const path = ['quests', quest, 'stages'];
    const keeper = remover === 1 ? 'theirs' : 'ours';
    const heir = journal[(numbersIn(was, journal)[index] ?? 0) - 1];
    const values = remover === 1 ? { ours: heir, theirs: entry } : { ours: entry, theirs: heir };
    if (settle({ path: [...path, index], ...values }) !== keeper) return game;
    const position = Math.max(0, ...numbers.slice(0, index));
    const shifted = journal.map((_, rank) => (rank < position ? rank + 1 : rank + 2));
    return setAt(renumberStages(game, schemas, quest, shifted), path, journal.toSpliced(position, 0, entry));
  }, games[remover]);
}

function withOneNumbering(start: Games, quest: string, aligning: Aligning, keep: (conflict: Conflict) => Side): Games {
  const [base] = start;
  const ours = withNamedEntries(start, quest, 1, aligning);
  const theirs = withNamedEntries(start, quest, 2, aligning);
  const was = journalOf(base, quest);
  const mine = journalOf(ours, quest);
  const yours = journalOf(theirs, quest);
  const merged = asList(mergeAt(['quests', quest, 'stages'], [was, mine, yours], { keep }).value);
  const sides = [mine, yours].map((list) => ({ origins: matchItems(was, list), numbers: numbersIn(list, merged) }));
  const shared = was.map(
    (_, index) => sides.map(({ origins, numbers }) => numbers[origins.indexOf(index)] ?? 0).find(Boolean) ?? 0,
  );
  const inherited = withHeirs(shared);
  const renumbered = (game: JsonObject, side: number): JsonObject => {
    const { origins = [], numbers = [] } = sides[side] ?? {};
    const own = withHeirs(numbers).map((number, index) => inherited[origins[index] ?? -1] ?? number);
    return renumberStages(game, aligning.schemas, quest, own);
  };
  return [renumberStages(base, aligning.schemas, quest, inherited), renumbered(ours, 0), renumbered(theirs, 1)];
}

/** The three games with every rule numbered for the merged journals, so that a number means one entry in all of them. */
export function withOneNumberingOfStages(games: Games, aligning: Aligning, keep: (conflict: Conflict) => Side): Games {
  const [base, ours, theirs] = games;
  return [...new Set([...rearrangedQuests(base, ours), ...rearrangedQuests(base, theirs)])]
    .filter((quest) => games.every((game) => getAt(game, ['quests', quest]) !== undefined))
    .reduce((sides, quest) => withOneNumbering(sides, quest, aligning, keep), games);
}

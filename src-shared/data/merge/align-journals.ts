import { Batch } from '../../change/batch';
import { asList, asObject, entriesOf, type JsonObject, objectOf, stringifyJson } from '../../change/json';
import { became, lineageOf, traced } from '../../change/lineage';
import { matchItems, matchSurely } from '../../change/match';
import { type Conflict, mergeAt, type Side } from '../../change/merge';
import { dotted, getAt, type Path, setAt } from '../../change/path';
import { phrase } from '../../messages/language';
import {
  countingUses,
  hasMovedEntries,
  journalOf,
  numbersAfter,
  numbersIn,
  rearrangedQuests,
  renumberStages,
  stageUses,
  withHeirs,
} from '../journal';
import type { Aligning, Games } from './align-ids';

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

/**
 * Games share their equal parts, so the base's rule on entry 2 may be the very object of a rule that one side renumbered
 * from 1 to 2. This gives it another lineage in the base and on the other side, or the two would be taken for one.
 */
function withRulesApart(games: Games, quest: string, mover: 1 | 2, schemas: JsonObject): Games {
  const [base, ours, theirs] = games;
  const numbers = numbersIn(journalOf(base, quest), journalOf(games[mover], quest));
  const rulesOf = (game: JsonObject): { path: Path; stage: number; rule: JsonObject }[] =>
    stageUses(game, schemas, quest).map(({ path, stage = 0 }) => ({
      path: path.slice(0, -1),
      stage,
      rule: asObject(getAt(game, path.slice(0, -1))),
    }));
  const copyOf = (rule: JsonObject): JsonObject => objectOf(entriesOf(rule));
  const held = new Set(rulesOf(games[mover]).map(({ rule }) => rule));
  const copies = new Map(
    rulesOf(base)
      .filter(({ stage, rule }) => held.has(rule) && (numbers[stage - 1] ?? stage) !== stage)
      .map(({ rule }) => [traced(rule), copyOf(rule)]),
  );
  if (copies.size === 0) return games;
  const apart = (game: JsonObject): JsonObject => {
    const batch = new Batch(game);
    for (const { path, rule } of rulesOf(game)) {
      const lineage = lineageOf(rule);
      const copy = lineage && copies.get(lineage);
      if (copy) batch.set(path, became(copy, copyOf(rule)));
    }
    return batch.result();
  };
  return mover === 1 ? [apart(base), ours, apart(theirs)] : [apart(base), apart(ours), theirs];
}

function withOneNumbering(games: Games, quest: string, aligning: Aligning, keep: (conflict: Conflict) => Side): Games {
  const start = withRulesApart(withRulesApart(games, quest, 1, aligning.schemas), quest, 2, aligning.schemas);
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

function questsToAlign(games: Games): string[] {
  const [base, ours, theirs] = games;
  return [...new Set([...rearrangedQuests(base, ours), ...rearrangedQuests(base, theirs)])].filter((quest) =>
    games.every((game) => getAt(game, ['quests', quest]) !== undefined),
  );
}

/** The three games with every rule numbered for the merged journals, so that a number means one entry in all of them. */
export function withOneNumberingOfStages(games: Games, aligning: Aligning, keep: (conflict: Conflict) => Side): Games {
  return questsToAlign(games).reduce((sides, quest) => withOneNumbering(sides, quest, aligning, keep), games);
}

const COUNTS_ON_OLD_JOURNAL = phrase(
  'This rule adds to a quest’s stage, or calculates with it, and the other side has changed that journal. Check that it still leads to the right entry.',
  'Cette règle ajoute à l’étape d’une quête, ou calcule avec elle, et l’autre côté a modifié ce journal. Vérifiez qu’elle mène toujours à la bonne entrée.',
);

/** Each rule that cannot be renumbered, with a key that is the same wherever it stands in its record. */
function countingRules(game: JsonObject, schemas: JsonObject, quest: string): { path: Path; key: string }[] {
  return countingUses(game, schemas, quest).map((use) => {
    // In an expression, the rule is the whole of it.
    const path = use.path.slice(0, use.path.indexOf('args', 2));
    return { path, key: `${dotted(path.slice(0, 2))} ${stringifyJson(getAt(game, path) ?? null)}` };
  });
}

/** Asks about each such rule that one side wrote while the other moved the entries, since neither author saw both. */
export function doubtsAboutStages(games: Games, merged: JsonObject, schemas: JsonObject): Conflict[] {
  const [base, ours, theirs] = games;
  return questsToAlign(games).flatMap((quest) => {
    const was = journalOf(base, quest);
    const rules = new Map(games.map((game) => [game, countingRules(game, schemas, quest)]));
    const countIn = (game: JsonObject, wanted: string): number =>
      rules.get(game)?.filter(({ key }) => key === wanted).length ?? 0;
    const isBlind = (writer: JsonObject, mover: JsonObject, key: string): boolean => {
      const [written, moved] = [journalOf(writer, quest), journalOf(mover, quest)];
      // Where both added entries at the end, one side's are pushed down.
      const hasMoved = hasMovedEntries(was, moved) || Math.min(moved.length, written.length) > was.length;
      return hasMoved && countIn(writer, key) > Math.max(countIn(base, key), countIn(mover, key));
    };
    return countingRules(merged, schemas, quest)
      .filter(({ key }) => isBlind(ours, theirs, key) || isBlind(theirs, ours, key))
      .map(({ path }) => ({
        path,
        ours: getAt(merged, path),
        theirs: getAt(merged, path),
        doubt: COUNTS_ON_OLD_JOURNAL,
      }));
  });
}

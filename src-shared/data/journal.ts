import { Batch } from '../change/batch';
import { followPath } from '../change/follow';
import { asList, asObject, type Json, type JsonList, type JsonObject, keysOf, own } from '../change/json';
import { type Matches, matchItems, matchSurely } from '../change/match';
import { groupBy } from '../change/multimap';
import { dotted, getAt, type Path, startsWith } from '../change/path';
import type { Link } from './links';
import { usesOf } from './uses';

export function isJournal(path: Path): boolean {
  return path.length === 3 && path[0] === 'quests' && path[2] === 'stages';
}

export function journalOf(data: JsonObject, quest: string): JsonList {
  return asList(getAt(data, ['quests', quest, 'stages']));
}

/** For each entry of the earlier journal, its number in the later one; 0 where it is gone. */
export function numbersAfter(before: JsonList, matches: Matches): number[] {
  return before.map((_, index) => matches.indexOf(index) + 1);
}

/** Whether an entry may have come, gone or moved, which changes what a stage's number means. */
export function isRearranged(before: JsonList, after: JsonList): boolean {
  return (
    before !== after && (before.length !== after.length || matchSurely(before, after).some((from, to) => from !== to))
  );
}

/** The quests of `before` whose entries have other numbers in `after`. */
export function rearrangedQuests(before: JsonObject, after: JsonObject): string[] {
  const was = asObject(before.quests);
  const now = asObject(after.quests);
  if (was === now) return [];
  return keysOf(was).filter((id) => own(now, id) && isRearranged(journalOf(before, id), journalOf(after, id)));
}

export function numbersIn(before: JsonList, after: JsonList): number[] {
  return numbersAfter(before, matchItems(before, after));
}

function movesNone(numbers: readonly number[]): boolean {
  return numbers.every((number, index) => number === index + 1);
}

/** Whether some entry has another number, or is gone. One that is added at the end moves none. */
export function hasMovedEntries(before: JsonList, after: JsonList): boolean {
  return !movesNone(numbersIn(before, after));
}

export interface StageUse extends Link {
  readonly valuePath: Path;
  /** The number of the entry that the rule names. An effect that adds names one only where its `start` is certain. */
  readonly stage: number | undefined;
  /** For an effect that adds: the stage that the conditions on the way to it ask for. */
  readonly start?: number | undefined;
}

function numberIn(value: Json | undefined): number | undefined {
  return typeof value === 'number' || typeof value === 'boolean' ? Number(value) : undefined;
}

/** The stage that holds whenever play reaches `path`, if the conditions around it say so and no other effect comes between. */
function stageAt(
  data: JsonObject,
  schemas: JsonObject,
  path: Path,
  effect: Link,
  all: readonly Link[],
): number | undefined {
  for (let depth = path.length - 1; depth >= 2; depth--) {
    const holder = path.slice(0, depth);
    if (all.some((other) => other !== effect && other.how === 'write' && startsWith(other.path, holder)))
      return undefined;
    const guard = asList(getAt(data, [...holder, 'conditions']))
      .map(asObject)
      .find(({ address, op }) => address === effect.address?.text && op === '==');
    if (guard) return numberIn(guard.value);
  }
  if (path !== effect.path || path[0] !== 'story_scenes') return undefined;
  const callers = usesOf(data, schemas, { collection: 'story_scenes', id: String(path[1]) });
  const stages = callers
    .filter(({ how }) => how === 'field')
    .map((use) => stageAt(data, schemas, use.path, effect, all));
  return new Set(stages).size === 1 ? stages[0] : undefined;
}

const COMPARISONS: readonly unknown[] = ['==', '!=', '<', '<=', '>', '>='];

/** Where a rule keeps its number. In an expression, that is the other side of a comparison. */
function valuePathOf(data: JsonObject, rule: Path): Path {
  if (getAt(data, [...rule, 'type']) === 'assign') return [...rule, 'to'];
  const { op, args } = asObject(getAt(data, rule.slice(0, -2)));
  const isCompared = rule.at(-2) === 'args' && COMPARISONS.includes(op) && asList(args).length === 2;
  return isCompared ? [...rule.slice(0, -1), 1 - Number(rule.at(-1))] : [...rule, 'value'];
}

/** Every condition and effect on a quest's stage, wherever it stands. */
export function stageUses(data: JsonObject, schemas: JsonObject, quest: string): StageUse[] {
  const links = usesOf(data, schemas, { collection: 'quests', id: quest }).filter(
    ({ address, how }) => address?.form === 'quests.*.stage' && how !== 'text',
  );
  return links.map((link) => {
    const rule = link.path.slice(0, -1);
    const valuePath = valuePathOf(data, rule);
    const value = numberIn(getAt(data, valuePath));
    if (getAt(data, [...rule, 'op']) !== 'add') return { ...link, valuePath, stage: value };
    const start = stageAt(data, schemas, link.path, link, links);
    return { ...link, valuePath, start, stage: start === undefined || value === undefined ? undefined : start + value };
  });
}

/** The rules that count on a quest's stage without naming an entry, as a bare "add 1" does. No renumbering can follow them. */
export function countingUses(data: JsonObject, schemas: JsonObject, quest: string): StageUse[] {
  return stageUses(data, schemas, quest).filter(({ stage }) => stage === undefined);
}

/** Those rules, where the quest's entries have other numbers in `after`. */
export function unrenumberedUses(
  before: JsonObject,
  after: JsonObject,
  schemas: JsonObject,
  quest: string,
): StageUse[] {
  return hasMovedEntries(journalOf(before, quest), journalOf(after, quest)) ? countingUses(after, schemas, quest) : [];
}

/** Points each rule that names entry n at `numbers[n - 1]`. Stage 0, and numbers past the journal, stay. */
export function renumberStages(
  data: JsonObject,
  schemas: JsonObject,
  quest: string,
  numbers: readonly number[],
  uses?: readonly StageUse[],
): JsonObject {
  if (movesNone(numbers)) return data;
  const renumbered = (stage: number): number => numbers[stage - 1] ?? stage;
  const batch = new Batch(data);
  for (const { valuePath, stage, start = 0 } of uses ?? stageUses(data, schemas, quest)) {
    if (stage === undefined) continue;
    const value = renumbered(stage) - renumbered(start);
    if (value !== stage - start) batch.set(valuePath, value);
  }
  return batch.result();
}

/** A rule on an entry that is gone names the one before it, as when an entry is removed in the form. */
export function withHeirs(numbers: readonly number[]): number[] {
  return numbers.map((_, index) => numbers.findLast((number, rank) => rank <= index && number > 0) ?? 0);
}

/**
 * The number that each stage of a quest has in a later game with the same ids. For an entry that was rewritten or
 * removed, the rules that named it say where it went, since the edit renumbered them.
 */
export function stagesAfter(before: JsonObject, after: JsonObject, schemas: JsonObject, quest: string): number[] {
  const was = journalOf(before, quest);
  const now = journalOf(after, quest);
  const sure = numbersAfter(was, matchSurely(was, now));
  if (!sure.includes(0)) return sure;
  const later = new Map(stageUses(after, schemas, quest).map(({ path, stage }) => [dotted(path), stage]));
  const earlier = stageUses(before, schemas, quest);
  const guessed = withHeirs(numbersIn(was, now));
  return sure.map((number, index) => {
    const told = new Set(
      earlier.flatMap(({ path, stage }) => (stage === index + 1 ? (later.get(dotted(path)) ?? []) : [])),
    );
    return number || ((told.size === 1 ? [...told][0] : guessed[index]) ?? 0);
  });
}

/** An entry that is gone gives its rules to a new one that stands in its place. */
function withReplacements(numbers: readonly number[], count: number): number[] {
  let last = 0;
  return numbers.map((number) => {
    const next = number || (last < count && !numbers.includes(last + 1) ? last + 1 : 0);
    last = next || last;
    return next;
  });
}

export interface JournalsFollowed {
  readonly data: JsonObject;
  readonly renumbered: readonly { readonly path: Path; readonly from: number; readonly to: number }[];
  /** The rules that could not follow their entry, or only by a guess. */
  readonly toCheck: readonly Path[];
}

/** Tells the rules of `after` that have, since `published`, been given the very number that their entry has now. */
function numberedAhead(
  [published, before, after]: readonly [JsonObject, JsonObject, JsonObject],
  schemas: JsonObject,
  quest: string,
): (use: StageUse) => boolean {
  const numbersAt = (game: JsonObject): number[] => numbersIn(journalOf(published, quest), journalOf(game, quest));
  const usesByRecord = (game: JsonObject): Map<string, StageUse[]> =>
    groupBy(stageUses(game, schemas, quest), ({ path }) => dotted(path.slice(0, 2)));
  const [numbers, later] = [numbersAt(after), usesByRecord(after)];
  const due = ({ stage }: StageUse): number | undefined => stage && (numbers[stage - 1] ?? stage);
  const inStep = renumberStages(published, schemas, quest, withHeirs(numbersAt(before)));
  const expected = new Set<string>();
  for (const [record, uses] of usesByRecord(published)) {
    const now = later.get(record) ?? [];
    // Shifted numbers make a rule look like its neighbour, so where all of a record's have shifted, they go by rank.
    const haveAllShifted = uses.every((use, rank) => now[rank]?.stage === due(use));
    for (const [rank, use] of uses.entries()) {
      const place = haveAllShifted ? now[rank]?.path : followPath(inStep, after, use.path);
      if (place) expected.add(`${dotted(place)} ${due(use)}`);
    }
  }
  return ({ path, stage }) => expected.has(`${dotted(path)} ${stage}`);
}

/** Finishes an edit that wrote journals whole: each rule follows its entry, unless its author has renumbered it already. */
export function followJournals(
  before: JsonObject,
  after: JsonObject,
  schemas: JsonObject,
  published = before,
): JournalsFollowed {
  const toCheck: Path[] = [];
  const renumbered: JournalsFollowed['renumbered'][number][] = [];
  const data = rearrangedQuests(before, after).reduce((game, quest) => {
    const [was, now] = [journalOf(before, quest), journalOf(after, quest)];
    const numbers = withReplacements(numbersIn(was, now), now.length);
    if (movesNone(numbers)) return game;
    const earlier = new Map(
      stageUses(before, schemas, quest).map(({ path, stage }) => [
        dotted(followPath(before, after, path) ?? []),
        stage,
      ]),
    );
    const isAhead = numberedAhead([published, before, after], schemas, quest);
    const [sure, heirs] = [numbersAfter(was, matchSurely(was, now)), withHeirs(numbers)];
    const moving: StageUse[] = [];
    for (const use of stageUses(game, schemas, quest)) {
      const { path, stage: from } = use;
      if (from !== undefined && earlier.get(dotted(path)) !== from) continue;
      const [rule, to = from] = [path.slice(0, -1), heirs[(from ?? 0) - 1]];
      // At stage 0, a rule would pass the checks and mean "from the start". An emptied journal may be filled again.
      const stays = from === undefined || (to !== from && (to === 0 || isAhead(use)));
      if (stays || sure[from - 1] === 0) toCheck.push(rule);
      if (stays || to === undefined) continue;
      moving.push(use);
      if (to !== from) renumbered.push({ path: rule, from, to });
    }
    return renumberStages(game, schemas, quest, heirs, moving);
  }, after);
  return { data, renumbered, toCheck };
}

import { hashOf } from '../change/hash';
import {
  asList,
  asObject,
  canonical,
  entriesOf,
  equal,
  type Json,
  type JsonObject,
  objectOf,
  own,
} from '../change/json';
import { became } from '../change/lineage';
import { matchItems, matchSurely } from '../change/match';
import { memoize } from '../change/memo';
import { getAt, updateAt } from '../change/path';
import { parseAddress } from '../data/address';
import { readGame } from '../data/game';
import { journalOf } from '../data/journal';
import {
  followAddress,
  followEntry,
  followId,
  type Rename,
  renameStamp,
  renamesOf,
  renamesSince,
  reversed,
} from '../data/renames';
import { scriptNodes } from '../data/steps';
import { translators } from '../messages/language';
import { compile } from '../story/compile';
import { type SavedRun, type Seen, savedRunsOf } from '../story/saved-run';
import { parseAction, spelt } from './actions';
import { type Playthrough, playThrough } from './playthrough';
import { faultOfRun } from './run-check';
import { waitingChoice } from './state';

/** The collection whose id follows each verb. */
export const ACTION_OBJECTS: ReadonlyMap<string, string> = new Map([
  ['enter', 'rooms'],
  ['talk', 'characters'],
  ['use', 'room_elements'],
  ['fight', 'room_elements'],
  ['seat', 'customer_profiles'],
  ['serve', 'customer_profiles'],
  ['dismiss', 'customer_profiles'],
  ['set_aside', 'quests'],
  ['hire', 'employees'],
  ['start', 'story_scenes'],
]);

/** What was played, and what it must end with. */
export type Moves = Pick<SavedRun, 'actions' | 'ends_with'>;

export function withIds<T extends Moves>(run: T, renames: readonly Rename[]): T {
  if (renames.length === 0) return run;
  const action = (text: string): string => {
    const { verb, object, value } = parseAction(text);
    const collection = ACTION_OBJECTS.get(verb);
    const now = collection
      ? followId(renames, collection, object)
      : verb === 'game'
        ? followAddress(renames, object)
        : object;
    return now === object ? text : [verb, now, ...(value === undefined ? [] : [spelt(value)])].join(' ');
  };
  const ends = run.ends_with.map((rule) => ({ ...rule, address: followAddress(renames, rule.address) }));
  return { ...run, actions: run.actions.map(action), ends_with: ends };
}

/** Enough of an option to know it again: its id, its words, and a digest of what it asks for and does. */
function sketchOf(option: Json | undefined): JsonObject {
  const { id, text, conditions, goto, steps } = asObject(option);
  const digests = (goto ?? steps) && { asks: hashOf(canonical(conditions)), does: hashOf(canonical({ goto, steps })) };
  return became(option, objectOf(entriesOf<Json>({ id, text, ...(digests || {}) })));
}

function play(data: JsonObject, actions: readonly string[]): Playthrough {
  return playThrough(compile(readGame(data)), actions);
}

/** The options among which the action of this index is taken. */
function menuAt(data: JsonObject, { rules, moments }: Playthrough, index: number): JsonObject[] | undefined {
  const moment = moments[index];
  const waiting = moment && !moment.runaway ? waitingChoice(rules, moment.state) : undefined;
  return waiting?.options.map((option) => sketchOf(getAt(data, option.at)));
}

function questOfStage(address: string): string | undefined {
  const parsed = parseAddress(address);
  return parsed?.form === 'quests.*.stage' ? parsed.id : undefined;
}

/** The renames of `data` that its ids must not follow again: its stamp, and those that `published` lacks. */
function renamesSeen(data: JsonObject, published: JsonObject): Record<string, Rename> {
  const stamp = renameStamp(data) ?? [];
  return objectOf([...renamesOf(data)].filter(([key]) => stamp.includes(key) || !renamesOf(published).has(key)));
}

/** What the ids and numbers of a run mean in the game that it was played on. */
export function seenIn(data: JsonObject, { actions, ends_with }: Moves, published: JsonObject = {}): Seen {
  const picks = [...actions.keys()].filter((index) =>
    ['choose', 'roll'].includes(parseAction(actions[index] ?? '').verb),
  );
  const played = picks.length > 0 ? play(data, actions) : undefined;
  const menus = picks.flatMap((index) => {
    const menu = played && menuAt(data, played, index);
    return menu ? [[String(index), menu] as const] : [];
  });
  const journals = ends_with.flatMap(({ address }, index) => {
    const quest = questOfStage(address);
    return quest === undefined ? [] : [[String(index), journalOf(data, quest).map(sketchOf)] as const];
  });
  return { renames: renamesSeen(data, published), menus: objectOf(menus), journals: objectOf(journals) };
}

function renamesAfter({ renames = {} }: Seen, data: JsonObject): Rename[] {
  const undone = entriesOf(renames).flatMap(([key, rename]) => (renamesOf(data).has(key) ? [] : reversed(rename)));
  return [...undone.reverse(), ...renamesSince(data, Object.keys(renames))];
}

function withEntryIds(entries: readonly JsonObject[], quest: string, renames: readonly Rename[]): JsonObject[] {
  return entries.map((entry) =>
    typeof entry.id === 'string' ? { ...entry, id: followEntry(renames, quest, entry.id) } : entry,
  );
}

export interface Followed<T> {
  readonly run: T;
  /** False where an option or a journal entry was not found, or not reached. */
  readonly isWhole: boolean;
}

/**
 * A run in the ids and numbers of `data`. What is gone gets a number that nothing has, so that the run breaks there and
 * does not take a neighbour.
 */
export function followRun<T extends Moves>(start: T, seen: Seen, data: JsonObject): Followed<T> {
  const renames = renamesAfter(seen, data);
  const run = withIds(start, renames);
  const actions = [...run.actions];
  let isWhole = true;
  let played: Playthrough | undefined;
  for (const [index, text] of run.actions.entries()) {
    const was = own(seen.menus, String(index));
    const { verb, object } = parseAction(text);
    if (!was?.[Number(object)]) continue;
    played ??= play(data, actions);
    const now = menuAt(data, played, index);
    // Nobody chose the outcome of a roll, so the one in its place will do.
    const rank = now && (verb === 'roll' ? matchItems : matchSurely)(was, now).indexOf(Number(object));
    if (now && rank !== Number(object)) {
      actions[index] = `${verb} ${rank === -1 ? now.length : rank}`;
      played = undefined;
    }
    isWhole = rank !== undefined && rank >= 0;
    if (!isWhole) break;
  }
  const ends = run.ends_with.map((rule, index) => {
    const was = own(seen.journals, String(index));
    const quest = questOfStage(rule.address);
    if (quest === undefined || !was?.[Number(rule.value) - 1]) return rule;
    const now = journalOf(data, quest).map(sketchOf);
    const number =
      matchSurely(
        withEntryIds(was, questOfStage(start.ends_with[index]?.address ?? '') ?? quest, renames),
        now,
      ).indexOf(Number(rule.value) - 1) + 1;
    isWhole &&= number > 0;
    return number === Number(rule.value) ? rule : { ...rule, value: number || now.length + 1 };
  });
  return { run: { ...run, actions, ends_with: ends }, isWhole };
}

function works(data: JsonObject, run: Moves): boolean {
  const game = readGame(data);
  return faultOfRun({ game, rules: compile(game), t: translators.en }, run) === undefined;
}

/** The options of a game that have no id, by their sketch. Null where several read the same. */
const optionsBySketch = memoize((scenes: JsonObject) => {
  const options = new Map<string, JsonObject | null>();
  for (const [, scene] of entriesOf(scenes))
    for (const { kind, value } of scriptNodes(asObject(scene).steps, [])) {
      const key = kind === 'option' && value.id === undefined ? canonical(sketchOf(value)) : undefined;
      if (key !== undefined) options.set(key, options.has(key) ? null : value);
    }
  return options;
});

/** A stored sketch that is that of one published option is that option, whatever the draft has made of it since. */
function withPublishedOptions(seen: Seen, master: JsonObject): Seen {
  const known = (sketch: JsonObject): JsonObject => {
    const option = sketch.id === undefined && optionsBySketch(asObject(master.story_scenes)).get(canonical(sketch));
    return option ? sketchOf(option) : sketch;
  };
  return { ...seen, menus: objectOf(entriesOf(seen.menus).map(([index, menu]) => [index, menu.map(known)] as const)) };
}

/** A stored run, with what it saw. One that does not say was played on the master, if perhaps on another branch's. */
function withSeen(
  { on_draft: isOnDraft, seen, ...run }: SavedRun,
  master: JsonObject,
  draft: JsonObject,
): [SavedRun, Seen] {
  if (seen?.menus) return [run, withPublishedOptions(seen, master)];
  // Release 0.1 kept nothing of the draft that a run was saved on, and did not always mark it.
  if (isOnDraft || (!seen && master !== draft && !works(master, run) && works(draft, run)))
    return [run, seenIn(draft, run)];
  const caughtUp = withIds(run, renamesAfter(seen ?? {}, master));
  const onMaster = equal(caughtUp, run) || works(master, caughtUp) || !works(master, run) ? caughtUp : run;
  return [onMaster, seenIn(master, onMaster, master)];
}

/** The plan's runs as `draft` plays them, which is how they are once it is published over `master`. */
export function runsFollowing(plan: JsonObject, master: JsonObject, draft: JsonObject): [string, SavedRun][] {
  return savedRunsOf(plan).map(([id, stored]) => [id, followRun(...withSeen(stored, master, draft), draft).run]);
}

/** A run that the master plays as it is written needs no more than the master's stamp. */
function asPublished(run: SavedRun, master: JsonObject): SavedRun {
  const renames = renamesSeen(master, master);
  return Object.keys(renames).length > 0 ? { ...run, seen: { renames } } : run;
}

/**
 * The plan once `published` has replaced `master`, and `draft` is what is left. It is the very same value where no run
 * changes. A run that cannot follow keeps what it saw, and so works again if its option comes back.
 */
export function withRunsFollowing(
  plan: JsonObject,
  master: JsonObject,
  published: JsonObject,
  draft = published,
): JsonObject {
  return savedRunsOf(plan).reduce((result, [id, saved]) => {
    const [start, seen] = withSeen(saved, master, draft);
    const followed = followRun(start, seen, published);
    const waits =
      draft !== published && !works(published, followed.run) && works(draft, followRun(start, seen, draft).run);
    const run = followed.isWhole && !waits ? asPublished(followed.run, published) : { ...start, seen };
    return updateAt(result, ['runs', id], (value) => {
      const stored = asObject(value);
      // Fields that were added by hand to a run or to a condition are kept.
      const ends = asList(stored.ends_with).map((rule, index) => ({ ...asObject(rule), ...run.ends_with[index] }));
      const next = { ...stored, actions: run.actions, ends_with: ends, seen: run.seen, on_draft: waits || undefined };
      return equal(next, stored) ? value : next;
    });
  }, plan);
}

/** A run played on the draft, as it is stored: said as the master would play it, or with what it saw where only the draft can. */
export function runToStore(run: SavedRun, master: JsonObject, draft: JsonObject): SavedRun {
  const seen = seenIn(draft, run, master);
  const published = followRun(run, seen, master).run;
  const comesBack = works(master, published) && equal(followRun(published, seenIn(master, published), draft).run, run);
  return comesBack ? asPublished(published, master) : { ...run, on_draft: true, seen };
}

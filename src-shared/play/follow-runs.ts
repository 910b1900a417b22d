import { asList, asObject, canonical, entriesOf, equal, isObject, type Json, type JsonObject } from '../change/json';
import { matchItems } from '../change/match';
import { byName } from '../change/memo';
import { getAt, updateAt } from '../change/path';
import { parseAddress, reachedAddress, withRecordId } from '../data/address';
import { readGame } from '../data/game';
import { renamesIn } from '../data/renames';
import type { Condition } from '../data/schema/rules';
import { translators } from '../messages/language';
import { compile } from '../story/compile';
import type { OptionRule, Rules, State } from '../story/rules';
import { type SavedRun, savedRunsOf } from '../story/saved-run';
import { findAction, parseAction } from './actions';
import { lastMoment, momentOf, playThrough } from './playthrough';
import { faultOfRun } from './run-check';
import { waitingChoice } from './state';

/** The collection whose id follows each verb. */
const OBJECTS = new Map([
  ['enter', 'rooms'],
  ['talk', 'characters'],
  ['use', 'room_elements'],
  ['fight', 'room_elements'],
  ['seat', 'customer_profiles'],
  ['serve', 'customer_profiles'],
  ['dismiss', 'customer_profiles'],
  ['set_aside', 'quests'],
  ['hire', 'employees'],
]);

/** Pairs each of `from` that is still free with a free one of `to` that shares a key with it. */
function pairByKeys<T>(
  pairs: Map<T, T>,
  from: readonly T[],
  to: readonly T[],
  keysFor: (item: T, side: 'from' | 'to') => readonly string[],
): void {
  const taken = new Set(pairs.values());
  const waiting = new Map<string, T[]>();
  for (const item of to)
    for (const key of keysFor(item, 'to')) if (!waiting.get(key)?.push(item)) waiting.set(key, [item]);
  for (const item of from.filter((each) => !pairs.has(each))) {
    for (const key of keysFor(item, 'from')) {
      const match = waiting.get(key)?.find((candidate) => !taken.has(candidate));
      if (match === undefined) continue;
      pairs.set(item, match);
      taken.add(match);
      break;
    }
  }
}

/** The words of a text, in each of its languages. */
function wordingsOf(text: Json | undefined): string[] {
  const all = isObject(text) ? entriesOf(text).map(([, words]) => words) : [text];
  return all.filter((words): words is string => typeof words === 'string' && words !== '');
}

/** For each item of a list of options or journal entries, its index in the later list, unless it is gone. */
function movesOf(before: readonly Json[], after: readonly Json[]): ReadonlyMap<number, number> {
  const [pairs, lists] = [new Map<number, number>(), { from: before, to: after }];
  const keys: ((item: Json | undefined) => string[])[] = [
    (item) => wordingsOf(asObject(item).id),
    (item) => [canonical(item)],
    (item) => wordingsOf(asObject(item).text),
  ];
  for (const keysFor of keys)
    pairByKeys(pairs, [...before.keys()], [...after.keys()], (index, side) => keysFor(lists[side][index]));
  const taken = new Set(pairs.values());
  const [left, arrived] = [
    [...before.keys()].filter((i) => !pairs.has(i)),
    [...after.keys()].filter((i) => !taken.has(i)),
  ];
  // An unmatched item counts as reworded if it resembles a new one, or if as many were added as were removed.
  const bare = (list: readonly Json[], i: number): Json => ({ ...asObject(list[i]), id: undefined });
  matchItems(
    left.map((i) => bare(before, i)),
    arrived.map((i) => bare(after, i)),
  ).forEach((match, index) => {
    const [from, to] = [left[match], arrived[index]];
    if (from !== undefined && to !== undefined) pairs.set(from, to);
  });
  return pairs;
}

/** A run being played on one game. Its state is undefined once an action was not possible. */
class Player {
  private state: State | undefined;

  constructor(private readonly rules: Rules) {
    this.state = lastMoment(playThrough(rules, [])).state;
  }

  get options(): readonly OptionRule[] | undefined {
    return this.state && waitingChoice(this.rules, this.state)?.options;
  }

  play(text: string): void {
    const { rules, state } = this;
    const action = state && findAction(rules, state, text);
    const moment = state && action && momentOf(rules, state, action);
    this.state = moment && !moment.runaway ? moment.state : undefined;
  }
}

/** Rewrites the runs of one game with the ids, option numbers and journal numbers of another. */
class RunTranslator {
  private readonly renames = byName((collection) => renamesIn(this.before, this.after, collection));

  constructor(
    private readonly before: JsonObject,
    private readonly after: JsonObject,
  ) {}

  private id(collection: string, id: string): string {
    return this.renames(collection).get(id) ?? id;
  }

  private rule<Value>(text: string, value: Value): { address: string; value: Value | number } {
    const address = parseAddress(text);
    if (!address?.collection) return { address: text, value };
    const id = this.id(address.collection, address.id);
    const renamed = { address: withRecordId(address, id), value };
    if (address.form !== 'quests.*.stage' && address.entry === undefined) return renamed;
    const [was, now] = [
      getAt(this.before, ['quests', address.id, 'stages']),
      getAt(this.after, ['quests', id, 'stages']),
    ];
    const moves = movesOf(asList(was), asList(now));
    if (address.entry === undefined) {
      const moved = moves.get(Number(value) - 1);
      return moved === undefined || moved + 1 === Number(value) ? renamed : { ...renamed, value: moved + 1 };
    }
    const moved = moves.get(asList(was).findIndex((stage) => asObject(stage).id === address.entry));
    const entry = asObject(asList(now)[moved ?? -1]).id;
    return typeof entry === 'string' ? { address: reachedAddress(id, entry), value } : renamed;
  }

  private stored(data: JsonObject, options: readonly OptionRule[]): Json[] {
    return options.map((option) => getAt(data, option.at) ?? null);
  }

  /** The choice of the later game that these options belong to: of those that share one, the one waiting, else one of its scene. */
  private laterChoice(options: readonly OptionRule[], waiting: readonly OptionRule[] | undefined): Json[] | undefined {
    const keysOf = (items: readonly Json[]): string[] =>
      items.flatMap((item) => [canonical(item), ...wordingsOf(asObject(item).id), ...wordingsOf(asObject(item).text)]);
    const known = new Set(keysOf(this.stored(this.before, options)));
    const sceneId = this.id('story_scenes', String(options[0]?.at[1]));
    const steps = compile(readGame(this.after)).scenes.find(({ id }) => id === sceneId)?.steps ?? [];
    const inScene = steps.flatMap((step) => (step.kind === 'choice' || step.kind === 'random' ? [step.options] : []));
    return (waiting ? [waiting, ...inScene] : inScene)
      .map((candidate) => this.stored(this.after, candidate))
      .find((items) => keysOf(items).some((key) => known.has(key)));
  }

  private action(text: string, was: Player, now: Player): string {
    const { verb, object, value } = parseAction(text);
    const [collection, { options }] = [OBJECTS.get(verb), was];
    if (collection) return this.id(collection, object) === object ? text : `${verb} ${this.id(collection, object)}`;
    if (verb === 'game' && value !== undefined) {
      const rule = this.rule(object, value);
      return rule.address === object && rule.value === value ? text : `game ${rule.address} ${rule.value}`;
    }
    const later =
      options?.[Number(object)] && ['choose', 'roll'].includes(verb) && this.laterChoice(options, now.options);
    if (!options || !later) return text;
    // An option that is gone gets a number that none has, so that the run breaks there and does not take its neighbour.
    return `${verb} ${movesOf(this.stored(this.before, options), later).get(Number(object)) ?? later.length}`;
  }

  translate(run: SavedRun): SavedRun {
    const [was, now] = [new Player(compile(readGame(this.before))), new Player(compile(readGame(this.after)))];
    const actions = run.actions.map((text) => {
      const translated = this.action(text, was, now);
      was.play(text);
      now.play(translated);
      return translated;
    });
    const ends = run.ends_with.map((rule): Condition => ({ ...rule, ...this.rule(rule.address, rule.value) }));
    return { ...run, actions, ends_with: ends };
  }
}

function works(data: JsonObject, run: SavedRun): boolean {
  const game = readGame(data);
  return faultOfRun({ game, rules: compile(game), t: translators.en }, run) === undefined;
}

/** The plan's runs as they are once `draft` is published over `master`. They are stored as the master would play them. */
export function runsFollowing(plan: JsonObject, master: JsonObject, draft: JsonObject): [string, SavedRun][] {
  const translator = new RunTranslator(master, draft);
  return savedRunsOf(plan).map(([id, { on_draft: isOnDraft, ...run }]) => {
    if (isOnDraft || master === draft) return [id, run];
    const followed = translator.translate(run);
    // Release 0.1 did not mark the runs that were saved on a draft.
    const isDrafts = !equal(followed, run) && !works(master, run) && works(draft, run);
    return [id, isDrafts ? run : followed];
  });
}

/** The plan after that publishing. It is the very same value where no run changes. */
export function withRunsFollowing(plan: JsonObject, master: JsonObject, draft: JsonObject): JsonObject {
  return runsFollowing(plan, master, draft).reduce(
    (result, [id, run]) =>
      updateAt(result, ['runs', id], (value) => {
        const stored = asObject(value);
        // Fields that were added by hand to a run or to a condition are kept.
        const ends = asList(stored.ends_with).map((rule, index) => ({ ...asObject(rule), ...run.ends_with[index] }));
        const followed = { ...stored, actions: run.actions, ends_with: ends, on_draft: undefined };
        return equal(followed, stored) ? value : followed;
      }),
    plan,
  );
}

/** A run played on the draft, as it is stored: said as the master would play it, or marked where only the draft can. */
export function runToStore(run: SavedRun, master: JsonObject, draft: JsonObject): SavedRun {
  const published = new RunTranslator(draft, master).translate(run);
  const comesBack = works(master, published) && equal(new RunTranslator(master, draft).translate(published), run);
  return comesBack ? published : { ...run, on_draft: true };
}

import { entriesOf, type Json, type JsonObject, objectOf, own } from '../../change/json';
import { append } from '../../change/multimap';
import { getAt, type Path, setAt } from '../../change/path';
import type { Game } from '../../data/game';
import { parseRecordRef } from '../../data/names';
import { eventId } from '../../story/events';
import { hasStory } from '../graph/story';
import { storyIndex } from '../graph/story-index';
import type { Entry, EventKind, Reference } from '../plan';
import { type Plan, readPlan } from '../read-plan';
import { addIntrigue, type EditContext, withFields, withStory } from './edits';
import { entriesOfIdea, entriesOfSet } from './invented';
import { pinKeys, pinnedEvent, withoutIdlePins } from './pins';
import { fits, type Match, matchesFor, partFingerprint } from './references';

interface Use {
  readonly at: Path;
  readonly ref: Reference;
  readonly entry?: Entry;
  readonly kind?: EventKind;
}

/** A reference that no longer fits the game, with every place of the plan that holds it. */
export interface Mismatch {
  readonly key: string;
  readonly ref: Reference;
  /** Its record is still there, but the line, wave or stage is not what it was. */
  readonly hasChanged: boolean;
  readonly uses: readonly Use[];
  readonly notes: readonly string[];
  readonly matches: readonly Match[];
}

export function usesOf(plan: Plan): Use[] {
  const entries = [
    ...[...plan.ideas].flatMap(([key, idea]) => entriesOfIdea(key, idea)),
    ...[...plan.reward_sets.keys()].flatMap((key) => entriesOfSet(plan, key)),
  ];
  return [
    ...[...plan.events].map(([key, { ref, kind }]) => ({ at: ['events', key, 'ref'], ref, kind })),
    ...[...plan.stories].flatMap(([key, { about }]) => (about ? [{ at: ['stories', key, 'about'], ref: about }] : [])),
    ...[...plan.incarnations].flatMap(([key, sides]) =>
      (['character', 'record'] as const).map((side) => ({ at: ['incarnations', key, side], ref: sides[side] })),
    ),
    ...entries.flatMap(({ at, entry }) => (entry.ref ? [{ at: [...at, 'ref'], ref: entry.ref, entry }] : [])),
  ];
}

export function mismatchesOf(game: Game, plan: Plan, language: string): Mismatch[] {
  const groups = new Map<string, Use[]>();
  for (const use of usesOf(plan)) {
    const { ref, kind } = use;
    if (kind ? pinnedEvent(game, { kind, ref }) : fits(game, ref)) continue;
    const key = [ref.collection, ref.id, ref.index, partFingerprint(ref)].join(':');
    append(groups, key, use);
  }
  return [...groups].flatMap(([key, uses]) => {
    const ref = uses[0]?.ref;
    if (!ref) return [];
    const hasCards = ({ ref: to }: Match): boolean =>
      uses.every(({ kind }) => !kind || !!storyIndex(game).event(eventId(kind, to.id, to.index)));
    return {
      key,
      ref,
      hasChanged: getAt(game.data, [ref.collection, ref.id]) !== undefined,
      uses,
      notes: uses.flatMap(({ at, kind }) => (kind && plan.events.get(String(at[1]))?.note) || []),
      matches: matchesFor(game, language, ref).filter(hasCards),
    };
  });
}

/** Makes all that pointed at one pin point at another, and joins their notes. */
function mergePin(data: JsonObject, from: string, into: string): JsonObject {
  const plan = readPlan(data);
  const [old, kept] = [plan.events.get(from), plan.events.get(into)];
  let result = withFields(setAt(data, ['events', from], undefined), ['events', into], {
    note: [old?.note, kept?.note].filter(Boolean).join('\n\n'),
    color: kept?.color ?? old?.color,
    checked_in_play: kept?.checked_in_play ?? old?.checked_in_play,
  });
  for (const [key, link] of plan.links) {
    for (const end of ['from', 'to'] as const)
      if (link[end] === from) result = setAt(result, ['links', key, end], into);
  }
  for (const [key, { realised_by }] of plan.ideas) {
    if (realised_by?.includes(from))
      result = setAt(
        result,
        ['ideas', key, 'realised_by'],
        [...new Set(realised_by.map((pin) => (pin === from ? into : pin)))],
      );
  }
  for (const [key, { placements }] of plan.stories) {
    const placement = own(placements, into) ?? own(placements, from);
    result = setAt(
      setAt(result, ['stories', key, 'placements', from], undefined),
      ['stories', key, 'placements', into],
      placement,
    );
  }
  return result;
}

/** Moves the ideas, links and positions of one story into another. */
function mergeStory(data: JsonObject, from: string, into: string): JsonObject {
  const plan = readPlan(data);
  let result = setAt(data, ['stories', from], undefined);
  for (const table of ['ideas', 'links', 'sendings'] as const) {
    for (const [key, { story }] of plan[table]) if (story === from) result = setAt(result, [table, key, 'story'], into);
  }
  for (const [key, placement] of entriesOf(plan.stories.get(from)?.placements))
    result = setAt(result, ['stories', into, 'placements', key], placement);
  return withFields(result, ['stories', into], {
    summary: [from, into].flatMap((key) => plan.stories.get(key)?.summary || []).join('\n\n'),
  });
}

/** A rule on a stage takes the number of the entry that it now points at. */
export function withReference(data: JsonObject, { at, entry }: Use, to: Reference): JsonObject {
  const after = setAt(data, at, objectOf(entriesOf<Json>(to)));
  const namesStage = entry?.rule?.form === 'quests.*.stage' && to.index !== undefined;
  return namesStage ? setAt(after, [...at.slice(0, -1), 'rule', 'value'], (to.index ?? 0) + 1) : after;
}

/** The author's answer: it now means this. */
export function repoint(data: JsonObject, game: Game, { uses }: Mismatch, to: Reference): JsonObject {
  return uses.reduce((before, use) => {
    const { at, kind } = use;
    const plan = readPlan(before);
    const key = String(at[1]);
    const twinPin = kind && pinKeys(game, plan).get(eventId(kind, to.id, to.index));
    if (twinPin && twinPin !== key) return mergePin(before, key, twinPin);
    const twinStory =
      at[0] === 'stories' &&
      [...plan.stories].find(([, { about }]) => about?.collection === to.collection && about.id === to.id);
    if (twinStory) return mergeStory(before, key, twinStory[0]);
    return withReference(before, use, to);
  }, data);
}

/** Gives the key of the story that takes what was written about a pin, made if need be. */
type Home = (data: JsonObject, writtenOn: string | undefined) => [JsonObject, string];

/** A vanished event becomes an idea under the same key, so that its note, links and position stay. */
function pinToIdea(data: JsonObject, key: string, ownStory: Home): JsonObject {
  const plan = readPlan(data);
  const { ref, note, color, written_on } = plan.events.get(key) ?? {};
  const links = [...plan.links].filter(([, { from, to }]) => from === key || to === key);
  const placedIn = [...plan.stories].filter(([, { placements }]) => own(placements, key)).map(([story]) => story);
  let result = setAt(data, ['events', key], undefined);
  for (const [other, { realised_by, status }] of plan.ideas) {
    if (!realised_by?.includes(key)) continue;
    const left = realised_by.filter((pin) => pin !== key);
    result = withFields(result, ['ideas', other], {
      realised_by: left,
      status: left.length === 0 && status === 'in_game' ? 'ready' : status,
    });
  }
  for (const story of placedIn) result = setAt(result, ['stories', story, 'placements', key], undefined);
  const homes = [...new Set([...links.map(([, { story }]) => story), ...(note ? placedIn : [])])];
  if (homes.length === 0 && note) {
    const [started, story] = ownStory(result, written_on);
    result = started;
    homes.push(story);
  }
  homes.forEach((story, i) => {
    const idea = i === 0 ? key : `${key}${i}`;
    result = withFields(result, ['ideas', idea], {
      story,
      rank: 0,
      title: ref?.was ?? ref?.id ?? '',
      notes: note,
      color,
    });
    result = setAt(result, ['stories', story, 'placements', idea], own(plan.stories.get(story)?.placements, key));
    for (const [id, link] of links) {
      if (link.story === story) result = setAt(result, ['links', id, link.from === key ? 'from' : 'to'], idea);
    }
  });
  return result;
}

/** The author's answer: it is gone from the game. What was written about it stays, as free writing. */
export function detach(data: JsonObject, { uses, ref }: Mismatch, editing: EditContext): JsonObject {
  // A note stays on the board where it was written. One that does not say which gets an intrigue of its own.
  const ownStory: Home = (plan, writtenOn) => {
    const { stories } = readPlan(plan);
    const subject = parseRecordRef(writtenOn ?? '');
    if (subject && (hasStory(editing.game, subject) || stories.has(subject.id)))
      return withStory(plan, { ...editing, subject });
    const story = editing.newKey();
    return [addIntrigue(plan, story, ref.was ?? ref.id, editing.language), story];
  };
  const result = uses.reduce((before, { at, entry }) => {
    const holder = at.slice(0, -1);
    if (entry)
      return withFields(before, holder, {
        ref: undefined,
        create: ref.collection,
        rule: ref.index === undefined ? entry.rule : undefined,
      });
    if (at[0] === 'events') return pinToIdea(before, String(at[1]), ownStory);
    if (at[0] === 'stories') return withFields(before, holder, { about: undefined, title: ref.was ?? ref.id });
    return setAt(before, holder, undefined);
  }, data);
  return withoutIdlePins(result);
}

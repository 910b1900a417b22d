import { byName, memoize } from '../../change/memo';
import { reach } from '../../change/multimap';
import { addressOf, isPossession, parseAddress, questOf, reachedAddress } from '../../data/address';
import type { RecordRef } from '../../data/names';
import { readsOf, type StoryEvent } from './event';
import { followed, linesPicked, needsOf } from './needs';
import { inFileOrder, type StoryIndex } from './story-index';

export interface Found {
  readonly events: readonly StoryEvent[];
  /** The quest whose stages order the board. */
  readonly quest: string | undefined;
  /** The other quests at which the search stopped, and those that share a value with this one. */
  readonly linkedQuests: readonly string[];
}

/** An enemy found in more places than this is met anywhere: its rooms are not part of the story. */
const MOST_PLACES = 4;

function writesOf(event: StoryEvent): string[] {
  return event.changes.map(({ effect }) => effect.address);
}

function questsIn(addresses: readonly string[]): string[] {
  return [...new Set(addresses.flatMap((address) => questOf(address) ?? []))];
}

export function questsMoved(event: StoryEvent): string[] {
  return questsIn(writesOf(event));
}

function questsTouched(index: StoryIndex, event: StoryEvent): string[] {
  const reads = needsOf(index, event).flatMap(({ comparisons }) => comparisons.map(({ address }) => address));
  return questsIn([...writesOf(event), ...reads, ...readsOf(event)]);
}

/** A board's search skips the dimension, and coins and goods that the game sets: they would link every event. */
export function isFollowed({ rules }: StoryIndex, text: string): boolean {
  const slot = rules.slots[rules.slotOf.get(text) ?? -1];
  return slot?.kind === 'value' ? !(slot.setByGame && isPossession(slot.address)) : text !== 'player.dimension';
}

/** A value that this many quests use, such as a reputation, is a link between them and part of none. */
const SHARED_FROM = 3;

const questsUsing = memoize((index: StoryIndex) =>
  byName((address) => {
    const events = [...index.readers.get(address), ...index.writers.get(address)];
    return [...new Set(events.flatMap((event) => questsOf(index, event)))];
  }),
);

/** The quests that an event moves, or else those that it looks at. */
function questsOf(index: StoryIndex, event: StoryEvent): string[] {
  const moved = questsMoved(event);
  return moved.length > 0 ? moved : questsTouched(index, event);
}

export function isShared(index: StoryIndex, address: string): boolean {
  return questOf(address) === undefined && questsUsing(index)(address).length >= SHARED_FROM;
}

function spread(
  index: StoryIndex,
  seeds: readonly StoryEvent[],
  quest: string | undefined,
  always: ReadonlySet<StoryEvent>,
): StoryEvent[] {
  const isMap = index.game.format.world === 'map';
  const seen = { readers: new Set<string>(), writers: new Set<string>() };
  const visit = (side: 'readers' | 'writers', address: string): readonly StoryEvent[] => {
    if (seen[side].has(address) || !isFollowed(index, address) || (questOf(address) ?? quest) !== quest) return [];
    seen[side].add(address);
    if (isShared(index, address) || (isMap && parseAddress(address)?.form === 'rooms.*.current')) return [];
    return index[side].get(address);
  };
  const belongsElsewhere = (event: StoryEvent): boolean => {
    const quests = questsOf(index, event);
    return quests.length > 0 && !quests.includes(quest ?? '');
  };
  const found = reach(seeds, (event) => {
    if (!always.has(event) && belongsElsewhere(event)) return [];
    const isMetAnywhere = event.kind === 'defeated' && event.follows.length > MOST_PLACES;
    return [
      ...readsOf(event).flatMap((address) => visit('writers', address)),
      ...writesOf(event).flatMap((address) => visit('readers', address)),
      // On a map, walking into a room that asks nothing is no part of a story.
      ...(isMetAnywhere ? [] : followed(index, event)).filter(
        ({ kind, own, follows }) => !isMap || kind !== 'enter' || own.length + follows.length > 0,
      ),
      ...linesPicked(index, event),
    ];
  });
  return inFileOrder(found);
}

function mostTouched(index: StoryIndex, events: readonly StoryEvent[]): string | undefined {
  const counts = new Map<string, number>();
  for (const quest of events.flatMap((event) => questsTouched(index, event)))
    counts.set(quest, (counts.get(quest) ?? 0) + 1);
  return [...counts].filter(([quest]) => index.game.quests.has(quest)).sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** A quest's state, its stage, and each of its journal entries that can be reached. */
export function questAddresses({ game }: StoryIndex, quest: string): string[] {
  const entries = (game.quests.get(quest)?.stages ?? []).flatMap(({ id }) =>
    id === undefined ? [] : reachedAddress(quest, id),
  );
  return [addressOf('quests.*.state', quest), addressOf('quests.*.stage', quest), ...entries];
}

/** The events that make up the story of a quest or of a character. */
export function findStory(index: StoryIndex, { collection, id }: RecordRef): Found {
  const isQuest = collection === 'quests';
  const addresses = isQuest ? questAddresses(index, id) : [addressOf('characters.*.times_talked', id)];
  const touching = addresses.flatMap((address) => [...index.writers.get(address), ...index.readers.get(address)]);
  const seeds = isQuest ? touching : [...touching, ...index.withCharacter.get(id)];
  const always = new Set(isQuest ? [] : seeds);
  const quest = isQuest
    ? id
    : (mostTouched(index, [...always]) ?? mostTouched(index, spread(index, seeds, undefined, always)));
  const found = spread(index, seeds, quest, always);
  const talk = isQuest ? questAddresses(index, id).flatMap((address) => index.mentions.get(address)) : [];
  const events = [...new Set([...found, ...talk])];
  const shared = found
    .filter((event) => questsOf(index, event).every((other) => other === quest))
    .flatMap((event) => [...readsOf(event), ...writesOf(event)])
    .filter((address) => isFollowed(index, address) && isShared(index, address));
  const touched = new Set([
    ...found.flatMap((event) => questsTouched(index, event)),
    ...shared.flatMap(questsUsing(index)),
  ]);
  return {
    events,
    quest,
    linkedQuests: [...touched].filter((other) => other !== quest && index.game.quests.has(other)),
  };
}

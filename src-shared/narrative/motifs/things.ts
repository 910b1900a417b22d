import { asObject, canonical, equal, type Json, type JsonObject, objectOf } from '../../change/json';
import { parseAddress, rangeOf, reachedAddress } from '../../data/address';
import { type CollectionName, isCollectionName } from '../../data/collections';
import { conform } from '../../data/conform';
import { BASE_SCHEMA } from '../../data/format';
import { nameOf, parseRecordRef, type RecordRef } from '../../data/names';
import { room as roomSchema } from '../../data/schema/dungeon';
import type { Condition, Effect } from '../../data/schema/rules';
import { placementOf } from '../../story/placement';
import type { Entry } from '../plan';
import { nameKey, recordNamed } from '../writing/catalogue';
import { asCondition, asEffect, type EntryField, meaningOf, ruleOf } from '../writing/entries';
import { withoutMarkers } from '../writing/markers';
import { createNamed, type IdeaContext, is, isInDungeon, remark, type StoryContext, sets } from './context';
import { ENTRY_KIND } from './follow-sending';
import { has, inRole } from './records';

export const DEFAULT_CHANCE = 0.5;

const STARTING_FIELDS: Partial<Record<CollectionName, JsonObject>> = { weapons: { damage_types: ['direct'] } };

export function inventionRole(collection: string, name: string): string {
  return `invented ${collection} ${nameKey(name)}`;
}

function inventMapRoom(context: IdeaContext, name: string, role: string): string {
  const id = createNamed(context, 'rooms', name, {}, role);
  context.neighbours.set(id, lastRoom(context));
  return id;
}

function lastRoom({ rooms, game }: IdeaContext): string {
  return rooms.at(-1) ?? game.start ?? '';
}

export function invent(context: IdeaContext, collection: CollectionName, name: string): string {
  return context.set.shared(inventionRole(collection, name), (role) => {
    if (collection === 'dimensions') {
      const orders = [...context.game.dimensions.values()].map(({ order }) => order);
      const added = context.set.records.filter((record) => record.collection === collection).length;
      return createNamed(context, collection, name, { order: Math.max(0, ...orders) + added + 1 }, role);
    }
    if (collection !== 'rooms') return createNamed(context, collection, name, STARTING_FIELDS[collection], role);
    if (!isInDungeon(context)) return inventMapRoom(context, name, role);
    // In every dimension: a room of one dimension is lost for good once the player moves on.
    const replaces = { level: 1, chance: DEFAULT_CHANCE };
    const conditions = context.history.filter((known) => context.after.includes(known));
    const id = createNamed(context, collection, name, { replaces, conditions }, role);
    context.scaffolding.add(`rooms:${id}`);
    return id;
  });
}

/** A room or a customer made for one idea must be there for every other that needs it. */
export function share(context: IdeaContext, collection: CollectionName, id: string): void {
  if (!context.scaffolding.has(`${collection}:${id}`)) return;
  const conditions = context.set.list(collection, id, 'conditions');
  const isLock = (condition: Json): boolean => context.locks.has(canonical(condition));
  context.set.update(collection, id, {
    conditions: conditions.filter((one) => isLock(one) || context.history.some((known) => equal(known, one))),
  });
}

/** The name to invent an entry under, if it is new, or names what an earlier sending of this story invented. */
export function inventionOf(
  context: StoryContext,
  field: EntryField,
  entry: Entry,
): { collection: CollectionName; name: string } | undefined {
  const meaning = meaningOf(context.present, field, entry);
  if (!('collection' in meaning) || !isCollectionName(meaning.collection)) return undefined;
  const name = meaning.is === 'in_game' ? context.inventedAs(meaning) : withoutMarkers(entry.text);
  return name === undefined ? undefined : { collection: meaning.collection, name };
}

/** Lets the player hold that many of an invented item. */
function makeRoomFor({ set }: StoryContext, item: string, count: number): void {
  if (count > Number(set.get('key_items', item)?.max ?? 1)) set.update('key_items', item, { max: count });
}

/** The maximum of an invented item that a repeatable moment gives by the handful. */
const PLENTY = 99;

/** What the story gives of a thing in all, with this effect. */
function totalGiven({ given, idea }: IdeaContext, { address, value }: Effect, entry: Entry): number {
  const total = (given.get(address) ?? 0) + Math.max(0, Number(value));
  const repeats = idea.motif?.kind === 'repeatable' && entry.rule !== undefined && Number(value) > 0;
  given.set(address, repeats ? Math.max(total, PLENTY) : total);
  return given.get(address) ?? total;
}

/** The record that an entry names, created if it was invented. */
export function thingOf(context: IdeaContext, field: EntryField, entry: Entry | undefined): RecordRef | undefined {
  if (!entry) return undefined;
  const [meaning, invention] = [meaningOf(context.present, field, entry), inventionOf(context, field, entry)];
  if (!invention) return meaning.is === 'in_game' ? meaning : undefined;
  const { collection, name } = invention;
  const id = invent(context, collection, name);
  share(context, collection, id);
  if (collection === 'key_items') makeRoomFor(context, id, Number(entry.rule?.value ?? 1));
  return { collection, id };
}

export function nameIn(context: StoryContext, { collection, id }: RecordRef): string {
  return nameOf({ [collection]: { [id]: context.set.get(collection, id) } }, collection, id, context.say.language);
}

/** The character behind a name: itself, the one that the record says it is, or one of the same name. */
export function characterOf(context: IdeaContext, entry: Entry): string | undefined {
  const thing = thingOf(context, 'who', entry);
  if (!thing || thing.collection === 'characters') return thing?.id;
  const declared = context.set.get(thing.collection, thing.id)?.character;
  if (typeof declared === 'string') return declared;
  const confirmed = [...context.plan.incarnations.values()].find(
    ({ record, confirmed }) => confirmed && record.collection === thing.collection && record.id === thing.id,
  );
  const name = nameIn(context, thing);
  return (
    confirmed?.character.id ??
    recordNamed(context.game, name, ['characters'])?.id ??
    invent(context, 'characters', name)
  );
}

export function speakerOf(context: IdeaContext): string | undefined {
  return (context.idea.who ?? []).map((entry) => characterOf(context, entry))[0];
}

export function roomOf(context: IdeaContext): string | undefined {
  if (context.game.format.world === 'open') return undefined;
  const entry = context.idea.where?.find(({ place }) => place === undefined);
  const room = thingOf(context, 'where', entry)?.id;
  if (room !== undefined) context.rooms.push(room);
  return room;
}

export function conditionOf(context: IdeaContext, entry: Entry): Condition | undefined {
  const rule = ruleOf(context.present, 'when', entry);
  return rule && asCondition(rule, thingOf(context, 'when', entry));
}

/** Locks a record behind a new fact, and returns the effect that unlocks it. */
export function unlock(context: IdeaContext, thing: { collection: CollectionName; id: string }): Effect {
  const fact = context.set.shared(`unlock ${inRole(thing.collection, thing.id)}`, (role) => {
    const name = nameIn(context, thing);
    const id = createNamed(context, 'facts', context.say(`${name} is unlocked`, `Accès à ${name}`), {}, role);
    context.locks.add(canonical(is('fact.*', id)));
    if (context.game[thing.collection].has(thing.id)) {
      remark(
        context,
        'assumed',
        `“${name}” is in the game already: it will now wait for this.`,
        `« ${name} » est déjà dans le jeu : il faudra désormais en passer par là.`,
      );
    }
    context.set.insert(thing.collection, thing.id, 'conditions', [is('fact.*', id)]);
    return id;
  });
  return sets('fact.*', fact);
}

function effectsOfEntry(context: IdeaContext, field: EntryField, entry: Entry): Effect[] {
  if (entry.reward_set) {
    const rewards = context.plan.reward_sets.get(entry.reward_set)?.rewards ?? [];
    return rewards.flatMap((inner) => (inner.reward_set ? [] : effectsOfEntry(context, 'rewards', inner)));
  }
  const thing = thingOf(context, field, entry);
  const locked = (['recipes', 'employees', 'rooms'] as const).find((collection) => collection === thing?.collection);
  if (thing && locked && !entry.rule) return [unlock(context, { collection: locked, id: thing.id })];
  const rule = ruleOf(context.present, field, entry);
  const effect = rule && asEffect(rule, thing);
  const address = effect && parseAddress(effect.address);
  if (effect && address?.access === 'writable') {
    const { max } = rangeOf(context.game, address);
    const total = effect.op === 'add' ? totalGiven(context, effect, entry) : Number(effect.value);
    if (thing?.collection === 'key_items' && !has(context.game.data, thing)) makeRoomFor(context, thing.id, total);
    if (thing && has(context.game.data, thing) && total > max) {
      remark(
        context,
        'question',
        `The player can hold ${max} of “${entry.text}” at most.`,
        `Le joueur ne peut avoir que ${max} « ${entry.text} » au plus.`,
      );
    }
    return [effect];
  }
  remark(
    context,
    'engine',
    `No effect can give or write “${entry.text}”.`,
    `Aucun effet ne peut donner ni écrire « ${entry.text} ».`,
  );
  return [];
}

/** Adds an entry to the quest's journal, and gives the effect that shows it. */
function journalEntry(context: IdeaContext, words: string): Effect {
  const [{ set }, quest, text] = [context, context.quest(), context.text(words)];
  const entries = set.list('quests', quest, 'stages');
  if (context.game.format.version === BASE_SCHEMA) {
    set.insert('quests', quest, 'stages', [{ text }]);
    context.places.set(set.idea, { ...context.places.get(set.idea), entry: entries.length });
    return sets('quests.*.stage', quest, entries.length + 1);
  }
  const ids = entries.flatMap((entry) => asObject(entry).id ?? []);
  const id = set.idFor(
    `${set.idea} entry`,
    ENTRY_KIND,
    context.title,
    objectOf(ids.map((known) => [String(known), {}])),
  );
  set.insert('quests', quest, 'stages', [{ id, text }]);
  return { address: reachedAddress(quest, id), op: 'set', value: true };
}

/** All that an idea changes: its lists, the journal, and the quest's outcome. */
export function effectsOf(context: IdeaContext): Effect[] {
  const { changes = [], rewards = [], journal } = context.idea;
  const effects = [
    ...changes.flatMap((entry) => effectsOfEntry(context, 'changes', entry)),
    ...rewards.flatMap((entry) => effectsOfEntry(context, 'rewards', entry)),
  ];
  if (context.outcome)
    effects.push(sets('quests.*.state', context.quest(), { starts: 1, succeeds: 2, fails: 3 }[context.outcome]));
  if (journal?.trim()) effects.push(journalEntry(context, journal.trim()));
  return effects;
}

/** The element through which a character stands in a room, added if there is none that is sure to be there. */
export function standIn(context: IdeaContext, character: string, room: string): string {
  const { set } = context;
  const isHim = (id: string): boolean => {
    const { character: who, required_item, vanish_conditions } = set.get('room_elements', id) ?? {};
    return (
      who === character && !required_item && (vanish_conditions === undefined || !context.game.room_elements.has(id))
    );
  };
  const known = set.list('rooms', room, 'elements').map(String).find(isHim);
  if (known) return known;
  const name = `${nameIn(context, { collection: 'characters', id: character })} (${nameIn(context, { collection: 'rooms', id: room })})`;
  const element = createNamed(
    context,
    'room_elements',
    name,
    { character },
    `stands ${inRole('characters', character)} ${inRole('rooms', room)}`,
  );
  set.insert('rooms', room, 'elements', [element]);
  return element;
}

/** Places a character somewhere reachable, when its idea names no room. */
export function placeSomewhere(context: IdeaContext, character: string): void {
  // In an open world, the game lets the player talk to anyone.
  if (context.game.format.world === 'open') return;
  if (isInDungeon(context)) seat(context, character);
  else if (![...context.game.room_elements.values()].some((element) => element.character === character)) {
    const { set } = context;
    const stem = `stands ${inRole('characters', character)} `;
    if ([...set.roles.keys()].some((role) => role.startsWith(stem))) return;
    // They stay where an earlier sending put them, whatever places have been inserted before.
    const earlier = [...set.earlier.keys()].find((role) => role.startsWith(stem));
    const room = parseRecordRef(earlier?.slice(stem.length + 1, -1) ?? '')?.id;
    standIn(context, character, room !== undefined && set.get('rooms', room) ? room : lastRoom(context));
  }
}

function seat(context: IdeaContext, character: string): void {
  const customers = [...context.game.customer_profiles.values()];
  if (customers.some((customer) => customer.character === character && (customer.conditions?.length ?? 0) === 0))
    return;
  const id = context.set.shared(`customer ${inRole('characters', character)}`, (role) => {
    const conditions = context.history.filter((known) => context.after.includes(known));
    return createNamed(
      context,
      'customer_profiles',
      nameIn(context, { collection: 'characters', id: character }),
      {
        character,
        conditions,
      },
      role,
    );
  });
  context.scaffolding.add(`customer_profiles:${id}`);
  share(context, 'customer_profiles', id);
}

export function levelOf(context: IdeaContext, room: string): JsonObject {
  const { dimension, level } = placementOf(conform(roomSchema, context.set.get('rooms', room)).value ?? {});
  return { dimension, level };
}

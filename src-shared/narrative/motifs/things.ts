import { canonical, equal, type Json, type JsonObject } from '../../change/json';
import { parseAddress } from '../../data/address';
import type { CollectionName } from '../../data/collections';
import { conform } from '../../data/conform';
import { nameOf } from '../../data/names';
import { room as roomSchema } from '../../data/schema/dungeon';
import type { Condition, Effect } from '../../data/schema/rules';
import { placementOf } from '../../story/placement';
import type { Entry } from '../plan';
import { type Named, nameKey, recordNamed } from '../writing/catalogue';
import { asCondition, asEffect, meaningOf, ruleOf, type Slot } from '../writing/entries';
import { withoutMarkers } from '../writing/markers';
import { createNamed, is, type Job, once, remark, sets } from './job';

export const DEFAULT_CHANCE = 0.5;

const STARTING_FIELDS: Partial<Record<CollectionName, JsonObject>> = { weapons: { damage_types: ['direct'] } };

function invent(job: Job, collection: CollectionName, name: string): string {
  return once(job, `${collection}:${nameKey(name)}`, () => {
    if (collection === 'dimensions') {
      const orders = [...job.game.dimensions.values()].map(({ order }) => order);
      const added = job.set.records.filter((record) => record.collection === collection).length;
      return createNamed(job, collection, name, { order: Math.max(0, ...orders) + added + 1 });
    }
    if (collection !== 'rooms') return createNamed(job, collection, name, STARTING_FIELDS[collection]);
    // In every dimension: a room of one dimension is lost for good once the player moves on.
    const replaces = { level: 1, chance: DEFAULT_CHANCE };
    const id = createNamed(job, collection, name, {
      replaces,
      conditions: job.history.filter((known) => job.after.includes(known)),
    });
    job.scaffolding.add(`rooms:${id}`);
    return id;
  });
}

/** A room or a customer made for one idea must be there for every other that needs it. */
export function share(job: Job, collection: CollectionName, id: string): void {
  if (!job.scaffolding.has(`${collection}:${id}`)) return;
  const conditions = job.set.list(collection, id, 'conditions');
  const isLock = (condition: Json): boolean => job.made.has(`lock:${canonical(condition)}`);
  job.set.update(collection, id, {
    conditions: conditions.filter((one) => isLock(one) || job.history.some((known) => equal(known, one))),
  });
}

/** The record that an entry names, created if it was invented. */
export function thingOf(job: Job, slot: Slot, entry: Entry | undefined): Named | undefined {
  const meaning = entry && meaningOf(job.game, slot, entry);
  if (meaning?.is === 'in_game') return meaning;
  if (!entry || meaning?.is !== 'to_create') return undefined;
  const id = invent(job, meaning.collection, withoutMarkers(entry.text));
  share(job, meaning.collection, id);
  return { collection: meaning.collection, id };
}

export function nameIn(job: Job, { collection, id }: Named): string {
  return nameOf({ [collection]: { [id]: job.set.get(collection, id) } }, collection, id, job.say.language);
}

/** The character behind a name: itself, the one that the record says it is, or one of the same name. */
export function characterOf(job: Job, entry: Entry): string | undefined {
  const thing = thingOf(job, 'who', entry);
  if (!thing || thing.collection === 'characters') return thing?.id;
  const declared = job.set.get(thing.collection, thing.id)?.character;
  if (typeof declared === 'string') return declared;
  const confirmed = [...job.plan.incarnations.values()].find(
    ({ record, confirmed }) => confirmed && record.collection === thing.collection && record.id === thing.id,
  );
  const name = nameIn(job, thing);
  return confirmed?.character.id ?? recordNamed(job.game, name, ['characters'])?.id ?? invent(job, 'characters', name);
}

export function speakerOf(job: Job): string | undefined {
  return (job.idea.who ?? []).map((entry) => characterOf(job, entry))[0];
}

export function roomOf(job: Job): string | undefined {
  return thingOf(
    job,
    'where',
    job.idea.where?.find(({ place }) => place === undefined),
  )?.id;
}

export function conditionOf(job: Job, entry: Entry): Condition | undefined {
  const rule = ruleOf(job.game, 'when', entry);
  return rule && asCondition(rule, thingOf(job, 'when', entry)?.id ?? '');
}

/** Makes a record wait for a new fact, and gives the effect that lifts the wait. */
export function unlock(job: Job, thing: Named): Effect {
  const fact = once(job, `unlock:${thing.collection}:${thing.id}`, () => {
    const name = nameIn(job, thing);
    const id = createNamed(job, 'facts', job.say(`${name} is unlocked`, `Accès à ${name}`));
    job.made.set(`lock:${canonical(is('fact.*', id))}`, id);
    if (job.game[thing.collection].has(thing.id)) {
      remark(
        job,
        'assumed',
        `“${name}” is in the game already: it will now wait for this.`,
        `« ${name} » est déjà dans le jeu : il faudra désormais en passer par là.`,
      );
    }
    job.set.insert(thing.collection, thing.id, 'conditions', [is('fact.*', id)]);
    return id;
  });
  return sets('fact.*', fact);
}

function effectsOfEntry(job: Job, slot: Slot, entry: Entry): Effect[] {
  if (entry.reward_set) {
    const rewards = job.plan.reward_sets.get(entry.reward_set)?.rewards ?? [];
    return rewards.flatMap((inner) => (inner.reward_set ? [] : effectsOfEntry(job, 'rewards', inner)));
  }
  const thing = thingOf(job, slot, entry);
  if (thing && ['recipes', 'employees', 'rooms'].includes(thing.collection) && !entry.rule) return [unlock(job, thing)];
  const rule = ruleOf(job.game, slot, entry);
  const effect = rule && asEffect(rule, thing?.id ?? '');
  if (effect && parseAddress(effect.address)?.access === 'writable') return [effect];
  remark(
    job,
    'engine',
    `No effect can give or write “${entry.text}”.`,
    `Aucun effet ne peut donner ni écrire « ${entry.text} ».`,
  );
  return [];
}

/** All that an idea changes: its lists, the journal, and the quest's outcome. */
export function effectsOf(job: Job): Effect[] {
  const { changes = [], rewards = [], journal } = job.idea;
  const effects = [
    ...changes.flatMap((entry) => effectsOfEntry(job, 'changes', entry)),
    ...rewards.flatMap((entry) => effectsOfEntry(job, 'rewards', entry)),
  ];
  if (job.outcome) effects.push(sets('quests.*.state', job.quest(), { starts: 1, succeeds: 2, fails: 3 }[job.outcome]));
  if (journal?.trim()) {
    job.set.insert('quests', job.quest(), 'stages', [{ text: job.text(journal.trim()) }]);
    effects.push(sets('quests.*.stage', job.quest(), job.set.list('quests', job.quest(), 'stages').length));
  }
  return effects;
}

/** The element through which a character stands in a room, added if there is none that is sure to be there. */
export function standIn(job: Job, character: string, room: string): string {
  const { set } = job;
  const isHim = (id: string): boolean => {
    const { character: who, required_item, vanish_conditions } = set.get('room_elements', id) ?? {};
    return who === character && !required_item && (vanish_conditions === undefined || !job.game.room_elements.has(id));
  };
  const known = set.list('rooms', room, 'elements').map(String).find(isHim);
  if (known) return known;
  const name = `${nameIn(job, { collection: 'characters', id: character })} (${nameIn(job, { collection: 'rooms', id: room })})`;
  const element = createNamed(job, 'room_elements', name, { character });
  set.insert('rooms', room, 'elements', [element]);
  return element;
}

/** Sees to it that a character can come to the restaurant by then. */
export function seat(job: Job, character: string): void {
  const customers = [...job.game.customer_profiles.values()];
  if (customers.some((customer) => customer.character === character && (customer.conditions?.length ?? 0) === 0))
    return;
  const id = once(job, `customer:${character}`, () => {
    const conditions = job.history.filter((known) => job.after.includes(known));
    return createNamed(job, 'customer_profiles', nameIn(job, { collection: 'characters', id: character }), {
      character,
      conditions,
    });
  });
  job.scaffolding.add(`customer_profiles:${id}`);
  share(job, 'customer_profiles', id);
}

export function levelOf(job: Job, room: string): JsonObject {
  const { dimension, level } = placementOf(conform(roomSchema, job.set.get('rooms', room)).value ?? {});
  return { dimension, level };
}

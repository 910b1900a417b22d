import { addressOf, isRecordForm, parseAddress, type RecordForm } from '../../data/address';
import { type CollectionName, isCollectionName } from '../../data/collections';
import type { Game } from '../../data/game';
import { nameOf } from '../../data/names';
import type { Condition, Effect } from '../../data/schema/rules';
import { conditionSentence, effectSentence, quoted } from '../../data/sentences';
import { type Phrase, phrase, type Translate } from '../../project/language';
import type { Entry, ListName } from '../plan';
import type { Plan } from '../read-plan';
import { nameKey, recordNamed } from './catalogue';
import { withoutMarkers } from './markers';
import { fits, referenceTo } from './references';

/** A list of an idea, or the one thing that a motif asks for. */
export type Slot = ListName | 'dish' | 'enemy' | 'dimension';
export type Rule = NonNullable<Entry['rule']>;
export type Place = NonNullable<Entry['place']>;

/** What each slot can name. An invented name belongs in the first, unless the author says otherwise. */
export const SLOT_COLLECTIONS: Readonly<Record<Slot, readonly [CollectionName, ...CollectionName[]]>> = {
  who: ['characters', 'customer_profiles', 'enemies', 'employees'],
  where: ['rooms'],
  when: [
    'facts',
    'key_items',
    'weapons',
    'quests',
    'ingredients',
    'characters',
    'enemies',
    'customer_profiles',
    'employees',
    'rooms',
    'story_triggers',
  ],
  changes: ['facts', 'key_items', 'weapons', 'quests', 'ingredients'],
  rewards: ['key_items', 'weapons', 'ingredients', 'recipes', 'employees', 'rooms', 'rewards'],
  dish: ['recipes'],
  enemy: ['enemies'],
  dimension: ['dimensions'],
};

export const PLACES: ReadonlyMap<Place, Phrase> = new Map([
  ['restaurant', phrase('In the restaurant', 'Au restaurant')],
  ['dungeon', phrase('In the dungeon', 'Au donjon')],
  ['anywhere', phrase('Anywhere', 'Partout')],
]);

export type Meaning =
  | { readonly is: 'in_game'; readonly collection: CollectionName; readonly id: string }
  | { readonly is: 'to_create'; readonly collection: CollectionName }
  | { readonly is: 'place' | 'coins' | 'reward_set' | 'vanished' };

export function meaningOf(game: Game, slot: Slot, entry: Entry): Meaning {
  const { ref, create } = entry;
  if (entry.place) return { is: 'place' };
  if (entry.reward_set) return { is: 'reward_set' };
  if (entry.rule?.form === 'player.coins') return { is: 'coins' };
  if (ref)
    return fits(game, ref) && isCollectionName(ref.collection)
      ? { is: 'in_game', collection: ref.collection, id: ref.id }
      : { is: 'vanished' };
  const kind = create !== undefined && isCollectionName(create) ? create : undefined;
  const named = recordNamed(game, entry.text, kind ? [kind] : SLOT_COLLECTIONS[slot]);
  return named ? { is: 'in_game', ...named } : { is: 'to_create', collection: kind ?? SLOT_COLLECTIONS[slot][0] };
}

const VALUES: Partial<Record<CollectionName, RecordForm>> = {
  facts: 'fact.*',
  key_items: 'key_items.*.owned',
  weapons: 'weapons.*.owned',
  ingredients: 'ingredients.*.owned',
  characters: 'characters.*.times_talked',
  enemies: 'enemies.*.times_killed',
  customer_profiles: 'customer_profiles.*.times_served',
  employees: 'employees.*.hired',
  rooms: 'rooms.*.cleared',
  story_triggers: 'story_triggers.*.times_fired',
};

/** What an entry can say of its record, the usual thing first. None where it is only named, or unlocked. */
export function rulesFor(game: Game, slot: Slot, meaning: Meaning): Rule[] {
  if (!('collection' in meaning) || (slot !== 'when' && slot !== 'changes' && slot !== 'rewards')) return [];
  const { collection } = meaning;
  const id = meaning.is === 'in_game' ? meaning.id : '';
  if (collection === 'quests') {
    const stages = (game.quests.get(id)?.stages ?? []).map(
      (_, i): Rule => ({ form: 'quests.*.stage', op: slot === 'when' ? '>=' : 'set', value: i + 1 }),
    );
    const states = slot === 'when' ? [1, 2, 3, 0] : [1, 2, 3];
    return [
      ...states.map((value): Rule => ({ form: 'quests.*.state', op: slot === 'when' ? '==' : 'set', value })),
      ...stages,
    ];
  }
  const form = VALUES[collection];
  if (!form) return [];
  const isFlag =
    ['weapons', 'employees', 'rooms'].includes(collection) ||
    (collection === 'facts' && game.facts.get(id)?.type !== 'int');
  if (slot === 'when') {
    return isFlag
      ? [true, false].map((value) => ({ form, op: '==', value }))
      : [
          { form, op: '>=', value: 1 },
          { form, op: '==', value: 0 },
        ];
  }
  if (collection === 'employees' || parseAddress(addressOf(form, 'x'))?.access !== 'writable') return [];
  return isFlag
    ? [true, false].map((value) => ({ form, op: 'set', value }))
    : [1, -1].map((value) => ({ form, op: 'add', value }));
}

export function ruleOf(game: Game, slot: Slot, entry: Entry): Rule | undefined {
  return entry.rule ?? rulesFor(game, slot, meaningOf(game, slot, entry))[0];
}

export function asCondition({ form, op, value }: Rule, id: string): Condition | undefined {
  return isRecordForm(form) && op !== 'set' && op !== 'add' ? { address: addressOf(form, id), op, value } : undefined;
}

export function asEffect({ form, op, value }: Rule, id: string): Effect | undefined {
  return isRecordForm(form) && (op === 'set' || op === 'add') ? { address: addressOf(form, id), op, value } : undefined;
}

export function recordEntry(game: Game, language: string, collection: string, id: string): Entry {
  return { text: nameOf(game.data, collection, id, language), ref: referenceTo(game, language, collection, id) };
}

/** A rule about a journal stage points at that entry of the journal, so that a reordering is noticed. */
export function withRule(game: Game, language: string, entry: Entry, rule: Rule): Entry {
  const stage = rule.form === 'quests.*.stage' && Number(rule.value) > 0 ? Number(rule.value) - 1 : undefined;
  return {
    ...entry,
    rule,
    ...(entry.ref && { ref: referenceTo(game, language, entry.ref.collection, entry.ref.id, stage) }),
  };
}

export function coinsEntry(slot: Slot, text: string, value: number): Entry {
  return { text, rule: { form: 'player.coins', op: slot === 'when' ? '>=' : 'add', value } };
}

/** Reads what the author typed. `invented` is the collection of each name already made up, by its `nameKey`. */
export function entryFromText(
  game: Game,
  language: string,
  slot: Slot,
  typed: string,
  invented: ReadonlyMap<string, CollectionName>,
): Entry {
  const text = typed.trim();
  const key = nameKey(text);
  const collections = SLOT_COLLECTIONS[slot];
  const named = recordNamed(game, text, collections);
  if (named) return { text, ref: referenceTo(game, language, named.collection, named.id) };
  if (slot === 'where') {
    const bare = key.replace(/^(in |at |au |le |dans le )?(the )?/, '');
    const place = [...PLACES].find(([, { en, fr }]) =>
      [en, fr].some((words) => nameKey(words).split(' ').at(-1) === bare),
    );
    if (place) return { text, place: place[0] };
  }
  const coins = /^([-+]?\d{1,9}) ?(coins?|pieces?)$/.exec(key);
  if (coins && ['when', 'changes', 'rewards'].includes(slot)) return coinsEntry(slot, text, Number(coins[1]));
  const alternative = slot === 'when' ? /^(?:or|ou)\s+(.+)/i.exec(text)?.[1] : undefined;
  if (alternative) return { ...entryFromText(game, language, slot, alternative, invented), or: true };
  const known = invented.get(key);
  return { text, create: known && collections.includes(known) ? known : collections[0] };
}

/** An entry as people read it, with the present name of its record. */
export function entryLabel(game: Game, plan: Plan, slot: Slot, entry: Entry, t: Translate): string {
  const meaning = meaningOf(game, slot, entry);
  if (entry.place) return t(PLACES.get(entry.place) ?? phrase('', ''));
  if (entry.reward_set) return plan.reward_sets.get(entry.reward_set)?.name ?? entry.text;
  if (meaning.is === 'vanished') return entry.text;
  const marks =
    entry.text
      .match(/!!|%%/g)
      ?.map((marker) => ` ${marker}`)
      .join('') ?? '';
  const name =
    meaning.is === 'in_game'
      ? nameOf(game.data, meaning.collection, meaning.id, t.language)
      : withoutMarkers(entry.text);
  const rule = ruleOf(game, slot, entry);
  const isPlainFact = rule?.form === 'fact.*' && rule.value === true;
  if (!rule || isPlainFact)
    return (
      (slot === 'rewards' && !rule ? t(`Unlocks ${quoted(name, t)}`, `Débloque ${quoted(name, t)}`) : name) + marks
    );
  // A sentence shows the id of a record that has no name: a stand-in id lets it speak of what is not created yet.
  const id = meaning.is === 'in_game' ? meaning.id : '\uFFFC';
  const [condition, effect] = [asCondition(rule, id), asEffect(rule, id)];
  const sentence = condition ? conditionSentence(game, condition, t) : effect ? effectSentence(game, effect, t) : name;
  return sentence.replace('\uFFFC', () => name) + marks;
}

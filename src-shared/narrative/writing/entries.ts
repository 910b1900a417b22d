import { own } from '../../change/json';
import {
  ADDRESS_FORMS,
  type AddressForm,
  addressOf,
  isRecordForm,
  ownedAddress,
  type RecordForm,
} from '../../data/address';
import { COLLECTIONS, type CollectionName, isCollectionName } from '../../data/collections';
import { isAvailable } from '../../data/format';
import type { Game } from '../../data/game';
import { nameOf, type RecordRef } from '../../data/names';
import type { Condition, Effect } from '../../data/schema/rules';
import { conditionSentence, effectSentence, quoted } from '../../data/sentences';
import { type Phrase, phrase, type Translate } from '../../messages/language';
import type { Entry, ListName } from '../plan';
import type { Plan } from '../read-plan';
import { nameKey, recordNamed } from './catalogue';
import { withoutMarkers } from './markers';
import { fits, referenceTo } from './references';

/** A list of an idea, or the one thing that a motif asks for. */
export type EntryField = ListName | 'dish' | 'enemy' | 'dimension';
export type Rule = NonNullable<Entry['rule']>;
export type Place = NonNullable<Entry['place']>;

/** What each field can name. An invented name belongs in the first, unless the author says otherwise. */
const SLOT_COLLECTIONS: Readonly<Record<EntryField, readonly [CollectionName, ...CollectionName[]]>> = {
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

/** What a field can name in this game: its own collections of things, and nothing of another kind of world. */
export function collectionsFor({ format }: Game, field: EntryField): string[] {
  const known = SLOT_COLLECTIONS[field].filter((name) => isAvailable(COLLECTIONS[name], format));
  return known.includes('key_items') ? [...known, ...format.inventory] : known;
}

export function idsIn(game: Game, collection: string): string[] {
  return [...((isCollectionName(collection) ? game[collection] : game.inventory.get(collection))?.keys() ?? [])];
}

export function inventable(game: Game, field: EntryField): CollectionName[] {
  return collectionsFor(game, field).filter(isCollectionName);
}

/** What one record of a collection is called. */
export function kindName(collection: string, t: Translate): string {
  return isCollectionName(collection) ? t(COLLECTIONS[collection].one) : collection;
}

/** The places other than rooms, which a map does not have. */
export function placesIn({ format }: Game): [Place, Phrase][] {
  return format.world === 'dungeon' ? [...PLACES] : [];
}

const PLACES: ReadonlyMap<Place, Phrase> = new Map([
  ['restaurant', phrase('In the restaurant', 'Au restaurant')],
  ['dungeon', phrase('In the dungeon', 'Au donjon')],
  ['anywhere', phrase('Anywhere', 'Partout')],
]);

export type Meaning =
  | { readonly is: 'in_game'; readonly collection: string; readonly id: string }
  | { readonly is: 'to_create'; readonly collection: CollectionName }
  | { readonly is: 'place' | 'coins' | 'reward_set' | 'vanished' };

export function meaningOf(game: Game, field: EntryField, entry: Entry): Meaning {
  const { ref, create } = entry;
  if (entry.place) return { is: 'place' };
  if (entry.reward_set) return { is: 'reward_set' };
  if (entry.rule?.form === 'player.coins') return { is: 'coins' };
  if (ref)
    return fits(game, ref) && (isCollectionName(ref.collection) || game.inventory.has(ref.collection))
      ? { is: 'in_game', collection: ref.collection, id: ref.id }
      : { is: 'vanished' };
  const kind = create !== undefined && isCollectionName(create) ? create : undefined;
  const named = recordNamed(game, entry.text, kind ? [kind] : collectionsFor(game, field));
  return named ? { is: 'in_game', ...named } : { is: 'to_create', collection: kind ?? SLOT_COLLECTIONS[field][0] };
}

const VALUES: Readonly<Record<string, RecordForm>> = {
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

const OWN_ITEM: AddressForm = 'INVENTORY.*.owned';

/** What an entry can say of its record, the usual thing first. None where it is only named, or unlocked. */
export function rulesFor(game: Game, field: EntryField, meaning: Meaning): Rule[] {
  if (!('collection' in meaning) || (field !== 'when' && field !== 'changes' && field !== 'rewards')) return [];
  const { collection } = meaning;
  const id = meaning.is === 'in_game' ? meaning.id : '';
  if (collection === 'quests') {
    const stages = (game.quests.get(id)?.stages ?? []).map(
      (_, i): Rule => ({ form: 'quests.*.stage', op: field === 'when' ? '>=' : 'set', value: i + 1 }),
    );
    const states = field === 'when' ? [1, 2, 3, 0] : [1, 2, 3];
    return [
      ...states.map((value): Rule => ({ form: 'quests.*.state', op: field === 'when' ? '==' : 'set', value })),
      ...stages,
    ];
  }
  const form = game.inventory.has(collection) ? OWN_ITEM : own(VALUES, collection);
  if (!form) return [];
  const isFlag =
    ['weapons', 'employees', 'rooms'].includes(collection) ||
    (collection === 'facts' && game.facts.get(id)?.type !== 'int');
  if (field === 'when') {
    return isFlag
      ? [true, false].map((value) => ({ form, op: '==', value }))
      : [
          { form, op: '>=', value: 1 },
          { form, op: '==', value: 0 },
        ];
  }
  if (collection === 'employees' || ADDRESS_FORMS[form].access !== 'writable') return [];
  return isFlag
    ? [true, false].map((value) => ({ form, op: 'set', value }))
    : [1, -1].map((value) => ({ form, op: 'add', value }));
}

export function ruleOf(game: Game, field: EntryField, entry: Entry): Rule | undefined {
  return entry.rule ?? rulesFor(game, field, meaningOf(game, field, entry))[0];
}

function addressFor(form: string, record: RecordRef | undefined): string | undefined {
  if (form === OWN_ITEM) return record && ownedAddress(record.collection, record.id);
  return isRecordForm(form) ? addressOf(form, record?.id ?? '') : undefined;
}

export function asCondition({ form, op, value }: Rule, record: RecordRef | undefined): Condition | undefined {
  const address = addressFor(form, record);
  return address !== undefined && op !== 'set' && op !== 'add' ? { address, op, value } : undefined;
}

export function asEffect({ form, op, value }: Rule, record: RecordRef | undefined): Effect | undefined {
  const address = addressFor(form, record);
  return address !== undefined && (op === 'set' || op === 'add') ? { address, op, value } : undefined;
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

export function coinsEntry(field: EntryField, text: string, value: number): Entry {
  return { text, rule: { form: 'player.coins', op: field === 'when' ? '>=' : 'add', value } };
}

const MONEY = /^(?:(?:gold |silver )?coins?|gold(?: pieces?)?|gp|pieces?(?: d'(?:or|argent))?|or|po|ecus?|sous?)$/;

/** "20 gold", "3 Pea soup": that many of a thing of the game, of money, or of a new item. */
function countedEntry(
  game: Game,
  language: string,
  field: EntryField,
  name: string,
  value: number,
  invented: ReadonlyMap<string, CollectionName>,
): Entry {
  const collections = collectionsFor(game, field);
  const spellings = [name, name.replace(/[sx]$/, '')];
  const named = spellings.flatMap((spelling) => recordNamed(game, spelling, collections) ?? [])[0];
  if (!named && MONEY.test(nameKey(name))) return coinsEntry(field, name, value);
  const text = spellings.find((spelling) => invented.has(nameKey(spelling))) ?? name;
  const entry = named ? recordEntry(game, language, named.collection, named.id) : { text, create: 'key_items' };
  const [usual] = rulesFor(game, field, meaningOf(game, field, entry));
  return typeof usual?.value === 'number' && !usual.form.startsWith('quests')
    ? { ...entry, rule: { ...usual, value } }
    : entry;
}

/** Reads what the author typed. `invented` is the collection of each name already made up, by its `nameKey`. */
export function entryFromText(
  game: Game,
  language: string,
  field: EntryField,
  typed: string,
  invented: ReadonlyMap<string, CollectionName>,
): Entry {
  const text = typed.trim();
  const key = nameKey(text);
  const collections = collectionsFor(game, field);
  const named = recordNamed(game, text, collections);
  if (named) return { text, ref: referenceTo(game, language, named.collection, named.id) };
  if (field === 'where') {
    const bare = key.replace(/^(in |at |au |le |dans le )?(the )?/, '');
    const place = placesIn(game).find(([, { en, fr }]) =>
      [en, fr].some((words) => nameKey(words).split(' ').at(-1) === bare),
    );
    if (place) return { text, place: place[0] };
  }
  const [, count, thing] = /^([-+]?\d{1,9})(?:\s*[x×]\s+|\s+|(?=\p{L}+$))(\p{L}.*)$/u.exec(text) ?? [];
  if (thing !== undefined && collections.includes('key_items')) {
    const counted = countedEntry(game, language, field, thing, Number(count), invented);
    return counted.rule?.form === 'player.coins' ? { ...counted, text } : counted;
  }
  const alternative = field === 'when' ? /^(?:or|ou)\s+(.+)/i.exec(text)?.[1] : undefined;
  if (alternative) return { ...entryFromText(game, language, field, alternative, invented), or: true };
  const known = invented.get(key);
  return { text, create: known && collections.includes(known) ? known : SLOT_COLLECTIONS[field][0] };
}

/** An entry as people read it, with the present name of its record. */
export function entryLabel(game: Game, plan: Plan, field: EntryField, entry: Entry, t: Translate): string {
  const meaning = meaningOf(game, field, entry);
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
  const rule = ruleOf(game, field, entry);
  const isPlainFact = rule?.form === 'fact.*' && rule.value === true;
  if (!rule || isPlainFact)
    return (
      (field === 'rewards' && !rule ? t(`Unlocks ${quoted(name, t)}`, `Débloque ${quoted(name, t)}`) : name) + marks
    );
  // A sentence shows the id of a record that has no name: a stand-in id lets it speak of what is not created yet.
  const record = meaning.is === 'in_game' ? meaning : { collection: '', id: '\uFFFC' };
  const [condition, effect] = [asCondition(rule, record), asEffect(rule, record)];
  const sentence = condition ? conditionSentence(game, condition, t) : effect ? effectSentence(game, effect, t) : name;
  return sentence.replace('\uFFFC', () => name) + marks;
}

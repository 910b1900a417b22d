import type { Path } from '../../change/path';
import { type AddressForm, addressOf, parseAddress } from '../../data/address';
import type { Game } from '../../data/game';
import type { Condition, Effect } from '../../data/schema/rules';
import { weaponsNeededFor } from '../../play/world';
import type { EventKind } from '../plan';
import { type Change, EVENT_COLLECTIONS, eventId, type Need, needsAt, type StoryEvent } from './event';
import { ownsItem } from './gates';
import { asksForTrue } from './influence';
import { MultiMap } from './multimap';
import { sceneChanges } from './scene-changes';

type Parts = Partial<Omit<StoryEvent, 'id' | 'kind' | 'collection' | 'record'>>;

function event(kind: EventKind, record: string, parts: Parts): StoryEvent {
  const { places = [], rooms = [] } = parts;
  const base = { own: [], changes: [], places, follows: places.flat(), rooms, confined: rooms.length > 0 };
  return {
    id: eventId(kind, record, parts.index),
    kind,
    collection: EVENT_COLLECTIONS[kind],
    record,
    ...base,
    ...parts,
  };
}

function changesAt(effects: readonly Effect[] | undefined, at: Path): Change[] {
  return (effects ?? []).map((effect, i) => ({ effect, at: [...at, i] }));
}

function raises(form: AddressForm, id: string): Change {
  const address = addressOf(form, id);
  return { effect: { address, op: 'add', value: 1 }, at: address.split('.').slice(0, 2), implicit: true };
}

const PLACE_EVENTS: Partial<Record<AddressForm, EventKind>> = {
  'rooms.*.current': 'enter',
  'rooms.*.cleared': 'cleared',
  'customer_profiles.*.seated': 'seated',
};

/** The place event that a condition asks for, if it asks for one. */
export function placeNamedBy(condition: Condition): { readonly event: string; readonly room?: string } | undefined {
  const address = parseAddress(condition.address);
  const kind = address && PLACE_EVENTS[address.form];
  if (!address || !kind || !asksForTrue(condition)) return undefined;
  return { event: eventId(kind, address.id), ...(kind !== 'seated' && { room: address.id }) };
}

function namedPlaces(conditions: readonly Condition[] = []): { places: string[][]; rooms: string[] } {
  const named = conditions.flatMap((condition) => placeNamedBy(condition) ?? []);
  return { places: named.map(({ event }) => [event]), rooms: [...new Set(named.flatMap(({ room }) => room ?? []))] };
}

function triggerEvents(game: Game): StoryEvent[] {
  return [...game.story_triggers].map(([id, { conditions, on_fired, scene }]) =>
    event('trigger', id, {
      own: needsAt(conditions, ['story_triggers', id, 'conditions']),
      changes: [
        raises('story_triggers.*.times_fired', id),
        ...changesAt(on_fired, ['story_triggers', id, 'on_fired']),
        ...sceneChanges(game, scene),
      ],
      scene,
      ...namedPlaces(conditions),
    }),
  );
}

function lineEvents(game: Game): StoryEvent[] {
  const roomsOf = new MultiMap<string>();
  const elementsOf = new MultiMap<string>();
  const tablesOf = new MultiMap<string>();
  const callersOf = new MultiMap<string>();
  for (const [room, { elements = [] }] of game.rooms) {
    for (const element of elements) {
      const character = game.room_elements.get(element)?.character ?? '';
      roomsOf.add(character, room);
      elementsOf.add(character, element);
    }
  }
  for (const [id, { character }] of game.customer_profiles) tablesOf.add(character ?? '', eventId('seated', id));
  for (const [id, { dialogue }] of game.story_triggers) callersOf.add(dialogue ?? '', id);

  return [...game.characters].flatMap(([id, { dialogues = [] }]) => {
    const [rooms, tables, callers, elements] = [
      roomsOf.get(id),
      tablesOf.get(id),
      callersOf.get(id),
      elementsOf.get(id),
    ];
    const haunts = [...rooms.map((room) => eventId('enter', room)), ...tables];
    const callerRooms = callers.map((caller) => namedPlaces(game.story_triggers.get(caller)?.conditions).rooms);
    const isCalledElsewhere = callerRooms.some((named) => !named.some((room) => rooms.includes(room)));
    const ways = [...haunts, ...callers.map((caller) => eventId('trigger', caller))];
    const items = new Set(elements.map((element) => game.room_elements.get(element)?.required_item));
    const [item] = items.size === 1 && ways.length === rooms.length ? items : [];
    const at = ['room_elements', elements[0] ?? '', 'required_item'];
    const itemNeeds: Need[] = item ? [{ anyOf: [ownsItem(item)], at, origin: 'place' }] : [];

    return dialogues.map(({ conditions, scene }, index) => {
      const named = namedPlaces(conditions);
      return event('line', id, {
        index,
        scene,
        own: [...needsAt(conditions, ['characters', id, 'dialogues', index, 'conditions']), ...itemNeeds],
        changes: [raises('characters.*.times_talked', id), ...sceneChanges(game, scene)],
        places: [...named.places, ...(ways.length > 0 ? [ways] : [])],
        follows: [...new Set([...named.places.flat(), ...(haunts.length === 1 ? haunts : [])])],
        rooms: named.rooms.length > 0 ? named.rooms : rooms,
        confined: named.rooms.length > 0 || (rooms.length > 0 && tables.length === 0 && !isCalledElsewhere),
      });
    });
  });
}

function weaponNeeds(game: Game, enemy: string): Need[] {
  const weapons = weaponsNeededFor(game, game.enemies.get(enemy) ?? {}) ?? [];
  if (weapons.some((weapon) => game.weapons.get(weapon)?.starting)) return [];
  const anyOf = weapons.map(
    (weapon): Condition => ({ address: addressOf('weapons.*.owned', weapon), op: '==', value: true }),
  );
  return anyOf.length > 0 ? [{ anyOf, at: ['enemies', enemy, 'resistances'], origin: 'weapon' }] : [];
}

function dungeonEvents(game: Game, isRead: (address: string) => boolean): StoryEvent[] {
  const matters = (enemy: string): boolean =>
    (game.enemies.get(enemy)?.on_killed?.length ?? 0) > 0 || isRead(addressOf('enemies.*.times_killed', enemy));
  const fightsOf = new MultiMap<string>();
  const roomsOf = new MultiMap<string>();
  const events: StoryEvent[] = [];

  for (const [id, { conditions, waves = [] }] of game.rooms) {
    const enter = eventId('enter', id);
    const rooms = [id];
    const before = new Set([enter]);
    const sure = new Set<string>();
    const own = needsAt(conditions, ['rooms', id, 'conditions']);
    events.push(event('enter', id, { own, changes: [raises('rooms.*.current', id)], rooms }));
    waves.forEach(({ conditions: wakes = [], enemies = [] }, index) => {
      const fight = wakes.length > 0 ? eventId('wave', id, index) : enter;
      const own = needsAt(wakes, ['rooms', id, 'waves', index, 'conditions']);
      if (fight !== enter) events.push(event('wave', id, { index, own, places: [[enter]], rooms }));
      before.add(fight);
      for (const enemy of enemies) {
        fightsOf.add(enemy, fight);
        roomsOf.add(enemy, id);
        if (matters(enemy)) before.add(eventId('defeated', enemy));
        if (fight === enter) sure.add(enemy);
      }
    });
    events.push(
      event('cleared', id, {
        own: [...sure].flatMap((enemy) => weaponNeeds(game, enemy)),
        changes: [raises('rooms.*.cleared', id)],
        places: [[enter]],
        follows: [...before],
        rooms,
      }),
    );
  }

  for (const [id, { on_killed }] of game.enemies) {
    if (!matters(id)) continue;
    events.push(
      event('defeated', id, {
        own: weaponNeeds(game, id),
        changes: [raises('enemies.*.times_killed', id), ...changesAt(on_killed, ['enemies', id, 'on_killed'])],
        places: fightsOf.has(id) ? [fightsOf.get(id)] : [],
        rooms: roomsOf.get(id),
      }),
    );
  }
  return events;
}

function restaurantEvents(game: Game, isRead: (address: string) => boolean): StoryEvent[] {
  const recipeNeeds = (recipe = ''): Need[] =>
    needsAt(game.recipes.get(recipe)?.conditions, ['recipes', recipe, 'conditions'], 'recipe');
  const events: StoryEvent[] = [];
  for (const [id, { conditions, fixed_recipe, on_seated, on_served }] of game.customer_profiles) {
    const at = ['customer_profiles', id];
    const isSeated: Condition = { address: addressOf('customer_profiles.*.seated', id), op: '==', value: true };
    events.push(
      event('seated', id, {
        own: needsAt(conditions, [...at, 'conditions']),
        changes: [raises('customer_profiles.*.seated', id), ...changesAt(on_seated, [...at, 'on_seated'])],
      }),
      event('served', id, {
        own: [{ anyOf: [isSeated], at, origin: 'own' }, ...recipeNeeds(fixed_recipe)],
        changes: [raises('customer_profiles.*.times_served', id), ...changesAt(on_served, [...at, 'on_served'])],
        places: [[eventId('seated', id)]],
      }),
    );
  }
  for (const [id, { set_aside }] of game.quests) {
    if (!set_aside) continue;
    const at = ['quests', id, 'set_aside'];
    const inProgress: Condition = { address: addressOf('quests.*.state', id), op: '==', value: 1 };
    const effect: Effect = { address: addressOf('key_items.*.owned', set_aside.key_item), op: 'add', value: 1 };
    const own: Need[] = [{ anyOf: [inProgress], at, origin: 'own' }, ...recipeNeeds(set_aside.recipe)];
    events.push(event('set_aside', id, { own, changes: [{ effect, at: [...at, 'key_item'] }] }));
  }
  for (const [id, { conditions, on_hired = [] }] of game.employees) {
    if (on_hired.length === 0 && !isRead(addressOf('employees.*.hired', id))) continue;
    events.push(
      event('hired', id, {
        own: needsAt(conditions, ['employees', id, 'conditions']),
        changes: [raises('employees.*.hired', id), ...changesAt(on_hired, ['employees', id, 'on_hired'])],
      }),
    );
  }
  return events;
}

/** Every event of a game. `isRead` says whether any condition looks at an address. */
export function collectEvents(game: Game, isRead: (address: string) => boolean): StoryEvent[] {
  return [
    ...triggerEvents(game),
    ...lineEvents(game),
    ...dungeonEvents(game, isRead),
    ...restaurantEvents(game, isRead),
  ];
}

import { append } from '../../change/multimap';
import { addressOf, parseAddress } from '../../data/address';
import type { Game } from '../../data/game';
import type { Condition } from '../../data/schema/rules';
import { compile } from '../../story/compile';
import { EVENT_COLLECTIONS, eventId, type GameEvent } from '../../story/events';
import { asksForTrue, readingsOf, satisfies, sureComparisons } from '../../story/guards';
import { type Appearance, allReadings, appearancesOf, entrancesOf, incarnationsOf, moversOf } from '../../story/parts';
import { alwaysHolds } from '../../story/possible-values';
import {
  at,
  type ElementRule,
  type EnemyRule,
  type EventRule,
  type Guard,
  type RoomRule,
  type Rules,
} from '../../story/rules';
import type { EventKind } from '../plan';
import { type Change, type Need, needsIn, type StoryEvent } from './event';
import { changeOf, isToValue } from './scene-summary';

type Parts = Partial<Pick<StoryEvent, 'own' | 'changes' | 'calls' | 'places' | 'follows' | 'rooms' | 'confined'>> & {
  readonly with?: readonly (string | undefined)[];
};

const PLACE_EVENTS: ReadonlyMap<string, EventKind> = new Map([
  ['rooms.*.current', 'enter'],
  ['rooms.*.cleared', 'cleared'],
  ['customer_profiles.*.seated', 'seated'],
]);

/** The place event that a condition asks for, if it asks for one. */
export function placeNamedBy(condition: Condition): { readonly event: string; readonly room?: string } | undefined {
  const address = parseAddress(condition.address);
  const kind = address && PLACE_EVENTS.get(address.form);
  if (!address || !kind || !asksForTrue(condition)) return undefined;
  return { event: eventId(kind, address.id), ...(kind !== 'seated' && { room: address.id }) };
}

function namedPlaces(guard: Guard): { places: string[][]; rooms: string[] } {
  const named = sureComparisons(guard).flatMap((condition) => placeNamedBy(condition) ?? []);
  return { places: named.map(({ event }) => [event]), rooms: [...new Set(named.flatMap(({ room }) => room ?? []))] };
}

function turnsOn(form: 'rooms.*.current' | 'rooms.*.cleared', id: string): Change {
  return { effect: { address: addressOf(form, id), op: 'set', value: 1 }, at: ['rooms', id], implicit: true };
}

/** What must hold for at least one of several ways to be open: what they all ask, or else an OR of them. */
function needsOfAnyWay(ways: readonly Guard[], origin: Need['origin']): Need[] {
  const guards = ways.map((guard) => guard.filter((test) => test.origin !== 'repeat'));
  const [first] = guards;
  if (!first || guards.some(({ length }) => length === 0)) return [];
  if (guards.length === 1) return needsIn(first, origin);
  const keyOf = (guard: Guard): string => JSON.stringify(guard, ['any', 'address', 'op', 'value']);
  const any = [...new Map(guards.map((guard) => [keyOf(guard), guard])).values()];
  const shared = first.filter((test) => any.every((guard) => guard.some((other) => keyOf([other]) === keyOf([test]))));
  return needsIn(shared.length > 0 ? shared : [{ any, origin: 'own', at: at(first, 0).at }], origin);
}

const roomsIn = (appearances: readonly Appearance[]): string[] => [...new Set(appearances.map(({ room }) => room.id))];
const entering = (rooms: readonly string[]): string[] => rooms.map((room) => eventId('enter', room));

/** Turns the rules into cards. The game is only asked whose portrait goes with a record. */
class Collector {
  private readonly rules: Rules;
  private readonly read: ReadonlySet<string>;
  private readonly appearances = new Map<ElementRule, Appearance[]>();

  private count = 0;

  constructor(private readonly game: Game) {
    const rules = compile(game);
    const tests = [...allReadings(rules), ...readingsOf(rules.gates.flatMap((gate) => gate.tests))];
    this.rules = rules;
    this.read = new Set(tests.filter(({ origin }) => origin !== 'repeat').map(({ address }) => address));
    for (const appearance of appearancesOf(rules)) append(this.appearances, appearance.element, appearance);
  }

  get events(): StoryEvent[] {
    const { rules } = this;
    return [
      ...rules.triggers.map((trigger) => {
        const calls = trigger.speaker === undefined ? undefined : at(rules.characters, trigger.speaker).id;
        return this.card('trigger', trigger, { calls, with: [calls], ...namedPlaces(trigger.tests) });
      }),
      ...rules.characters.flatMap((_, index) => this.lines(index)),
      ...rules.rooms.flatMap((room, index) => this.room(room, index)),
      ...this.defeats(),
      ...this.uses(),
      ...this.chores(),
    ];
  }

  private card(
    kind: EventKind,
    { event, tests, writes, scene }: EventRule,
    { with: present = [], ...parts }: Parts,
  ): StoryEvent {
    const { rules } = this;
    const { places = [], rooms = [] } = parts;
    return {
      id: event.id,
      kind,
      record: event.record,
      index: event.index,
      collection: EVENT_COLLECTIONS[kind],
      order: this.count++,
      own: parts.own ?? needsIn(tests),
      changes: parts.changes ?? writes.filter((write) => isToValue(rules, write)).map((write) => changeOf(write)),
      scene: scene === undefined ? undefined : at(rules.scenes, scene).id,
      sceneReads: [],
      mentions: [],
      characters: [...new Set(present.filter((id) => id !== undefined))],
      calls: parts.calls,
      places,
      follows: parts.follows ?? places.flat(),
      rooms,
      confined: parts.confined ?? rooms.length > 0,
    };
  }

  private lines(character: number): StoryEvent[] {
    const { id, lines } = at(this.rules.characters, character);
    const { appearances, tables, callers } = at(incarnationsOf(this.rules), character);
    const rooms = roomsIn(appearances);
    const locations = [...entering(rooms), ...tables.map(({ event }) => event.id)];
    const isCalledElsewhere = callers.some(
      ({ tests }) => !namedPlaces(tests).rooms.some((room) => rooms.includes(room)),
    );
    const ways = [...locations, ...callers.map(({ event }) => event.id)];
    const presence =
      ways.length === rooms.length
        ? needsOfAnyWay(
            appearances.map(({ element }) => element.tests),
            'place',
          )
        : [];
    return lines.map((line) => {
      const named = namedPlaces(line.tests);
      return this.card('line', line, {
        with: [id],
        own: [...needsIn(line.tests), ...presence],
        places: [...named.places, ...(ways.length > 0 ? [ways] : [])],
        follows: [...new Set([...named.places.flat(), ...(locations.length === 1 ? locations : [])])],
        rooms: named.rooms.length > 0 ? named.rooms : rooms,
        confined: named.rooms.length > 0 || (rooms.length > 0 && tables.length === 0 && !isCalledElsewhere),
      });
    });
  }

  /** A weapon that the player has from the start and can never lose is no need. */
  private weaponNeeds({ tests }: EnemyRule): Need[] {
    return needsIn(
      tests.filter((test) => test.any?.length && !satisfies(test, (owned) => alwaysHolds(this.rules, owned), false)),
    );
  }

  private matters({ writes }: EventRule): boolean {
    return writes.some(({ origin, address }) => origin === 'effect' || this.read.has(address));
  }

  /** The card from which a wave's enemies are met. */
  private fightOf(room: RoomRule, { tests, event }: EventRule): GameEvent {
    return tests.length > 0 ? event : room.event;
  }

  /**
   * What it takes to enter a room of a map. Its conditions, and its exits', count unless play starts there or a `move`
   * leads there.
   */
  private wayIn(room: RoomRule, index: number): Parts {
    const { rules } = this;
    if (rules.format.world === 'dungeon') return {};
    const [entrances = [], movers = []] = [entrancesOf(rules).get(index), moversOf(rules).get(index)];
    if (rules.world.start === index) return { own: [] };
    if (movers.length > 0)
      return { own: [], places: entrances.length > 0 ? [] : [movers.map(({ event }) => event.id)] };
    return {
      own: [
        ...needsIn(room.tests),
        ...needsOfAnyWay(
          entrances.map(({ exit }) => exit.tests),
          'own',
        ),
      ],
    };
  }

  private room(room: RoomRule, index: number): StoryEvent[] {
    const { id, waves, elements } = room;
    const inside = { places: [[room.event.id]], rooms: [id] };
    const before = waves.flatMap((wave) => [
      this.fightOf(room, wave),
      ...wave.enemies.filter((enemy) => this.matters(enemy)).map(({ event }) => event),
    ]);
    const sure = new Set(waves.flatMap(({ tests, enemies }) => (tests.length === 0 ? enemies : [])));
    const present = elements.map(({ character }) =>
      character === undefined ? undefined : at(this.rules.characters, character).id,
    );
    return [
      this.card('enter', room, {
        ...this.wayIn(room, index),
        changes: [turnsOn('rooms.*.current', id)],
        rooms: [id],
        with: present,
      }),
      ...waves.filter(({ tests }) => tests.length > 0).map((wave) => this.card('wave', wave, inside)),
      this.card(
        'cleared',
        { event: room.cleared, tests: [], writes: [] },
        {
          ...inside,
          own: [...sure].flatMap((enemy) => this.weaponNeeds(enemy)),
          changes: [turnsOn('rooms.*.cleared', id)],
          follows: [...new Set([room.event, ...before].map((event) => event.id))],
        },
      ),
    ];
  }

  private defeats(): StoryEvent[] {
    const meetings = new Map<EnemyRule | undefined, { room: RoomRule; from: GameEvent; tests: Guard }[]>();
    for (const room of this.rules.rooms) {
      for (const wave of room.waves)
        for (const enemy of wave.enemies) append(meetings, enemy, { room, from: this.fightOf(room, wave), tests: [] });
      for (const { enemy, tests } of room.elements) append(meetings, enemy, { room, from: room.event, tests });
    }
    return this.rules.enemies
      .filter((enemy) => this.matters(enemy))
      .map((enemy) => {
        const met = meetings.get(enemy) ?? [];
        return this.card('defeated', enemy, {
          with: [this.game.enemies.get(enemy.id)?.character],
          own: [
            ...this.weaponNeeds(enemy),
            ...needsOfAnyWay(
              met.map(({ tests }) => tests),
              'place',
            ),
          ],
          places: met.length > 0 ? [[...new Set(met.map(({ from }) => from.id))]] : [],
          rooms: [...new Set(met.map(({ room }) => room.id))],
        });
      });
  }

  private uses(): StoryEvent[] {
    return [...this.appearances]
      .filter(([{ scene }]) => scene !== undefined)
      .map(([element, appearances]) =>
        this.card('used', element, { places: [entering(roomsIn(appearances))], rooms: roomsIn(appearances) }),
      );
  }

  private chores(): StoryEvent[] {
    const { game } = this;
    return this.rules.world.chores.flatMap((chore) => {
      const { kind, record } = chore.event;
      const customer = [game.customer_profiles.get(record)?.character];
      if (kind === 'seated') return this.card(kind, chore, { with: customer });
      if (kind === 'served') return this.card(kind, chore, { with: customer, places: [[eventId('seated', record)]] });
      if (kind === 'set_aside' || kind === 'started') return this.card(kind, chore, {});
      return kind === 'hired' && this.matters(chore)
        ? this.card(kind, chore, { with: [game.employees.get(record)?.character] })
        : [];
    });
  }
}

/** The events that have a card, in file order, without what their scenes do. */
export function collectEvents(game: Game): StoryEvent[] {
  return new Collector(game).events;
}

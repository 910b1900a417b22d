import { memoize } from '../change/memo';
import { ADDRESS_FORMS, addressesOfForm, addressOf, isAddressForm } from '../data/address';
import { LATEST_SCHEMA, type WorldKind } from '../data/format';
import type { Game } from '../data/game';
import type { Room, RoomElement } from '../data/schema/dungeon';
import type { Character, Trigger } from '../data/schema/story';
import { declaredType, isWhole } from '../data/values/types';
import { phrase } from '../messages/language';
import { Binder, NONE, REPEATABLE } from './binder';
import { Calls } from './calls';
import { lowerEnemy } from './combat';
import { lowerDungeon } from './dungeon';
import { gameEvent } from './events';
import type { LoweredWorld } from './lowered-world';
import { lowerMap } from './map';
import { lowerOpenWorld } from './open-world';
import { withPauses } from './pauses';
import type { Term } from './rules';
import {
  type CharacterRule,
  controlSlots,
  type ElementRule,
  type EnemyRule,
  type Gate,
  type RoomRule,
  type Rules,
  type TriggerRule,
} from './rules';
import { lowerScene } from './scenes';

type ById<T> = ReadonlyMap<string, T>;

function find<T>(records: ById<T>, id: string | undefined): T | undefined {
  return id === undefined ? undefined : records.get(id);
}

function lowerAll<R, T>(records: ById<R>, lower: (id: string, record: R) => T): Map<string, T> {
  const lowered = new Map<string, T>();
  for (const [id, record] of records) lowered.set(id, lower(id, record));
  return lowered;
}

function lowerElement(bind: Binder, enemies: ById<EnemyRule>, id: string, element: RoomElement): ElementRule {
  const at = ['room_elements', id];
  const { required_item: item } = element;
  const once = element.once ? bind.once('gone', id, [...at, 'once']) : REPEATABLE;
  const needsItem =
    item === undefined
      ? NONE
      : [
          bind.test(
            { address: addressOf('key_items.*.owned', item), op: '>=', value: 1 },
            [...at, 'required_item'],
            'item',
          ),
        ];
  return {
    id,
    event: gameEvent('used', id),
    tests: [...bind.guard(element.conditions, at), ...needsItem, ...once.tests],
    vanish: bind.guard(element.vanish_conditions, at, 'vanish_conditions'),
    writes: once.writes,
    scene: find(bind.scenes, element.scene),
    character: find(bind.characters, element.character),
    enemy: find(enemies, element.enemy),
  };
}

function lowerRoom(
  bind: Binder,
  enemies: ById<EnemyRule>,
  elements: ById<ElementRule>,
  id: string,
  room: Room,
): RoomRule {
  const waves = (room.waves ?? []).map((wave, index) => ({
    event: gameEvent('wave', id, index),
    tests: bind.guard(wave.conditions, ['rooms', id, 'waves', index]),
    writes: NONE,
    beaten: bind.slot(bind.internal('beaten', index, 'visit')),
    enemies: (wave.enemies ?? []).flatMap((enemy) => enemies.get(enemy) ?? []),
  }));
  return {
    id,
    event: gameEvent('enter', id),
    cleared: gameEvent('cleared', id),
    tests: bind.guard(room.conditions, ['rooms', id]),
    writes: NONE,
    waves,
    elements: [...new Set(room.elements)].flatMap((element) => elements.get(element) ?? []),
  };
}

function lowerCharacter(
  bind: Binder,
  { seatsOf }: LoweredWorld,
  id: string,
  { dialogues = [] }: Character,
): CharacterRule {
  const writes = [bind.count(addressOf('characters.*.times_talked', id), ['characters', id])];
  const lines = dialogues.map((line, index) => ({
    event: gameEvent('line', id, index),
    tests: bind.guard(line.conditions, ['characters', id, 'dialogues', index]),
    writes,
    scene: bind.scenes.get(line.scene),
  }));
  return { id, lines, seats: seatsOf(id) };
}

function lowerTrigger(bind: Binder, { placeOf }: LoweredWorld, id: string, trigger: Trigger): TriggerRule {
  const at = ['story_triggers', id];
  const count = addressOf('story_triggers.*.times_fired', id);
  const notYet = trigger.once ? [bind.test({ address: count, op: '<', value: 1 }, [...at, 'once'], 'repeat')] : NONE;
  return {
    id,
    event: gameEvent('trigger', id),
    place: placeOf(trigger),
    tests: [...notYet, ...bind.guard(trigger.conditions, at)],
    once: trigger.once === true,
    disarmed: bind.slot(bind.internal('disarmed', id, 'meta')),
    writes: [bind.count(count, at), ...bind.effects(trigger.on_fired, at, 'on_fired')],
    scene: find(bind.scenes, trigger.scene),
    speaker: trigger.scene === undefined ? find(bind.characters, trigger.dialogue) : undefined,
  };
}

function gatesOf(rooms: readonly RoomRule[], ofWorld: readonly Gate[], elements: readonly ElementRule[]): Gate[] {
  const gates: Gate[] = [
    ...rooms.map(({ id, tests }): Gate => ({ collection: 'rooms', id, tests, inverted: false })),
    ...ofWorld,
    ...elements.flatMap(({ id, tests, vanish }): Gate[] => [
      { collection: 'room_elements', id, tests: vanish, inverted: true },
      { collection: 'room_elements', id, tests: tests.filter(({ origin }) => origin !== 'repeat'), inverted: false },
    ]),
  ];
  return gates.filter(({ tests }) => tests.length > 0);
}

function lowerComputed({ game, terms }: Binder): Map<string, Term> {
  const computed = new Map<string, Term>();
  for (const [id, fact] of game.facts) {
    const expression = fact.computed;
    if (expression === undefined) continue;
    const address = addressOf('fact.*', id);
    const at = ['facts', id, 'computed'];
    const { lowered, questions } = terms.asking(() => terms.term(expression, at, declaredType(fact) ?? 'bool'));
    if (fact.type === 'int' && !isWhole(game, expression))
      terms.report(
        at,
        phrase(
          'This may be a decimal. Round it, or make the fact a decimal number.',
          'Ceci peut être un décimal. Arrondissez-le, ou faites du fait un nombre décimal.',
        ),
      );
    if (questions.length === 0) computed.set(address, lowered);
  }
  return computed;
}

const WORLDS: Readonly<Record<WorldKind, (bind: Binder) => LoweredWorld>> = {
  dungeon: lowerDungeon,
  map: lowerMap,
  open: lowerOpenWorld,
};

/** Lowers a game to rules, leaving out its invalid parts. To refuse a game with errors, use `playableRules`. */
export const compile: (game: Game) => Rules = memoize((game: Game) => {
  const bind = new Binder(game);
  for (const form of Object.keys(ADDRESS_FORMS).filter(isAddressForm))
    if (ADDRESS_FORMS[form].access !== 'computed')
      for (const address of addressesOfForm(game, form)) bind.slot(address);
  const lowered = WORLDS[game.format.world](bind);
  const calls = new Calls(bind);
  const enemies = lowerAll(game.enemies, (id, enemy) => lowerEnemy(bind, id, enemy));
  const elements = lowerAll(game.room_elements, (id, element) => lowerElement(bind, enemies, id, element));
  const rooms = [...game.rooms].map(([id, room]) => lowerRoom(bind, enemies, elements, id, room));
  const characters = [...game.characters].map(([id, character]) => lowerCharacter(bind, lowered, id, character));
  const scenes = [...game.story_scenes].map(([id, scene]) => lowerScene(bind, calls, id, scene));
  calls.finish();
  const triggers = [...game.story_triggers].map(([id, trigger]) => lowerTrigger(bind, lowered, id, trigger));
  const control = controlSlots(game.dimensions.size, rooms.length, scenes, calls.exist);
  const computed = lowerComputed(bind);
  const rules: Rules = {
    format: game.format,
    pool: bind.pool,
    computed,
    mistakes: [...bind.terms.mistakes.values()],
    slots: [...control, ...bind.slots.slice(control.length)],
    slotOf: bind.slotOf,
    world: lowered.world,
    rooms,
    elements: [...elements.values()],
    enemies: [...enemies.values()],
    characters,
    scenes,
    triggers,
    gates: gatesOf(rooms, lowered.gates, [...elements.values()]),
  };
  return game.format.version === LATEST_SCHEMA ? withPauses(rules) : rules;
});

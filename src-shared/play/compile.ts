import { memoize } from '../change/memo';
import { ADDRESS_FORMS, type AddressForm, addressOf, isAddressForm } from '../data/address';
import type { Game } from '../data/game';
import type { Room } from '../data/schema/dungeon';
import type { Condition, Effect } from '../data/schema/rules';
import type { Scene } from '../data/schema/story';
import { Binder, indexById } from './binder';
import {
  type CharacterRule,
  type ChoreRule,
  controlSlots,
  type DimensionRule,
  type EnemyRule,
  levelsOf,
  type RoomRule,
  type Rules,
  type SceneRule,
  type StepRule,
  type TriggerRule,
} from './rules';
import { npcsOf, placementOf, weaponsNeededFor } from './world';

type Indexes = ReadonlyMap<string, number>;

const is = (address: string, value: number): Condition => ({ address, op: '==', value });
const set = (address: string, value: number): Effect => ({ address, op: 'set', value });
const raise = (form: AddressForm, id: string): Effect => ({ address: addressOf(form, id), op: 'add', value: 1 });
const find = (indexes: Indexes, id: string | undefined): number | undefined =>
  id === undefined ? id : indexes.get(id);

function compileScene(bind: Binder, id: string, { steps = [] }: Scene): SceneRule {
  const labels = new Map<string, number>();
  steps.forEach((step, index) => {
    if (step.type === 'label' && !labels.has(step.name)) labels.set(step.name, index);
  });
  const compiled = steps.map((step, index): StepRule => {
    const targetOf = (label: string | undefined): number => find(labels, label) ?? index + 1;
    if (step.type === 'set_value') return { kind: 'write', write: bind.write(step) };
    if (step.type === 'choice') {
      const options = (step.options ?? []).map((option) => ({
        tests: bind.tests(option.conditions),
        target: targetOf(option.goto),
      }));
      return { kind: 'choice', options };
    }
    return {
      kind: 'jump',
      target: step.type === 'end' ? steps.length : targetOf(step.type === 'goto' ? step.label : undefined),
    };
  });
  return { id, event: `scene:${id}`, steps: compiled };
}

function compileEnemy(game: Game, bind: Binder, id: string): EnemyRule {
  const enemy = game.enemies.get(id) ?? {};
  const weapons = weaponsNeededFor(game, enemy)?.map((weapon) => is(addressOf('weapons.*.owned', weapon), 1));
  const writes = bind.writes([raise('enemies.*.times_killed', id), ...(enemy.on_killed ?? [])]);
  return { id, weapons: weapons && bind.tests(weapons), writes };
}

function compileRoom(game: Game, bind: Binder, characters: Indexes, id: string, room: Room): RoomRule {
  const waves = (room.waves ?? []).map((wave, index) => ({
    tests: bind.tests(wave.conditions),
    beaten: bind.slot(`beaten:${index}`),
    enemies: (wave.enemies ?? []).map((enemy) => compileEnemy(game, bind, enemy)),
  }));
  const npcs = npcsOf(game, room).flatMap((npc) => {
    const character = characters.get(npc.character);
    return character === undefined
      ? []
      : [{ character, vanish: bind.tests(npc.vanish), tests: bind.tests(npc.conditions) }];
  });
  return { id, event: `enter:${id}`, ...placementOf(room), tests: bind.tests(room.conditions), waves, npcs };
}

function compileCharacters(game: Game, bind: Binder, scenes: Indexes): CharacterRule[] {
  const seats = new Map<string | undefined, number[]>();
  for (const [id, { character }] of game.customer_profiles) {
    seats.set(character, [...(seats.get(character) ?? []), bind.slot(addressOf('customer_profiles.*.seated', id))]);
  }
  return [...game.characters].map(([id, { dialogues = [] }]) => ({
    id,
    count: bind.write(raise('characters.*.times_talked', id)),
    lines: dialogues.map((line, index) => ({
      event: `line:${id}:${index}`,
      tests: bind.tests(line.conditions),
      scene: scenes.get(line.scene),
    })),
    seats: seats.get(id) ?? [],
  }));
}

function compileTriggers(game: Game, bind: Binder, scenes: Indexes, characters: Indexes): TriggerRule[] {
  return [...game.story_triggers].map(([id, trigger]) => ({
    id,
    event: `trigger:${id}`,
    place: trigger.place ?? 'anywhere',
    tests: bind.tests(trigger.conditions),
    once: trigger.once === true,
    disarmed: bind.slot(`disarmed:${id}`, 'meta'),
    count: bind.write(raise('story_triggers.*.times_fired', id)),
    writes: bind.writes(trigger.on_fired),
    scene: find(scenes, trigger.scene),
    speaker: trigger.scene === undefined ? find(characters, trigger.dialogue) : undefined,
  }));
}

function compileChores(game: Game, bind: Binder): ChoreRule[] {
  const chores: ChoreRule[] = [];
  const add = (text: string, event: string, conditions: Condition[], effects: Effect[]): void => {
    chores.push({ text, event, tests: bind.tests(conditions), writes: bind.writes(effects) });
  };
  const toCook = (recipe: string | undefined): Condition[] =>
    recipe === undefined ? [] : (game.recipes.get(recipe)?.conditions ?? []);
  for (const [id, { conditions = [], fixed_recipe, on_seated = [], on_served = [] }] of game.customer_profiles) {
    const seated = addressOf('customer_profiles.*.seated', id);
    const served = `served:${id}`;
    const meal = raise('customer_profiles.*.times_served', id);
    add(`seat ${id}`, `seated:${id}`, [is(seated, 0), ...conditions], [set(seated, 1), ...on_seated]);
    add(
      `serve ${id}`,
      served,
      [is(seated, 1), is(served, 0), ...toCook(fixed_recipe)],
      [set(served, 1), meal, ...on_served],
    );
    add(`dismiss ${id}`, `dismissed:${id}`, [is(seated, 1)], [set(seated, 0), set(served, 0)]);
  }
  for (const [id, { set_aside }] of game.quests) {
    if (!set_aside) continue;
    const dish = raise('key_items.*.owned', set_aside.key_item);
    const hasRoom: Condition = {
      address: dish.address,
      op: '<',
      value: game.key_items.get(set_aside.key_item)?.max ?? 1,
    };
    add(
      `set_aside ${id}`,
      `set_aside:${id}`,
      [is(addressOf('quests.*.state', id), 1), ...toCook(set_aside.recipe), hasRoom],
      [dish],
    );
  }
  for (const [id, { conditions = [], on_hired = [] }] of game.employees) {
    const hired = addressOf('employees.*.hired', id);
    add(`hire ${id}`, `hired:${id}`, [is(hired, 0), ...conditions], [set(hired, 1), ...on_hired]);
  }
  return chores;
}

function compileDimensions(game: Game, bind: Binder, rooms: readonly RoomRule[]): DimensionRule[] {
  const dimensions = [...game.dimensions]
    .map(([id, { order, conditions }]) => ({ id, order, tests: bind.tests(conditions), levels: levelsOf(rooms, id) }))
    .sort((a, b) => a.order - b.order)
    .filter(({ order }, index, all) => order !== all[index - 1]?.order);
  return dimensions.length > 0
    ? dimensions
    : [{ id: undefined, order: 1, tests: [], levels: levelsOf(rooms, undefined) }];
}

/** The rules of a game as it reads, errors left out. `playableRules` is the door that refuses those. */
export const compile: (game: Game) => Rules = memoize((game: Game) => {
  const bind = new Binder(game, controlSlots(game.dimensions.size, game.rooms.size, [...game.story_scenes.values()]));
  for (const form of Object.keys(ADDRESS_FORMS).filter(isAddressForm)) {
    const { collection, access } = ADDRESS_FORMS[form];
    if (access !== 'computed')
      for (const id of collection ? game[collection].keys() : ['']) bind.slot(addressOf(form, id));
  }
  const scenes = indexById(game.story_scenes.keys());
  const characters = indexById(game.characters.keys());
  const rooms = [...game.rooms].map(([id, room]) => compileRoom(game, bind, characters, id, room));
  return {
    slots: bind.slots,
    slotOf: bind.slotOf,
    dimensions: compileDimensions(game, bind, rooms),
    rooms,
    characters: compileCharacters(game, bind, scenes),
    scenes: [...game.story_scenes].map(([id, scene]) => compileScene(bind, id, scene)),
    triggers: compileTriggers(game, bind, scenes, characters),
    chores: compileChores(game, bind),
  };
});

import { MultiMap } from '../change/multimap';
import type { Path } from '../change/path';
import { addressOf, QuestState } from '../data/address';
import { type Binder, NONE } from './binder';
import { gameEvent } from './events';
import { BARE_WORLD, type LoweredWorld } from './lowered-world';
import { levelsOf, placementOf } from './placement';
import {
  type ActionRule,
  type DimensionRule,
  type Gate,
  type Guard,
  at as item,
  type Placement,
  type SpeakerRule,
  type Test,
  type TestOrigin,
  type Write,
} from './rules';

const PLACES = { anywhere: 'anywhere', dungeon: 'inRoom', restaurant: 'outside' } as const;

function lowerChores(bind: Binder): ActionRule[] {
  const { game } = bind;
  const is = (address: string, value: number, at: Path, origin: TestOrigin): Test =>
    bind.test({ address, op: '==', value }, at, origin);
  const set = (address: string, value: number, at: Path): Write =>
    bind.write({ address, op: 'set', value }, at, 'implicit');
  const toCook = (recipe: string | undefined): Guard =>
    recipe === undefined
      ? NONE
      : bind.guard(game.recipes.get(recipe)?.conditions, ['recipes', recipe], 'conditions', 'recipe');
  const chores: ActionRule[] = [];
  for (const [id, { conditions, fixed_recipe, on_seated, on_served }] of game.customer_profiles) {
    const at = ['customer_profiles', id];
    const [seated, served] = [addressOf('customer_profiles.*.seated', id), bind.internal('served', id, 'visit')];
    const meal = bind.count(addressOf('customer_profiles.*.times_served', id), at);
    chores.push(
      {
        text: `seat ${id}`,
        event: gameEvent('seated', id),
        tests: [is(seated, 0, at, 'repeat'), ...bind.guard(conditions, at)],
        writes: [set(seated, 1, at), ...bind.effects(on_seated, at, 'on_seated')],
      },
      {
        text: `serve ${id}`,
        event: gameEvent('served', id),
        tests: [is(seated, 1, at, 'action'), is(served, 0, at, 'repeat'), ...toCook(fixed_recipe)],
        writes: [set(served, 1, at), meal, ...bind.effects(on_served, at, 'on_served')],
      },
      {
        text: `dismiss ${id}`,
        event: gameEvent('dismissed', id),
        tests: [is(seated, 1, at, 'action')],
        writes: [set(seated, 0, at), set(served, 0, at)],
      },
    );
  }
  for (const [id, { set_aside }] of game.quests) {
    if (!set_aside) continue;
    const at = ['quests', id, 'set_aside'];
    const dish = addressOf('key_items.*.owned', set_aside.key_item);
    const hasRoom = bind.test({ address: dish, op: '<', value: item(bind.slots, bind.slot(dish)).max }, at, 'repeat');
    chores.push({
      text: `set_aside ${id}`,
      event: gameEvent('set_aside', id),
      tests: [
        is(addressOf('quests.*.state', id), QuestState.inProgress, at, 'action'),
        ...toCook(set_aside.recipe),
        hasRoom,
      ],
      writes: [bind.write({ address: dish, op: 'add', value: 1 }, [...at, 'key_item'], 'effect')],
    });
  }
  for (const [id, { conditions, on_hired }] of game.employees) {
    const [at, hired] = [['employees', id], addressOf('employees.*.hired', id)];
    chores.push({
      text: `hire ${id}`,
      event: gameEvent('hired', id),
      tests: [is(hired, 0, at, 'repeat'), ...bind.guard(conditions, at)],
      writes: [set(hired, 1, at), ...bind.effects(on_hired, at, 'on_hired')],
    });
  }
  return chores;
}

/** Of dimensions that share an `order`, only the first in the file is ever entered. */
function lowerDimensions(bind: Binder, placements: readonly Placement[]): DimensionRule[] {
  const dimensions = [...bind.game.dimensions]
    .map(([id, { order, conditions }]) => ({
      id,
      order,
      tests: bind.guard(conditions, ['dimensions', id]),
      levels: levelsOf(placements, id),
    }))
    .sort((a, b) => a.order - b.order)
    .filter(({ order }, index, all) => order !== all[index - 1]?.order);
  return dimensions.length > 0
    ? dimensions
    : [{ id: undefined, order: 1, tests: NONE, levels: levelsOf(placements, undefined) }];
}

/** A restaurant, and under it a dungeon of levels in each dimension. */
export function lowerDungeon(bind: Binder): LoweredWorld {
  const { game } = bind;
  const placements = [...game.rooms.values()].map(placementOf);
  const seats = new MultiMap<number>();
  for (const [id, { character }] of game.customer_profiles)
    if (character !== undefined) seats.add(character, bind.slot(addressOf('customer_profiles.*.seated', id)));
  const gates = (['recipes', 'customer_profiles', 'employees', 'dimensions'] as const).flatMap((collection) =>
    [...game[collection]].map(
      ([id, { conditions }]): Gate => ({
        collection,
        id,
        tests: bind.guard(conditions, [collection, id]),
        inverted: false,
      }),
    ),
  );
  const speakers = [...game.characters.keys()].flatMap((id, character): SpeakerRule[] => {
    const at = ['characters', id];
    const any = seats
      .get(id)
      .map((seat) => [bind.test({ address: item(bind.slots, seat).key, op: '==', value: 1 }, at, 'action')]);
    return any.length > 0 ? [{ character, tests: [{ any, origin: 'action', at }] }] : [];
  });
  const dimensions = lowerDimensions(bind, placements);
  return {
    world: { ...BARE_WORLD, dimensions, placements, chores: lowerChores(bind), speakers, canLeave: true },
    gates,
    seatsOf: (character) => seats.get(character),
    placeOf: ({ place = 'anywhere' }) => PLACES[place],
  };
}

import { chance } from './chance';
import { add, set, step, when } from './games';

/**
 * A small game that uses every rule. It has two stories that mostly keep to their own values, so that slices leave
 * something out. `wild` adds values with no maximum that effects raise and lower.
 */
export function randomGame(seed, wild) {
  const { random, below, pick, maybe, upTo } = chance(seed);
  const scope = () => pick(undefined, undefined, undefined, 'run', 'dimension');
  const mixing = pick(0, 0, 0.05, 0.2);
  const side = (own) => (random() < mixing ? pick('a', 'b') : own);
  const hasDimensions = random() < 0.25;

  const condition = (own) => {
    const x = side(own);
    const flag = (address) => when(address, pick('==', '==', '!='), pick(true, true, false));
    const number = (address, most) => when(address, pick('==', '!=', '<', '<=', '>', '>=', '>='), below(most + 1));
    return pick(
      () => flag(`fact.${x}`),
      () => flag(`fact.${x}`),
      () => number(`fact.${x}_count`, 3),
      () => number(`quests.${x}.state`, 2),
      () => when(`quests.${x}.state`, '==', below(2)),
      () => flag(pick(`rooms.${x}0.current`, `rooms.${x}1.cleared`, `customer_profiles.${x}.seated`)),
      () => flag(pick(`key_items.${x}.owned`, `weapons.${x}.owned`, `employees.${x}.hired`)),
      () =>
        number(
          pick(
            `characters.${x}.times_talked`,
            `story_triggers.${x}0.times_fired`,
            `enemies.${x}.times_killed`,
            `customer_profiles.${x}.times_served`,
          ),
          2,
        ),
      () => number(pick('player.dimension', `quests.${x}.stage`, 'player.coins'), 2),
    )();
  };
  const effect = (own) => {
    const x = side(own);
    return pick(
      () => set(`fact.${x}`, pick(true, false)),
      () => set(`fact.${x}`, pick(true, false)),
      () => pick(add, add, set)(`fact.${x}_count`, pick(1, 1, -1, -1, 2, -2)),
      () => set(`quests.${x}.state`, pick(1, 1, 1, 2, 2, 3, 0)),
      () => set(`quests.${x}.state`, pick(1, 2)),
      () => add(pick(`key_items.${x}.owned`, `weapons.${x}.owned`, `quests.${x}.stage`), pick(1, 1, -1)),
      () => add('player.coins', wild ? pick(1, -1, -2) : 1),
    )();
  };
  const conditions = (x, most = 2) => upTo(most, () => condition(x));
  const effects = (x, most = 2) => upTo(most, () => effect(x));
  const scene = (x) => {
    const target = () => pick('end', 'end', 'end', 'end', 'top', undefined, undefined, undefined);
    const choice = () => ({
      type: 'choice',
      options: [0, 1].map(() => ({ conditions: conditions(x, 1), goto: target() })),
    });
    const jump = () =>
      pick({ type: 'end' }, { type: 'line' }, { type: 'line' }, { type: 'goto', label: pick('end', 'end', 'top') });
    const body = upTo(3, () =>
      pick(
        choice,
        choice,
        () => step(effect(x)),
        () => step(effect(x)),
        () => step(effect(x)),
        jump,
      )(),
    );
    return { steps: [{ type: 'label', name: 'top' }, ...body, { type: 'label', name: 'end' }] };
  };
  const room = (x) => {
    const place = { level: 1 + below(3), dimension: hasDimensions ? pick('first', 'second', undefined) : undefined };
    return {
      ...(random() < 0.5 ? place : { replaces: { ...place, chance: pick(0.5, 0.5, 1, 1, 1, 0) } }),
      conditions: conditions(x, 1),
      elements: upTo(1, () => side(x)),
      waves: upTo(2, () => ({ conditions: conditions(x, 1), enemies: upTo(1, () => side(x)) })),
    };
  };
  const inTheWay = () => ({
    replaces: { level: pick(1, 2), chance: pick(0.5, 1) },
    conditions: [condition('b')],
    waves: upTo(1, () => ({ enemies: ['b'] })),
  });
  const trigger = (x) => ({
    place: pick(undefined, undefined, 'dungeon', 'restaurant'),
    conditions: [condition(x), ...conditions(x, 1)],
    once: random() < 0.3,
    on_fired: effects(x),
    ...pick({}, {}, { scene: `${side(x)}${below(3)}` }, { scene: `${side(x)}${below(3)}` }, { dialogue: side(x) }),
  });
  const each = (make, ...suffixes) =>
    Object.fromEntries(
      (suffixes.length > 0 ? suffixes : ['']).flatMap((suffix) => ['a', 'b'].map((x) => [x + suffix, make(x)])),
    );

  const game = {
    facts: {
      ...each(() => ({ scope: scope(), default: pick(undefined, undefined, true), set_by_game: random() < 0.15 })),
      ...each(
        () => ({
          type: 'int',
          max: wild ? undefined : pick(2, 4),
          default: pick(0, 0, 2),
          scope: scope(),
          set_by_game: random() < 0.05,
        }),
        '_count',
      ),
    },
    quests: each((x) => ({
      scope: maybe(0.2, scope),
      stages: [{}, {}],
      set_aside: maybe(0.3, () => ({ recipe: x, key_item: x })),
    })),
    key_items: each(() => ({ scope: scope() })),
    recipes: each((x) => ({ conditions: conditions(x, 1) })),
    weapons: each((x) => ({ damage_types: [x], starting: random() < 0.3, scope: scope() })),
    enemies: each((x) => ({
      resistances: maybe(0.4, () => ({ direct: 0, [x === 'a' ? 'b' : 'a']: pick(0.1, 0.1, 1) })),
      on_killed: effects(x, 1),
    })),
    characters: each((x) => ({
      dialogues: upTo(3, () => ({ conditions: conditions(x), scene: `${side(x)}${below(3)}` })),
    })),
    story_scenes: each(scene, 0, 1, 2),
    story_triggers: each(trigger, 0, ...upTo(2, (_, index) => index + 1)),
    dimensions: hasDimensions
      ? { first: { order: 1 }, second: { order: 2, conditions: conditions(pick('a', 'b'), 1) } }
      : {},
    rooms: { ...each(room, 0, 1), ...maybe(0.5, () => ({ plain: { level: 1 + below(2) } })) },
    room_elements: each((x) => ({
      character: x,
      vanish_conditions: conditions(x, 1),
      required_item: maybe(0.1, () => x),
    })),
    customer_profiles: each((x) => ({
      character: maybe(0.5, () => x),
      conditions: conditions(x, 1),
      fixed_recipe: maybe(0.5, () => x),
      on_seated: maybe(0.3, () => effects(x)),
      on_served: effects(x, 1),
    })),
    employees: each((x) => ({ conditions: [condition(x)], scope: scope(), on_hired: effects(x, 1) })),
  };
  // Pure chance seldom makes a quest that is finished deep in the dungeon, where other rooms can get in the way.
  if (random() < 0.6) {
    const state = 'quests.a.state';
    const goal = pick('rooms.a0.current', 'rooms.a0.cleared', 'rooms.a1.current');
    game.story_triggers.begin = { once: true, conditions: conditions('a', below(2)), on_fired: [set(state, 1)] };
    const finish = { conditions: [when(state, '==', 1), when(goal, '==', true)], on_fired: [set(state, 2)] };
    if (random() < 0.6) game.story_triggers.finish = finish;
    else {
      game.story_scenes.finish = { steps: [step(set(state, 2))] };
      game.characters.a.dialogues = [
        ...upTo(1, () => ({ conditions: [condition('b')], scene: 'b0' })),
        { scene: 'finish' },
      ];
      game.rooms.a0.elements = ['a'];
    }
    if (random() < 0.7) game.rooms.a0.conditions = [];
    if (random() < 0.5)
      Object.assign(game.rooms, {
        a0: { ...game.rooms.a0, replaces: undefined, level: 2 },
        b0: { ...game.rooms.b0, ...inTheWay() },
      });
  }
  return JSON.parse(JSON.stringify(game));
}

import { chance } from './chance';
import { add, set, step, when } from './games';
import { randomGame } from './random-game';

const SIDES = ['a', 'b'];
const ROOMS = ['a0', 'a1', 'b0', 'b1'];

/**
 * A small game that uses all of schema 93, most often on a map. It starts from a game of schema 92, whose fields a map
 * must then leave unread. `wild` adds values with no maximum that effects raise and lower.
 */
export function randomGame93(seed, wild) {
  const { random, below, pick, maybe, upTo } = chance(seed ^ 0x5bd1e995);
  const base = randomGame(seed, wild);
  const isMap = random() < 0.75;
  const mixing = pick(0, 0.05, 0.2);
  const side = (own) => (random() < mixing ? pick(...SIDES) : own);
  const item = (x) => `items.${x === 'a' ? 'Iron Key: old' : '12'}.owned`;
  let ids = 0;

  const comparison = (own) => {
    const x = side(own);
    const flag = (address) => when(address, '==', pick(true, true, false));
    const number = (address, low, high) =>
      when(address, pick('==', '!=', '<', '<=', '>', '>=', '>='), low + below(high - low + 1));
    return pick(
      () => flag(`fact.${x}`),
      () => flag(`quests.${x}.reached.${pick('first', 'Second')}`),
      () => number(`fact.${x}_count`, -2, 2),
      () => when(`quests.${x}.state`, '==', below(2)),
      () => number(item(x), 0, 1),
      () => flag(pick(`rooms.${x}0.current`, `rooms.${x}1.cleared`)),
      () => number(pick(`story_scenes.${x}${below(3)}.times_played`, `enemies.${x}.times_killed`), 0, 1),
    )();
  };
  const clause = (x, depth = 0) =>
    random() < 0.15 && depth < 2
      ? { any: upTo(2, () => [clause(x, depth + 1), ...upTo(1, () => comparison(x))]) }
      : comparison(x);
  const conditions = (x, odds) => maybe(odds, () => [clause(x)]);
  const effect = (own) => {
    const x = side(own);
    return pick(
      () => set(`fact.${x}`, pick(true, false)),
      () => set(`quests.${x}.reached.${pick('first', 'Second')}`, pick(true, true, false)),
      () => pick(add, add, set)(`fact.${x}_count`, pick(1, -1, -1, 2)),
      () => set(`quests.${x}.state`, pick(1, 1, 1, 2, 2, 3)),
      () => set(`quests.${x}.state`, pick(1, 2)),
      () => (wild ? add(item(x), pick(1, -1)) : pick(add(item(x)), set(item(x), 0))),
    )();
  };
  const spendable = () => ({ id: `l${++ids}`, once: maybe(0.2, () => true) });

  const scene = (x) => {
    const body = (depth) => upTo(depth === 0 ? 3 : 2, () => ({ ...anyStep(depth), conditions: conditions(x, 0.2) }));
    const options = (depth, more) =>
      [0, ...upTo(1, () => 0)].map(() => ({
        ...spendable(),
        conditions: conditions(x, 0.4),
        steps: maybe(0.8, () => body(depth + 1)),
        ...more(),
      }));
    const plain = [
      () => step(effect(x)),
      () => step(effect(x)),
      () => step(effect(x)),
      () => ({
        type: 'line',
        ...spendable(),
        speaker: maybe(0.7, () => x),
        text: pick('Hm.', `At {fact.${x}_count}, \\{so} {name}.`, { en: `[b]{${item(x)}}`, fr: 'Euh.' }),
      }),
      () =>
        pick(
          { type: 'end' },
          { type: 'command', name: 'shake', args: pick(undefined, [1.5, 'far', true]) },
          { type: 'goto', label: pick('inner', 'end', 'end', 'top') },
        ),
      () =>
        pick(
          { type: 'move', room: pick(...ROOMS) },
          { type: 'goto', scene: `${side(x)}${below(3)}`, label: pick(undefined, 'inner', 'end') },
        ),
    ];
    const anyStep = (depth) =>
      pick(
        ...plain,
        ...(depth < 2
          ? [
              () => ({
                type: 'choice',
                options: options(depth, () => ({
                  text: `Go {fact.${x}}`,
                  goto: pick(undefined, undefined, undefined, 'end', 'top', 'inner'),
                })),
              }),
              () => ({ type: 'if', branches: options(depth, () => ({})) }),
              () =>
                random() < 0.5
                  ? { type: 'random', options: options(depth, () => ({ weight: pick(undefined, 2, 0.5, 0) })) }
                  : step(effect(x)),
            ]
          : []),
      )();
    const steps = body(0);
    const bodies = [
      steps,
      ...steps.flatMap(({ options = [], branches = [] }) =>
        [...options, ...branches].flatMap((each) => (each.steps ? [each.steps] : [])),
      ),
    ];
    const holder = pick(...bodies);
    holder.splice(below(holder.length + 1), 0, { type: 'label', name: 'inner' });
    return { steps: [{ type: 'label', name: 'top' }, ...steps, { type: 'label', name: 'end' }] };
  };

  const game = { ...base, schema_version: 93, world: { start: isMap ? 'a1' : undefined, inventory: ['items'] } };
  game.items = { 'Iron Key: old': {}, 12: { set_by_game: random() < 0.2 } };
  for (const x of SIDES) {
    Object.assign(game.facts[`${x}_count`], { min: pick(undefined, -1, -2), max: wild ? undefined : 2 });
    game.quests[x].stages = [{ id: 'first' }, { id: 'Second' }];
    for (const rank of [0, 1, 2]) game.story_scenes[`${x}${rank}`] = scene(x);
    game.room_elements[x].conditions = conditions(x, 0.2);
    game.room_elements[`${x} thing`] = {
      ...pick(
        { scene: `${x}${below(3)}` },
        { scene: `${x}${below(3)}` },
        { enemy: x },
        { enemy: x, scene: `${x}0`, character: x },
      ),
      once: random() < 0.5,
      conditions: conditions(x, 0.3),
    };
    for (const id of [`${x}0`, `${x}1`]) {
      const room = game.rooms[id];
      if (random() < 0.6) room.elements = [...room.elements, `${side(x)} thing`];
      if (isMap && random() < 0.6) Object.assign(room, { waves: [], conditions: [] });
      room.exits = [0, ...upTo(2, () => 0)].map(() => ({ room: pick(...ROOMS), conditions: conditions(x, 0.3) }));
    }
    // With a restaurant as well as all the above, a dungeon has too many states to list.
    if (!isMap && random() < 0.8) Object.assign(game.customer_profiles[x], { conditions: [{ any: [] }] });
  }
  return JSON.parse(JSON.stringify(game));
}

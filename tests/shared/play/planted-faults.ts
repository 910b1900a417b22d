import { chance } from './chance';
import { add, is, set, step, when } from './games';

const STATE = 'quests.errand.state';

/**
 * A random errand that is proved: rooms in a tree with a few more doors, some locked by keys that lie before them, and
 * tasks that wait for one another. It has decoys: a vault that never opens, and lines that are never said.
 */
export function provedErrand(seed) {
  const { below, pick, random } = chance(seed);
  const game = {
    schema_version: 93,
    world: { start: 'r0' },
    facts: { never: {}, rumour: {}, herbs: { type: 'int', max: 6 } },
    quests: { errand: {} },
    rooms: { r0: { exits: [], elements: [] } },
    room_elements: {},
    characters: {},
    story_scenes: {},
    story_triggers: {},
  };
  const anyRoom = () => pick(...Object.keys(game.rooms));
  const place = (id, element, room = anyRoom()) => {
    game.room_elements[id] = element;
    game.rooms[room].elements.push(id);
  };
  const thing = (id, steps, more = {}) => {
    game.story_scenes[id] = { steps };
    place(id, { scene: id, ...more });
  };
  const person = (id, conditions, steps) => {
    game.story_scenes[id] = { steps };
    game.story_scenes[`${id}_idle`] = {
      steps: [{ type: 'choice', options: [{ text: 'Bye.' }, { text: 'Hm.', steps: [] }] }],
    };
    const rumour = random() < 0.4 ? [{ conditions: [is('fact.rumour')], scene: `${id}_idle` }] : [];
    game.characters[id] = { dialogues: [...rumour, { conditions, scene: id }, { scene: `${id}_idle` }] };
    place(id, { character: id });
  };
  const join = (from, to, conditions) => {
    game.rooms[from].exits.push({ room: to, conditions });
    game.rooms[to].exits.push({ room: from });
  };
  const grow = (conditions) => {
    const [from, id] = [anyRoom(), `r${Object.keys(game.rooms).length}`];
    game.rooms[id] = { exits: [], elements: [] };
    join(from, id, conditions);
  };
  const offer = (effects, conditions) => [
    {
      type: 'choice',
      options: [
        { text: 'Yes.', conditions, steps: effects.map(step) },
        { text: 'Later.', steps: [] },
      ],
    },
  ];
  const tasks = {
    talk: (id, needs, done) => person(id, needs, offer([done])),
    use: (id, needs, done) => thing(id, [step(done)], { conditions: needs }),
    arrive: (id, needs, done) => {
      game.story_triggers[id] = { conditions: [is(`rooms.${anyRoom()}.current`), ...needs], on_fired: [done] };
    },
    story: (id, needs, done) => {
      const jump = (scene) => ({ type: 'goto', scene });
      const options = ['left', 'right'].map((side) => ({ text: side, steps: [jump(`${id}_${side}`)] }));
      thing(id, [{ type: 'choice', options }], { conditions: needs, once: true });
      for (const side of ['left', 'right'])
        game.story_scenes[`${id}_${side}`] = { steps: [{ type: 'line', text: side }, jump(`${id}_end`)] };
      game.story_scenes[`${id}_end`] = { steps: [step(done)] };
    },
    gather: (id, needs, done) => {
      for (const rank of [0, 1]) thing(`${id}_herb${rank}`, [step(add('fact.herbs'))], { once: true });
      person(id, needs, offer([add('fact.herbs', -2), done], [when('fact.herbs', '>=', 2), is(done.address, false)]));
    },
  };
  grow();
  person('giver', [is(STATE, 0)], offer([set(STATE)]));
  let needs = [is(STATE)];
  const kinds = Object.keys(tasks);
  for (let rank = 0, count = 2 + below(3); rank < count; rank++) {
    const [id, [kind]] = [`t${rank}`, kinds.splice(below(kinds.length), 1)];
    game.facts[id] = {};
    grow();
    tasks[kind](id, needs, set(`fact.${id}`, true));
    needs = [is(STATE), is(`fact.${id}`, true)];
    if (random() < 0.5) grow([is(`fact.${id}`, true)]);
  }
  person('thanker', needs, offer([set(STATE, 2)]));
  if (random() < 0.3) join(anyRoom(), anyRoom(), needs.slice(1));
  grow([is('fact.never', true)]);
  return JSON.parse(JSON.stringify(game));
}

function* nodesOf(value, path = []) {
  if (typeof value !== 'object') return;
  yield [path, value];
  for (const [key, child] of Object.entries(value)) yield* nodesOf(child, [...path, key]);
}

/** Each changes one field of a game, and gives that field's path. */
export const FAULTS = {
  'a locked exit': (where) => {
    const [path, exit] = where((path) => path.at(-2) === 'exits');
    exit.conditions = [is('fact.never', true)];
    return path;
  },
  'an exit locked by what lies behind it': (where) => {
    const [path, exit] = where((path) => path.at(-2) === 'exits');
    exit.conditions = [is('fact.t1', true)];
    return path;
  },
  'a missing exit': (where, below) => {
    const [path, exits] = where((path) => path.at(-1) === 'exits');
    exits.splice(below(exits.length), 1);
    return path;
  },
  'a condition that never holds': (where) => {
    const [path, conditions] = where((path) => path.at(-1) === 'conditions');
    return [...path, conditions.push(is('fact.never', true)) - 1];
  },
  'a count too high': (where) => {
    const [path, condition] = where((_, { op }) => op === '>=');
    condition.value++;
    return path;
  },
  'an effect turned round': (where) => {
    const [path, effect] = where((_, { op, value }) => op === 'set' && value === true);
    effect.value = false;
    return path;
  },
  'an option that spends what is needed': (where, below) => {
    const [path, steps] = where((path, steps) => path.at(-3) === 'options' && steps.length === 0);
    steps.push(step([add('fact.herbs', -1), set('fact.t0', false), set('fact.rumour', true)][below(3)]));
    return [...path, 0];
  },
  'a forgotten jump': (where) => {
    const [path, steps] = where((path, steps) => path.length === 3 && steps[1]?.type === 'goto');
    steps.pop();
    return path;
  },
  'a conversation that happens once': (where) => {
    const [[, scene]] = where((_, { type, options }) => type === 'choice' && options[0].text === 'Yes.');
    const [, element] = where((_, { character }) => character === scene);
    Object.assign(element, { character: undefined, scene, once: true });
    return ['room_elements', scene, 'once'];
  },
  'a line that hides the others': (where) => {
    const [path, lines] = where((path) => path.at(-1) === 'dialogues');
    lines.unshift(lines.pop());
    return [...path, 0];
  },
};

/** Undefined where the game has no field of that kind. */
export function plant(game, fault, seed) {
  const { below } = chance(seed ^ 0x2545f491);
  let isMissing = false;
  const where = (isWanted) => {
    const found = [...nodesOf(game)].filter(([path, value]) => isWanted(path, value));
    isMissing = found.length === 0;
    return found[below(found.length)] ?? [[], []];
  };
  const path = FAULTS[fault](where, below);
  return isMissing ? undefined : path.join('.');
}

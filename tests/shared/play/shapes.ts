import { add, bob, is, set, step, when } from './games';

const range = (count) => Array.from({ length: count }, (_, index) => index);
const state = (id) => `quests.${id}.state`;
const item = (id) => `key_items.${id}.owned`;

/**
 * The shapes that stories really take, in a dungeon or on a map. Each gives its data, and the quests that have a dead
 * end once one is planted in the part numbered `planted`.
 */
class Story {
  constructor(world) {
    this.isMap = world === 'map';
    const collections = 'facts quests key_items characters story_scenes story_triggers room_elements enemies rooms';
    this.data = { schema_version: 93, ...Object.fromEntries(collections.split(' ').map((name) => [name, {}])) };
    const { data } = this;
    data.enemies.rat = {};
    data.rooms.square = { elements: [] };
    data.rooms.road = { waves: [{ enemies: ['rat'] }] };
    data.rooms.wood = {};
    if (this.isMap) {
      data.world = { start: 'square' };
      this.join('square', 'road');
      this.join('road', 'wood');
    } else {
      Object.assign(data, { dimensions: { land: { order: 1 } }, customer_profiles: {} });
      for (const [index, id] of ['square', 'road', 'wood'].entries()) data.rooms[id].level = index + 1;
    }
  }

  join(from, to) {
    const { rooms } = this.data;
    rooms[from].exits = [...(rooms[from].exits ?? []), { room: to }];
    rooms[to].exits = [...(rooms[to].exits ?? []), { room: from }];
  }

  person(id) {
    const { data } = this;
    if (data.characters[id]) return data.characters[id].dialogues;
    data.characters[id] = { dialogues: [] };
    if (!this.isMap) data.customer_profiles[id] = { character: id };
    else {
      data.room_elements[id] = { character: id };
      data.rooms.square.elements.push(id);
    }
    return data.characters[id].dialogues;
  }

  line(who, scene, conditions, steps) {
    this.person(who).push({ conditions, scene });
    this.data.story_scenes[scene] = { steps: [{ type: 'line', speaker: who, text: 'Well.' }, ...steps] };
  }

  /** Someone asks for a thing, which a guard drops once in a room of its own. `isPlanted` lets the player drop it. */
  fetch(index, { giver = `q${index}`, needs = [], cost = [], reward = [], isPlanted = false }) {
    const { data } = this;
    const id = `q${index}`;
    data.quests[id] = {};
    data.key_items[id] = {};
    data.enemies[id] = {};
    data.rooms[id] = { waves: [{ enemies: [id] }] };
    if (this.isMap) this.join(['square', 'road', 'wood'][index % 3], id);
    else
      Object.assign(data.rooms[id], {
        replaces: { dimension: 'land', level: 1 + (index % 3), chance: 0.5 },
        conditions: [is(state(id))],
      });
    data.story_triggers[`${id}_drop`] = {
      once: true,
      conditions: [is(state(id)), when(`enemies.${id}.times_killed`, '>=', 1)],
      on_fired: [add(item(id))],
    };
    const options = [
      { text: 'Here', steps: [add(item(id), -1), set(state(id), 2), ...reward].map(step) },
      ...(isPlanted ? [{ text: 'Drop it', steps: [step(add(item(id), -1))] }] : []),
      { text: 'Later' },
    ];
    this.line(giver, `${id}_thanks`, [is(state(id)), when(item(id), '>=', 1)], [{ type: 'choice', options }]);
    this.line(giver, `${id}_ask`, [is(state(id), 0), ...needs], [set(state(id)), ...cost].map(step));
  }
}

const plantedIn = (planted, ...others) => (planted === undefined ? [] : [`q${planted}`, ...others]);

function innkeeper(count, world, planted) {
  const story = new Story(world);
  for (const index of range(count)) story.fetch(index, { giver: 'innkeeper', isPlanted: index === planted });
  return { data: story.data, deadEnds: plantedIn(planted) };
}

function mainLine(count, world, planted) {
  const story = new Story(world);
  for (const index of range(count))
    story.fetch(index, { needs: index > 0 ? [is(state(`q${index - 1}`), 2)] : [], isPlanted: index === planted });
  return { data: story.data, deadEnds: plantedIn(planted) };
}

function finale(count, world, planted) {
  const story = new Story(world);
  for (const index of range(count)) story.fetch(index, { isPlanted: index === planted });
  story.data.quests.finale = {};
  const all = range(count).map((index) => is(state(`q${index}`), 2));
  story.line('king', 'crowning', [is(state('finale')), ...all], [step(set(state('finale'), 2))]);
  story.line('king', 'summons', [is(state('finale'), 0)], [step(set(state('finale')))]);
  return { data: story.data, deadEnds: plantedIn(planted, 'finale') };
}

/** Two quests in three raise it, and the third spends it. The last needs all that can be left, so waste is a dead end. */
function reputation(count, world, planted) {
  const story = new Story(world);
  const { data } = story;
  const atLeast = (amount) => [when('fact.fame', '>=', amount)];
  data.facts.fame = { type: 'int' };
  for (const index of range(count)) {
    const spends = { needs: atLeast(3), cost: [add('fact.fame', -1)] };
    story.fetch(index, index % 3 === 2 ? spends : { needs: atLeast(index >> 2), reward: [add('fact.fame', 2)] });
  }
  const spenders = Math.floor(count / 3);
  data.quests.title = {};
  story.line(
    'king',
    'knighting',
    [is(state('title')), ...atLeast(2 * count - 3 * spenders)],
    [step(set(state('title'), 2))],
  );
  story.line('king', 'summons', [is(state('title'), 0)], [step(set(state('title')))]);
  if (planted === undefined) return { data, deadEnds: [] };
  data.facts.boasted = {};
  const boast = [set('fact.boasted'), add('fact.fame', -1)].map(step);
  story.line('bard', 'boast', [is(state(`q${planted}`), 2), is('fact.boasted', 0), ...atLeast(1)], boast);
  return { data, deadEnds: ['title'] };
}

function menu(count, world, planted) {
  const story = new Story(world);
  const { data } = story;
  data.quests.inquest = {};
  for (const index of range(count)) data.facts[`told${index}`] = {};
  const topics = range(count).map((index) => {
    const told = step(set(`fact.told${index}`));
    const answers = { type: 'choice', options: [{ text: 'Listen', steps: [told] }, { text: 'Interrupt' }] };
    return { id: `topic${index}`, once: true, text: 'Ask', goto: 'top', steps: [index === planted ? answers : told] };
  });
  const conditions = range(count).map((index) => is(`fact.told${index}`));
  const accuse = { text: 'Accuse', conditions, steps: [step(set(state('inquest'), 2))] };
  story.line(
    'witness',
    'questions',
    [when(state('inquest'), '<', 2)],
    [
      step(set(state('inquest'))),
      { type: 'label', name: 'top' },
      { type: 'choice', options: [...topics, accuse, { text: 'Bye' }] },
    ],
  );
  return { data, deadEnds: planted === undefined ? [] : ['inquest'] };
}

const BOBS_OWN = /\b(bob(_\w+)?|el_tuna\w*|egg_launcher|wild_ride|egg)\b/g;

/** On a map, the levels become a corridor with the variants off it, and the guest waits by the door. */
function onMap(data) {
  const levelOf = ({ replaces, level }) => replaces?.level ?? level;
  const rooms = Object.entries(data.rooms).filter(
    ([, room]) => (room.replaces?.dimension ?? room.dimension) === 'cellars',
  );
  const halls = ['door', ...[...new Set(rooms.map(([, room]) => levelOf(room)))].sort().map((level) => `hall${level}`)];
  const { conditions } = data.dimensions.cold_store;
  const next = {
    ...data,
    schema_version: 93,
    world: { start: 'door' },
    dimensions: {},
    customer_profiles: {},
    employees: {},
  };
  next.rooms = { beyond: { conditions, exits: [{ room: 'door' }] } };
  for (const [rank, id] of halls.entries())
    next.rooms[id] = {
      elements: [],
      exits: [halls[rank - 1], halls[rank + 1] ?? 'beyond'].flatMap((room) => (room ? { room } : [])),
    };
  for (const [id, { waves, elements, conditions, ...room }] of rooms) {
    const hall = `hall${levelOf(room)}`;
    // With no way to flee, a lair only opens to one who can win there.
    const armed = id.startsWith('el_tuna') ? [is(`weapons.egg_launcher_${id.split('_').at(-1)}.owned`)] : [];
    next.rooms[id] = { waves, elements, conditions, exits: [{ room: hall }] };
    next.rooms[hall].exits.push({ room: id, conditions: armed });
  }
  const guests = Object.entries(data.customer_profiles).filter(([, { character }]) => character);
  for (const [id, { conditions, on_served }] of guests) {
    const copy = id.split('_').at(-1);
    const quest = `quests.bob_hungry_horse_${copy}`;
    const cook = [is(`${quest}.state`), is(`${quest}.stage`)];
    next.story_scenes[id] = { steps: on_served.map(step) };
    next.room_elements[id] = { scene: id, conditions: cook };
    next.room_elements[`${id} order`] = { scene: `${id} order`, conditions };
    next.story_scenes[`${id} order`] = { steps: [step(set(`${quest}.stage`))] };
    next.story_triggers[`el_tuna_first_meeting_${copy}`].conditions = [
      is('rooms.hall1.current'),
      is(`${quest}.state`, 0),
    ];
    next.rooms.door.elements.push(id, `${id} order`);
  }
  const isOfMap = (record) => !/customer_profiles\.|employees\./.test(JSON.stringify(record));
  next.story_triggers = Object.fromEntries(
    Object.entries(next.story_triggers).filter(([, trigger]) => isOfMap(trigger)),
  );
  return next;
}

/** Copies of the sample's quest, with a gate and a last quest that need every boss. `planted` can lose its weapon. */
function bobs(count, world, planted) {
  const data = bob();
  for (const [name, records] of Object.entries(data)) {
    if (name === 'ingredients' || name.startsWith('audio') || typeof records !== 'object') continue;
    for (const [id, record] of Object.entries(records).filter(([id]) => id.match(BOBS_OWN))) {
      delete records[id];
      for (const index of range(count))
        records[`${id}_${index}`] = JSON.parse(JSON.stringify(record).replace(BOBS_OWN, `$1_${index}`));
    }
  }
  // Each boss fears one launcher only.
  for (const index of range(count))
    for (const other of range(count).filter((other) => other !== index))
      data.enemies[`el_tuna_${index}`].resistances[`egg_${other}`] = 0;
  const bosses = range(count).map((index) => when(`enemies.el_tuna_${index}.times_killed`, '>=', 1));
  data.dimensions.cold_store.conditions = bosses;
  data.quests.gate = {};
  data.story_triggers.gate_seen = { once: true, on_fired: [set(state('gate'))] };
  data.story_triggers.gate_open = { once: true, conditions: bosses, on_fired: [set(state('gate'), 2)] };
  if (planted !== undefined) {
    const weapon = `weapons.egg_launcher_${planted}.owned`;
    data.characters.thief = { dialogues: [{ conditions: [is(weapon)], scene: 'theft' }] };
    data.story_scenes.theft = { steps: [step(set(weapon, 0))] };
    data.room_elements.thief = { character: 'thief' };
    data.rooms.pantry.elements.push('thief');
  }
  return { data: world === 'map' ? onMap(data) : data, deadEnds: planted === undefined ? [] : ['gate'] };
}

export const SHAPES = { innkeeper, mainLine, finale, reputation, menu, bobs };

/**
 * One story of `size` menus in a row, played once, whose answers raise and lower two counts. Each tenth menu has an
 * option that can never be offered. With `planted`, an answer of that menu ends the story with its quest unfinished.
 */
export function longStory(size, planted) {
  const never = [];
  const menu = (rank) => {
    const option = (name, effect, conditions) => ({ id: `${name}${rank}`, once: true, conditions, steps: [effect] });
    const options = [
      option('boast', step(add('fact.bold', 1))),
      option('yield', step(add('fact.bold', -1))),
      option('dodge', step(add('fact.sly', 1)), [when('fact.bold', '<=', 1)]),
      ...(rank % 10 === 5
        ? [option('both', step(add('fact.sly', 1)), [when('fact.sly', '>', 2), when('fact.sly', '<', 2)])]
        : []),
      ...(rank === planted ? [option('flee', { type: 'end' }, [when('fact.bold', '<=', 0)])] : []),
    ];
    if (rank % 10 === 5) never.push(`story_scenes.s${rank}.steps.0.options.3`);
    const frown = { type: 'line', text: 'He frowns.', conditions: [when('fact.sly', '>', 2)] };
    return [`s${rank}`, { steps: [{ type: 'choice', options }, frown, { type: 'goto', scene: `s${rank + 1}` }] }];
  };
  const data = {
    schema_version: 93,
    world: { start: 'hall' },
    rooms: { hall: {} },
    quests: { tale: {} },
    facts: { bold: { type: 'int', min: -1_000_000_000 }, sly: { type: 'int' } },
    story_triggers: { begin: { once: true, on_fired: [set('quests.tale.state', 1)], scene: 's0' } },
    story_scenes: Object.fromEntries([
      ...Array.from({ length: size }, (_, rank) => menu(rank)),
      [`s${size}`, { steps: [step(set('quests.tale.state', 2))] }],
    ]),
  };
  return { data: JSON.parse(JSON.stringify(data)), deadEnds: planted === undefined ? [] : ['tale'], never };
}

import { expect } from 'vitest';
import { lastMoment, playThrough } from '../../../src-shared/play/playthrough';
import { Places } from '../../../src-shared/prover/traps/places';
import { reliesOn } from '../../../src-shared/prover/verdict';
import { PLACE, WAITING_SCENE } from '../../../src-shared/story/rules';

/** The traps of a plain search, and each quest's own dead ends, straight from their definitions. Only the areas are the prover's. */
function plainTraps(rules, { graph }) {
  const { states, moves, parents } = graph;
  const nodes = [...states.keys()];
  const places = new Places(rules, states[0]);
  const areaAt = (node) => places.areaOf(states[node][PLACE] - 1);
  const rests = nodes.filter((node) => states[node][WAITING_SCENE] === 0);
  const spread = (starts, next, isAllowed = () => true) => {
    const found = new Set(starts);
    for (const node of found)
      for (const other of next(node)) if (other !== undefined && isAllowed(other)) found.add(other);
    return found;
  };
  const leadingTo = (goals, isAllowed) => spread(goals, (node) => parents[node], isAllowed);
  const free = leadingTo(rests);
  const held = new Set(nodes.filter((node) => !free.has(node)));
  const hasScenes = held.size > 0;
  const talkAt = (node) => places.talkOf(states[node]);
  const talks = [...new Set([...held].map(talkAt))];
  const areas = places.areas.filter((area) => {
    const out = leadingTo(rests.filter((node) => places.isBackFrom(area, states[node][PLACE] - 1)));
    const inside = rests.filter((node) => areaAt(node) === area && !out.has(node));
    for (const node of inside) held.add(node);
    return inside.length > 0;
  });
  const allowedBy = (exempt) => (node) => !areas.includes(areaAt(node)) || exempt.includes(areaAt(node));
  const reached = (exempt) => spread([0], (node) => moves[node].map(({ to }) => to), allowedBy(exempt));
  /** The states of a player who only enters the traps that a quest needs. */
  const countedFor = (slot) => {
    const wins = (exempt) => [...reached(exempt)].some((node) => states[node][slot] === 2);
    const needed = areas.filter((area) => !wins(areas.filter((other) => other !== area)));
    const winning = [...leadingTo(nodes.filter((node) => states[node][slot] === 2))];
    const helps = (area) =>
      needed.includes(area) || winning.some((node) => states[node][slot] !== 2 && areaAt(node) === area);
    const won = nodes.filter((node) => states[node][slot] === 2);
    const isOver = !won.some((node) => !talkAt(node));
    const scenes = talks.filter((talk) => talk !== undefined);
    const winsWithout = (avoided) => {
      const isOutside = (node) => !avoided.includes(talkAt(node));
      return leadingTo(won.filter(isOutside), isOutside).has(0);
    };
    const always = scenes.filter((talk) => !winsWithout([talk]));
    const areEnough = winsWithout(scenes.filter((talk) => !always.includes(talk)));
    const passed = winning.filter((node) => node === 0 || [...parents[node]].some((from) => states[from][slot] !== 2));
    const more = [...(areEnough ? [] : passed), ...(isOver ? won : [])].map(talkAt);
    const stops = new Set([undefined, ...always, ...scenes.filter((talk) => more.includes(talk))]);
    const isOnPlainWay = (node) =>
      allowedBy(needed)(node) && (stops.has(talkAt(node)) || !scenes.includes(talkAt(node)));
    const suffice = leadingTo(won.filter(isOnPlainWay), isOnPlainWay).has(0);
    const exempt = suffice ? needed : winning.length > 0 ? areas.filter(helps) : areas;
    const bases = nodes.filter((node) => stops.has(talkAt(node))).filter(allowedBy(exempt));
    const through = leadingTo(bases, allowedBy(exempt));
    return {
      counted: [...reached(exempt)].filter((node) => through.has(node)),
      keptOut: areas.filter((area) => !exempt.includes(area)).flatMap(({ rooms }) => rooms),
    };
  };
  return { held, hasScenes, areas, talks, countedFor };
}

/** Every trap that is told is one, none is left out, and each `own_dead_end` is right. With `isExact`, all is decided. */
export function checkTraps(rules, plain, verdict, { isExact, tally, played }) {
  if (plain.partial || plain.states === 0) return;
  const count = (key) => tally.set(key, (tally.get(key) ?? 0) + 1);
  const { held, hasScenes, areas, talks, countedFor } = plainTraps(rules, plain);
  const { states, nodeOf } = plain.graph;
  const { traps, undecided_traps } = verdict;
  for (const { place, witness } of traps) {
    const { state } = lastMoment(playThrough(rules, witness));
    count(`trap ${Object.keys(place)}`);
    expect(held.has(nodeOf(state)), `trap ${JSON.stringify(place)}`).toBe(true);
    if (place.scene) expect(rules.scenes[state[WAITING_SCENE] - 1].id).toBe(place.scene);
    else expect(place.rooms).toContain(rules.rooms[state[PLACE] - 1].id);
  }
  const listed = [...traps, ...undecided_traps];
  const owed = [...areas, ...talks.filter((talk) => talk?.hazard)];
  expect(listed.map(({ key }) => key)).toEqual(expect.arrayContaining(owed.map(({ key }) => key)));
  if (isExact) expect([undecided_traps, traps.some(({ place }) => place.scene)]).toEqual([[], hasScenes]);
  for (const [id, { dead_end, own_dead_end, own_dead_end_witness: witness }] of verdict.quests) {
    const slot = rules.slotOf.get(`quests.${id}.state`);
    const { isAlive, endsWith } = plain.quests.get(id);
    const { counted, keptOut } = countedFor(slot);
    const own = counted.filter((node) => states[node][slot] === 1 && !isAlive(states[node]));
    if (listed.length > 0) count(`own_dead_end ${own_dead_end}, dead_end ${dead_end}`);
    if (own_dead_end === 'unknown' && !isExact) continue;
    // Only a list of all states finds a scene that holds the player because what follows it runs away.
    if (own_dead_end === 'yes' && hasScenes && !listed.some(({ place }) => place.scene)) continue;
    expect(own_dead_end, `own_dead_end of ${id}`).toBe(own.length > 0 ? 'yes' : 'no');
    if (own_dead_end === 'yes') {
      const way = playThrough(rules, witness).moments.slice(played);
      expect(way.filter(({ state }) => keptOut.includes(state[PLACE] - 1))).toEqual([]);
      // A witness may give an answer that the plain search does not try.
      expect([...own, undefined]).toContain(nodeOf(way.at(-1).state));
    } else if (dead_end !== 'no') {
      const doubted = undecided_traps.flatMap(({ place }) => place.rooms ?? []);
      const isDoubted = (state) => doubted.includes(rules.rooms[state[PLACE] - 1]?.id);
      const home = counted.filter((node) => states[node][WAITING_SCENE] === 0 && !isDoubted(states[node]));
      expect(endsWith(trustedBy(rules, verdict, id), home), `${id} relies on more, outside the traps`).toBe(true);
    }
  }
}

/** A verdict may leave out a stated value, and never one that is unstated. */
export function trustedBy(rules, verdict, id) {
  const sources = rules.scenes.flatMap(({ steps }) => steps.flatMap(({ question }) => question?.source.name ?? []));
  const stated = [...rules.slots.map(({ key }) => key), ...sources].filter((name) => !verdict.unstated.has(name));
  return [...reliesOn(verdict, id), ...stated];
}

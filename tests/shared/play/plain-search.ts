import { gameAction, possibleActions } from '../../../src-shared/play/actions';
import { initialState, Turn } from '../../../src-shared/play/turn';
import { allComparisons, allWrites, askedEvents } from '../../../src-shared/story/parts';
import { FIRST_VALUE, WAITING_SCENE } from '../../../src-shared/story/rules';

class Logged extends Turn {
  events = [];
  onEvent(event) {
    this.events.push(event.id);
  }
  onOption(_, option) {
    this.events.push(option.at.join('.'));
  }
}

/**
 * Lists every state of the whole game, breadth first, with none of the prover's reductions. A value that only grows
 * is counted up to just above the largest number that it is compared with. One that is also lowered is followed up
 * to `horizon`, and the search is `partial` if it goes further. Undefined past `limit` states.
 */
export function plainSearch(rules, quests, { limit = 100_000, horizon = 30, from = undefined } = {}) {
  const compared = rules.slots.map(() => []);
  for (const test of allComparisons(rules)) if (test.reads === 'slot') compared[test.index].push(test.value);
  const lowered = new Set(
    allWrites(rules).flatMap(({ write }) => (write.op === 'add' && write.value < 0 ? [write.slot] : [])),
  );
  const caps = rules.slots.map(({ max }, slot) => {
    if (slot < FIRST_VALUE || max < Infinity) return max;
    return lowered.has(slot) && compared[slot].length > 0
      ? Infinity
      : Math.max(rules.slots[slot].min - 1, ...compared[slot]) + 1;
  });
  const settings = rules.slots.flatMap(({ setByGame, min }, slot) => {
    if (!setByGame || compared[slot].length === 0) return [];
    return Array.from({ length: Math.min(caps[slot], horizon) + 1 - min }, (_, rank) =>
      gameAction(rules, slot, min + rank),
    );
  });

  const keyOf = (state) =>
    String.fromCharCode(...state.map((value, slot) => Math.min(value, caps[slot]) - rules.slots[slot].min));
  const keys = [];
  const depths = [];
  const parents = [];
  const beyond = [];
  const nodes = new Map();
  const reached = new Set();
  let runaway = false;
  const arrive = (from, turn) => {
    for (const event of turn.events) reached.add(event);
    runaway ||= turn.runaway !== undefined;
    if (turn.runaway) return;
    if (turn.state.some((value, slot) => caps[slot] === Infinity && value > horizon)) return beyond.push(from);
    const key = keyOf(turn.state);
    if (!nodes.has(key)) {
      nodes.set(key, keys.push(key) - 1);
      depths.push(from < 0 ? 0 : depths[from] + 1);
      parents.push([]);
    }
    if (from >= 0) parents[nodes.get(key)].push(from);
  };
  arrive(-1, from ? new Logged(rules, [...from]) : new Logged(rules, initialState(rules)).play());
  for (let node = 0; node < keys.length; node++) {
    if (keys.length > limit) return undefined;
    const state = rules.slots.map(({ min }, slot) => keys[node].charCodeAt(slot) + min);
    const actions = possibleActions(rules, state);
    if (state[WAITING_SCENE] === 0) actions.push(...settings.filter(({ index, value }) => state[index] !== value));
    for (const action of actions) arrive(node, new Logged(rules, [...state]).play(action));
  }

  const answer = (quest) => {
    const slot = rules.slotOf.get(`quests.${quest}.state`);
    const where = (isWanted) => [...keys.keys()].filter((node) => isWanted(keys[node].charCodeAt(slot), node));
    const leadingTo = (goals) => {
      const found = new Set(goals);
      for (const node of found) for (const parent of parents[node] ?? []) found.add(parent);
      return found;
    };
    const ended = where((state) => state >= 2);
    const alive = leadingTo(ended);
    const hopeful = beyond.length > 0 ? leadingTo([...ended, ...beyond]) : alive;
    return {
      success: depths[where((state) => state === 2)[0]],
      deadEnd: depths[where((state, node) => state === 1 && !hopeful.has(node))[0]],
      isAlive: (state) => alive.has(nodes.get(keyOf(state))),
    };
  };
  return {
    states: keys.length,
    partial: beyond.length > 0,
    runaway,
    reached,
    unreachable: askedEvents(rules).filter((event) => !reached.has(event)),
    quests: new Map(quests.map((quest) => [quest, answer(quest)])),
  };
}

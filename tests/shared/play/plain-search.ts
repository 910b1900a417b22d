import { findAction, gameAction, possibleActions, spelt } from '../../../src-shared/play/actions';
import { gameMaySet, waitingQuestion } from '../../../src-shared/play/state';
import { initialState, Turn } from '../../../src-shared/play/turn';
import { allReadings, allWrites, askedEvents } from '../../../src-shared/story/parts';
import { FIRST_VALUE } from '../../../src-shared/story/rules';

/** Tried wherever any number or text may be given. They lie at and around each constant that the random games compare with. */
export const SAMPLE_VALUES = [0, 0.25, 0.5, 0.75, -1, 1, 2, 3, 999, 1000, '', 'a', 'b'];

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
  const readings = allReadings(rules).filter(({ reads }) => reads === 'slot');
  for (const { index, value = 0 } of readings) compared[index].push(value);
  const calculated = new Set(readings.filter(({ op }) => !op).map(({ index }) => index));
  const lowered = new Set(
    allWrites(rules).flatMap(({ write }) => (write.op === 'add' && write.value < 0 ? [write.slot] : [])),
  );
  const caps = rules.slots.map(({ max, kind, pooled }, slot) => {
    if (slot < FIRST_VALUE || max < Infinity || kind === 'internal' || pooled || calculated.has(slot)) return max;
    return lowered.has(slot) && compared[slot].length > 0
      ? Infinity
      : Math.max(rules.slots[slot].min - 1, ...compared[slot]) + 1;
  });
  const settings = rules.slots.flatMap(({ setByGame, min, pooled }, slot) => {
    if (!setByGame || pooled || compared[slot].length === 0) return [];
    return Array.from({ length: Math.min(caps[slot], horizon) + 1 - min }, (_, rank) =>
      gameAction(rules, slot, min + rank),
    );
  });

  const spelled = rules.slots.filter(({ setByGame, pooled }, slot) => setByGame && pooled && compared[slot].length > 0);
  const hasOtherSettings =
    spelled.some(({ cases }) => !cases) ||
    [...calculated].some((slot) => rules.slots[slot].setByGame && !rules.slots[slot].pooled && caps[slot] > horizon);
  const isFar = (value, slot) => {
    const { pooled, kind } = rules.slots[slot];
    if (!pooled) return caps[slot] === Infinity && value > horizon;
    return kind === 'value' && String(rules.pool[value]).length > (pooled === 'string' ? horizon : Infinity);
  };

  const keyOf = (state) =>
    String.fromCharCode(...state.map((value, slot) => Math.min(value, caps[slot]) - rules.slots[slot].min));
  const keys = [];
  const states = [];
  const depths = [];
  const parents = [];
  const beyond = [];
  const nodes = new Map();
  const reached = new Set();
  let runaway = false;
  /** For each node, its moves with the address that the game sets in each, and the function that it waits for. */
  const [moves, calls] = [[], []];
  const arrive = (from, turn, sets = undefined) => {
    for (const event of turn.events) reached.add(event);
    runaway ||= turn.runaway !== undefined;
    const move = { sets, to: undefined };
    moves[from]?.push(move);
    if (turn.runaway) return;
    if (turn.state.some(isFar)) return beyond.push(from);
    const key = keyOf(turn.state);
    if (!nodes.has(key)) {
      nodes.set(key, keys.push(key) - 1);
      depths.push(from < 0 ? 0 : depths[from] + 1);
      parents.push([]);
    }
    move.to = nodes.get(key);
    if (from >= 0) parents[nodes.get(key)].push(from);
  };
  arrive(-1, from ? new Logged(rules, [...from]) : new Logged(rules, initialState(rules)).play());
  for (let node = 0; node < keys.length; node++) {
    if (keys.length > limit) return undefined;
    const state = rules.slots.map(({ min }, slot) => keys[node].charCodeAt(slot) + min);
    states.push(state);
    const actions = possibleActions(rules, state);
    const tryEach = (verb, values) =>
      actions.push(...values.flatMap((value) => findAction(rules, state, `${verb} ${spelt(value)}`) ?? []));
    const question = waitingQuestion(rules, state);
    [moves[node], calls[node]] = [[], question?.source.kind === 'game' ? question.source.name : undefined];
    if (question && actions.length === 0) {
      tryEach('answer', SAMPLE_VALUES);
      if (question.use.kind === 'computed') beyond.push(node);
    }
    if (gameMaySet(rules, state)) {
      actions.push(...settings.filter(({ text }) => findAction(rules, state, text)));
      for (const { key, cases } of spelled) tryEach(`game ${key}`, cases ?? SAMPLE_VALUES);
      if (hasOtherSettings) beyond.push(node);
    }
    for (const action of actions)
      arrive(
        node,
        new Logged(rules, [...state]).play(action),
        action.kind === 'game' ? rules.slots[action.index].key : undefined,
      );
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
    /** The nodes from which a goal can be reached when the game only does as the player likes for `trusted`. */
    const winning = (goals, trusted, isPicked) => {
      const found = new Set(goals);
      const isWon = ({ sets, to }) => found.has(to) && (sets === undefined || trusted.includes(sets));
      for (const node of found)
        for (const parent of parents[node])
          if (isPicked(calls[parent]) ? moves[parent].some(isWon) : moves[parent].every(isWon)) found.add(parent);
      return found;
    };
    return {
      endsWith: (trusted, among = [...keys.keys()]) => {
        const found = winning(ended, trusted, (name) => name === undefined || trusted.includes(name));
        return among.every((node) => keys[node].charCodeAt(slot) !== 1 || found.has(node));
      },
      succeedsWith: (trusted) =>
        winning(
          where((state) => state === 2),
          trusted,
          () => true,
        ).has(0),
      success: depths[where((state) => state === 2)[0]],
      deadEnd: depths[where((state, node) => state === 1 && !hopeful.has(node))[0]],
      isAlive: (state) => alive.has(nodes.get(keyOf(state))),
    };
  };
  return {
    states: keys.length,
    graph: { states, moves, parents, nodeOf: (state) => nodes.get(keyOf(state)) },
    partial: beyond.length > 0,
    runaway,
    reached,
    unreachable: askedEvents(rules).filter((event) => !reached.has(event)),
    quests: new Map(quests.map((quest) => [quest, answer(quest)])),
  };
}

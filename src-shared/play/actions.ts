import { applied } from '../data/address';
import { at, DIMENSION, type Rules, type State, WAITING_SCENE } from './rules';
import { allHold, canHurt, isPresent, nextRooms, pendingWave, pickedLine, roomOf, waitingChoice } from './state';

/** `index` names the room, character, option, chore or slot that the action is about. */
export interface Action {
  readonly kind: 'enter' | 'leave' | 'fight' | 'talk' | 'choose' | 'chore' | 'next_dimension' | 'game';
  readonly text: string;
  readonly index: number;
  readonly value: number;
}

function action(kind: Action['kind'], text: string = kind, index = 0, value = 0): Action {
  return { kind, text, index, value };
}

const LEAVE = action('leave');
const FIGHT = action('fight');
const NEXT_DIMENSION = action('next_dimension');

export function enterAction(rules: Rules, room: number): Action {
  return action('enter', `enter ${at(rules.rooms, room).id}`, room);
}

export function gameAction(rules: Rules, slot: number, value: number): Action {
  return action('game', `game ${at(rules.slots, slot).address} ${value}`, slot, value);
}

function addTalk(rules: Rules, state: State, index: number, actions: Action[]): void {
  const character = at(rules.characters, index);
  if (pickedLine(rules, state, character)) actions.push(action('talk', `talk ${character.id}`, index));
}

function restaurantActions(rules: Rules, state: State): Action[] {
  const actions: Action[] = [];
  rules.characters.forEach(({ seats }, index) => {
    if (seats.some((seat) => state[seat] === 1)) addTalk(rules, state, index, actions);
  });
  rules.chores.forEach((chore, index) => {
    if (allHold(rules, state, chore.tests)) actions.push(action('chore', chore.text, index));
  });
  const next = rules.dimensions[(state[DIMENSION] ?? 0) + 1];
  if (next && allHold(rules, state, next.tests)) actions.push(NEXT_DIMENSION);
  return actions;
}

/** What the player can do, the game's own `game …` aside. `ways` gives the rooms that lie ahead. */
export function possibleActions(rules: Rules, state: State, ways: typeof nextRooms = nextRooms): Action[] {
  const choice = waitingChoice(rules, state);
  if (choice) {
    return choice.options.flatMap(({ tests }, index) =>
      allHold(rules, state, tests) ? [action('choose', `choose ${index}`, index)] : [],
    );
  }
  const wave = pendingWave(rules, state);
  if (wave) return wave.enemies.every((enemy) => canHurt(rules, state, enemy)) ? [FIGHT, LEAVE] : [LEAVE];
  const room = roomOf(rules, state);
  const actions = room ? [] : restaurantActions(rules, state);
  if (room) {
    const present = room.npcs.filter((npc) => isPresent(rules, state, npc)).map((npc) => npc.character);
    for (const character of new Set(present)) addTalk(rules, state, character, actions);
  }
  for (const next of ways(rules, state)) actions.push(enterAction(rules, next));
  if (room) actions.push(LEAVE);
  return actions;
}

function findGameAction(
  rules: Rules,
  state: State,
  [address = '', word = '', ...rest]: readonly string[],
): Action | undefined {
  const slot = rules.slotOf.get(address);
  const wanted = /^-?\d+$/.test(word) ? Number(word) : ['false', 'true'].indexOf(word);
  const isValue = Number.isSafeInteger(wanted) && (wanted >= 0 || /^-\d+$/.test(word));
  if (slot === undefined || !isValue || rest.length > 0 || state[WAITING_SCENE] !== 0) return undefined;
  const { setByGame, max } = at(rules.slots, slot);
  const value = applied({ op: 'set', value: wanted }, 0, max);
  return setByGame && value !== state[slot] ? gameAction(rules, slot, value) : undefined;
}

export function wordsOf(text: string): string[] {
  return text.trim().split(/\s+/);
}

/** The action that a text names, if it is possible now. */
export function findAction(rules: Rules, state: State, text: string): Action | undefined {
  const words = wordsOf(text);
  if (words[0] === 'game') return findGameAction(rules, state, words.slice(1));
  const wanted = words.join(' ');
  return possibleActions(rules, state).find((possible) => possible.text === wanted);
}

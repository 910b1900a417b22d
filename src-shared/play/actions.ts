import { applied } from '../data/address';
import { at, DIMENSION, type Dungeon, type RoomRule, type Rules, type State, WAITING_SCENE } from '../story/rules';
import { allHold, isPresent, nextRooms, pendingWave, pickedLine, roomOf, waitingChoice } from './state';

/**
 * `index` names the room, character, option, chore or slot that the action is about. For `use` and `attack`, which is
 * written `fight ELEMENT`, it is the element's place in the room.
 */
export interface Action {
  readonly kind:
    | 'enter'
    | 'leave'
    | 'fight'
    | 'attack'
    | 'use'
    | 'talk'
    | 'choose'
    | 'roll'
    | 'chore'
    | 'next_dimension'
    | 'game';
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
  return action('game', `game ${at(rules.slots, slot).key} ${value}`, slot, value);
}

function addTalk(rules: Rules, state: State, index: number, actions: Action[]): void {
  const character = at(rules.characters, index);
  const isNew = !actions.some((other) => other.kind === 'talk' && other.index === index);
  if (isNew && pickedLine(rules, state, character)) actions.push(action('talk', `talk ${character.id}`, index));
}

function restaurantActions(rules: Rules, { chores, dimensions }: Dungeon, state: State): Action[] {
  const actions: Action[] = [];
  rules.characters.forEach(({ seats }, index) => {
    if (seats.some((seat) => state[seat] === 1)) addTalk(rules, state, index, actions);
  });
  chores.forEach((chore, index) => {
    if (allHold(rules, state, chore.tests)) actions.push(action('chore', chore.text, index));
  });
  const next = dimensions[(state[DIMENSION] ?? 0) + 1];
  if (next && allHold(rules, state, next.tests)) actions.push(NEXT_DIMENSION);
  return actions;
}

function roomActions(rules: Rules, { elements }: RoomRule, state: State): Action[] {
  const actions: Action[] = [];
  elements.forEach((element, index) => {
    if (!isPresent(rules, state, element)) return;
    const { id, character, scene, enemy } = element;
    if (character !== undefined) addTalk(rules, state, character, actions);
    if (scene !== undefined) actions.push(action('use', `use ${id}`, index));
    if (enemy && allHold(rules, state, enemy.tests)) actions.push(action('attack', `fight ${id}`, index));
  });
  return actions;
}

/** What the player can do, the game's own `game …` aside. `ways` gives the rooms that lie ahead. */
export function possibleActions(rules: Rules, state: State, ways: typeof nextRooms = nextRooms): Action[] {
  const choice = waitingChoice(rules, state);
  if (choice) {
    const verb = choice.kind === 'choice' ? 'choose' : 'roll';
    return choice.options.flatMap(({ tests }, index) =>
      allHold(rules, state, tests) ? action(verb, `${verb} ${index}`, index) : [],
    );
  }
  const { world } = rules;
  const [room, wave] = [roomOf(rules, state), pendingWave(rules, state)];
  const actions = wave || !room ? [] : roomActions(rules, room, state);
  if (!room && world.kind === 'dungeon') actions.push(...restaurantActions(rules, world, state));
  if (!wave) for (const next of ways(rules, state)) actions.push(enterAction(rules, next));
  else if (wave.enemies.every(({ tests }) => allHold(rules, state, tests))) actions.push(FIGHT);
  if (room && world.kind === 'dungeon') actions.push(LEAVE);
  return actions;
}

/** An action as it is written. `object` is all that follows the verb, less the last word of `game ADDRESS VALUE`. */
export interface ActionWords {
  readonly verb: string;
  readonly object: string;
  readonly value: number | undefined;
}

export function parseAction(text: string): ActionWords {
  const [, verb = '', rest = ''] = /^(\S*)\s*(.*)$/s.exec(text.trim()) ?? [];
  if (verb !== 'game') return { verb, object: rest, value: undefined };
  const [, object = rest, word] = /^(.*\S)\s+(-?\d+|true|false)$/s.exec(rest) ?? [];
  const value = word === 'true' || word === 'false' ? Number(word === 'true') : Number(word);
  return { verb, object, value: Number.isSafeInteger(value) ? value : undefined };
}

function findGameAction(rules: Rules, state: State, { object, value: wanted }: ActionWords): Action | undefined {
  const index = rules.slotOf.get(object);
  if (index === undefined || wanted === undefined || state[WAITING_SCENE] !== 0) return undefined;
  const slot = at(rules.slots, index);
  const value = applied({ op: 'set', value: wanted }, 0, slot);
  return slot.setByGame && value !== state[index] ? gameAction(rules, index, value) : undefined;
}

/** The action that a text names, if it is possible now. */
export function findAction(rules: Rules, state: State, text: string): Action | undefined {
  const words = parseAction(text);
  if (words.verb === 'game') return findGameAction(rules, state, words);
  const wanted = words.object === '' ? words.verb : `${words.verb} ${words.object}`;
  const ways = words.verb === 'enter' ? nextRooms : (): number[] => [];
  return possibleActions(rules, state, ways).find((possible) => possible.text === wanted);
}

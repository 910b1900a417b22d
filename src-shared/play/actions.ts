import { shown, toPrecision, type Value } from '../data/values/value';
import { numberInSlot, pooled, valueInSlot } from '../story/pool';
import { at, DIMENSION, type RoomRule, type Rules, type State, type StepRule } from '../story/rules';
import {
  allHold,
  gameMaySet,
  isPresent,
  nextRooms,
  openOptions,
  pendingWave,
  pickedLine,
  roomOf,
  waitingQuestion,
  waitingStep,
} from './state';
import { mayChange } from './supply';

/**
 * `index` names the room, character, option, chore or slot that the action is about. For `use` and `attack`, which is
 * written `fight ELEMENT`, it is the element's place in the room. `value` is the number that a slot is to hold.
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
    | 'answer'
    | 'continue'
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
const CONTINUE = action('continue');
const NEXT_DIMENSION = action('next_dimension');

export function enterAction(rules: Rules, room: number): Action {
  return action('enter', `enter ${at(rules.rooms, room).id}`, room);
}

/** A value as an action spells it. */
export function spelt(value: Value): string {
  return typeof value === 'number' ? shown(value) : JSON.stringify(value);
}

export function gameAction(rules: Rules, slot: number, stored: number): Action {
  return action('game', `game ${at(rules.slots, slot).key} ${spelt(valueInSlot(rules, slot, stored))}`, slot, stored);
}

export function answerAction({ pool }: Rules, value: Value): Action {
  return action('answer', `answer ${spelt(value)}`, 0, pooled(pool, value));
}

function addTalk(rules: Rules, state: State, index: number, actions: Action[]): void {
  const character = at(rules.characters, index);
  const isNew = !actions.some((other) => other.kind === 'talk' && other.index === index);
  if (isNew && pickedLine(rules, state, character)) actions.push(action('talk', `talk ${character.id}`, index));
}

function outsideActions(rules: Rules, state: State, only: string | undefined): Action[] {
  const { speakers, chores, dimensions } = rules.world;
  const actions: Action[] = [];
  const name = only?.slice('talk '.length);
  for (const { character, tests } of speakers)
    if ((name === undefined || name === at(rules.characters, character).id) && allHold(rules, state, tests))
      addTalk(rules, state, character, actions);
  chores.forEach((chore, index) => {
    if ((only ?? chore.text) === chore.text && allHold(rules, state, chore.tests))
      actions.push(action('chore', chore.text, index));
  });
  const next = dimensions[(state[DIMENSION] ?? 0) + 1];
  if (next && allHold(rules, state, next.tests)) actions.push(NEXT_DIMENSION);
  return actions;
}

function roomActions(rules: Rules, { elements }: RoomRule, state: State, only: string | undefined): Action[] {
  const actions: Action[] = [];
  elements.forEach((element, index) => {
    const { id, character, scene, enemy } = element;
    const mayBeNamed = only === undefined || only.endsWith(id) || (character !== undefined && only.startsWith('talk '));
    if (!mayBeNamed || !isPresent(rules, state, element)) return;
    if (character !== undefined) addTalk(rules, state, character, actions);
    if (scene !== undefined) actions.push(action('use', `use ${id}`, index));
    if (enemy && allHold(rules, state, enemy.tests)) actions.push(action('attack', `fight ${id}`, index));
  });
  return actions;
}

function sceneActions(rules: Rules, state: State, step: StepRule): Action[] {
  if (step.does === 'pick') {
    const { verb } = step;
    return openOptions(rules, state, step).map((rank) => action(verb, `${verb} ${rank}`, rank));
  }
  const question = waitingQuestion(rules, state);
  if (!question || question.use.kind === 'ignored') return [CONTINUE];
  return question.answers.listed?.map((value) => answerAction(rules, value)) ?? [];
}

/**
 * What the player can do, aside from the game's own `game …` and the answers that are too many to list. Told `only` one
 * action is looked for, it may leave out others.
 */
export function possibleActions(rules: Rules, state: State, only?: string): Action[] {
  const waiting = waitingStep(rules, state);
  if (waiting) return sceneActions(rules, state, waiting);
  const [room, wave] = [roomOf(rules, state), pendingWave(rules, state)];
  const actions = wave ? [] : room ? roomActions(rules, room, state, only) : outsideActions(rules, state, only);
  const ahead = !wave && (only?.startsWith('enter ') ?? true) ? nextRooms(rules, state) : [];
  for (const next of ahead) actions.push(enterAction(rules, next));
  if (wave?.enemies.every(({ tests }) => allHold(rules, state, tests))) actions.push(FIGHT);
  if (room && rules.world.canLeave) actions.push(LEAVE);
  return actions;
}

/** An action as it is written. `object` is all that follows the verb, less the value of `game` and `answer`. */
export interface ActionWords {
  readonly verb: string;
  readonly object: string;
  readonly value: Value | undefined;
}

/** An address ends with a word that has no quote in it, so the value starts at the first place where one can. */
const ENDS_WITH_VALUE =
  /^(?:(.*?\S)\s+)??(-?\d+(?:\.\d+)?|true|false|"(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4}|[\x7f-\x9f])*")$/su;

function parseValue(word: string): Value | undefined {
  if (word.startsWith('"')) return String(JSON.parse(word));
  if (word === 'true' || word === 'false') return word === 'true';
  return Math.abs(Number(word)) <= Number.MAX_SAFE_INTEGER ? toPrecision(Number(word)) : undefined;
}

export function parseAction(text: string): ActionWords {
  const [, verb = '', rest = ''] = /^(\S*)\s*(.*)$/s.exec(text.trim()) ?? [];
  const [found, object = '', word = ''] =
    (verb === 'game' || verb === 'answer' ? ENDS_WITH_VALUE.exec(rest) : null) ?? [];
  if (found === undefined) return { verb, object: rest, value: undefined };
  const value = parseValue(word);
  // A slot holds a yes or no as 1 or 0.
  return { verb, object, value: verb === 'game' && typeof value === 'boolean' ? Number(value) : value };
}

/** The number that a slot holds once the game has set it to a value. Undefined where the value is not of its type. */
export function setByGame(rules: Rules, index: number, value: Value): number | undefined {
  const slot = at(rules.slots, index);
  const fits = slot.pooled ? (slot.cases?.includes(value) ?? typeof value === slot.pooled) : Number.isInteger(value);
  return fits && slot.setByGame ? numberInSlot(rules.pool, slot, value) : undefined;
}

function findGameAction(rules: Rules, state: State, { object, value }: ActionWords): Action | undefined {
  const index = rules.slotOf.get(object);
  if (index === undefined || value === undefined || !gameMaySet(rules, state)) return undefined;
  const stored = setByGame(rules, index, value);
  return stored === undefined || !mayChange(rules, state, index, stored) ? undefined : gameAction(rules, index, stored);
}

function findAnswer(rules: Rules, state: State, { object, value }: ActionWords): Action | undefined {
  const question = waitingQuestion(rules, state);
  const isTaken =
    question?.use.kind !== 'ignored' && object === '' && value !== undefined && question?.answers.accepts(value);
  return isTaken ? answerAction(rules, value) : undefined;
}

/** The action that a text names, if it is possible now. */
export function findAction(rules: Rules, state: State, text: string): Action | undefined {
  const words = parseAction(text);
  if (words.verb === 'game') return findGameAction(rules, state, words);
  if (words.verb === 'answer') return findAnswer(rules, state, words);
  const wanted = words.object === '' ? words.verb : `${words.verb} ${words.object}`;
  return possibleActions(rules, state, wanted).find((possible) => possible.text === wanted);
}

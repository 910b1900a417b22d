import {
  ADDRESS_FORMS,
  type Address,
  type AddressForm,
  addressExists,
  addressOf,
  isRecordForm,
  ownedAddress,
  QuestState,
  reachedAddress,
} from '../data/address';
import type { Expression } from '../data/schema/expression';
import type { Condition, Effect } from '../data/schema/rules';
import { isOperation } from '../data/values/operations';
import { typeOf, typeOfAddress } from '../data/values/types';
import { quote, type Syntax } from './expression';
import type { LineReader } from './line-reader';
import { type NameBook, OWNED } from './names';
import { fault } from './problem';

/** What a function or a command is about: a form of address, or anything that the player can own. */
export type Subject = AddressForm | typeof OWNED;

export interface ScriptFunction {
  readonly subject: Subject;
  /** For a function that answers yes or no about a number: the comparison that it stands for. */
  readonly test?: Pick<Condition, 'op' | 'value'>;
}

const SOME = { op: '>=', value: 1 } as const;

export const FUNCTIONS: ReadonlyMap<string, ScriptFunction> = new Map<string, ScriptFunction>([
  ['visited', { subject: 'story_scenes.*.times_played', test: SOME }],
  ['visited_count', { subject: 'story_scenes.*.times_played' }],
  ['has', { subject: OWNED, test: SOME }],
  ['count', { subject: OWNED }],
  ['coins', { subject: 'player.coins' }],
  ['quest_unknown', { subject: 'quests.*.state', test: { op: '==', value: QuestState.unknown } }],
  ['quest_active', { subject: 'quests.*.state', test: { op: '==', value: QuestState.inProgress } }],
  ['quest_done', { subject: 'quests.*.state', test: { op: '==', value: QuestState.succeeded } }],
  ['quest_failed', { subject: 'quests.*.state', test: { op: '==', value: QuestState.failed } }],
  ['quest_state', { subject: 'quests.*.state' }],
  ['quest_stage', { subject: 'quests.*.stage' }],
  ['reached', { subject: 'quests.*.reached.ENTRY' }],
  ['talked_to', { subject: 'characters.*.times_talked', test: SOME }],
  ['times_talked', { subject: 'characters.*.times_talked' }],
  ['fired', { subject: 'story_triggers.*.times_fired', test: SOME }],
  ['times_fired', { subject: 'story_triggers.*.times_fired' }],
  ['killed', { subject: 'enemies.*.times_killed', test: SOME }],
  ['times_killed', { subject: 'enemies.*.times_killed' }],
  ['served', { subject: 'customer_profiles.*.times_served', test: SOME }],
  ['times_served', { subject: 'customer_profiles.*.times_served' }],
  ['seated', { subject: 'customer_profiles.*.seated' }],
  ['hired', { subject: 'employees.*.hired' }],
  ['in_room', { subject: 'rooms.*.current' }],
  ['cleared', { subject: 'rooms.*.cleared' }],
  ['dimension', { subject: 'player.dimension' }],
]);

export interface EffectCommand {
  readonly subject: Subject;
  readonly op: Effect['op'];
  /** What it writes where no number follows. Without one, the number is required. */
  readonly value?: number | boolean;
  /** What the number that follows is multiplied by. Without one, it takes no number. */
  readonly sign?: 1 | -1;
}

export const EFFECTS: ReadonlyMap<string, EffectCommand> = new Map<string, EffectCommand>([
  ['give', { subject: OWNED, op: 'add', value: 1, sign: 1 }],
  ['take', { subject: OWNED, op: 'add', value: -1, sign: -1 }],
  ['set_count', { subject: OWNED, op: 'set', sign: 1 }],
  ['give_coins', { subject: 'player.coins', op: 'add', sign: 1 }],
  ['take_coins', { subject: 'player.coins', op: 'add', sign: -1 }],
  ['start_quest', { subject: 'quests.*.state', op: 'set', value: QuestState.inProgress }],
  ['complete_quest', { subject: 'quests.*.state', op: 'set', value: QuestState.succeeded }],
  ['fail_quest', { subject: 'quests.*.state', op: 'set', value: QuestState.failed }],
  ['set_stage', { subject: 'quests.*.stage', op: 'set', sign: 1 }],
  ['reach', { subject: 'quests.*.reached.ENTRY', op: 'set', value: true }],
  ['hire', { subject: 'employees.*.hired', op: 'set', value: true }],
]);

/** The kind of record that a subject's first argument names. */
export function kindOf(subject: Subject): string | undefined {
  return subject === OWNED ? OWNED : ADDRESS_FORMS[subject].collection;
}

export function arityOf(subject: Subject): number {
  return subject === 'quests.*.reached.ENTRY' ? 2 : kindOf(subject) ? 1 : 0;
}

export function subjectOf({ form }: Address): Subject {
  return form.endsWith('.owned') ? OWNED : form;
}

export function readSubject(reader: LineReader, subject: Subject, [name = '', entry = '']: readonly string[]): Address {
  const kind = kindOf(subject);
  if (!kind) return reader.address(subject);
  const { collection, id } = reader.record(kind, name);
  if (subject === OWNED) return reader.address(ownedAddress(collection, id));
  return reader.address(isRecordForm(subject) ? addressOf(subject, id) : reachedAddress(id, entry));
}

/** The words that name an address's record. Undefined where none reads back as it. */
export function subjectWords(names: NameBook, address: Address): string[] | undefined {
  const kind = kindOf(subjectOf(address));
  if (!kind) return [];
  const { collection = '', id, entry } = address;
  const word = names.wordFor(kind, { collection, id });
  return word === undefined ? undefined : [word, ...(entry === undefined ? [] : [entry])];
}

/** Starts the names that are surely ours, even where the game has a function of the same name. */
export const OWN_PREFIX = 'hatchery_';
/** Each reads any address. They are three because a function has one type in Yarn. */
const READERS = { bool: 'flag', number: 'value', string: 'text_value' } as const;
const isReader = (word: string): boolean => Object.values<string>(READERS).includes(word);

/** Which of our functions a name stands for. One that the game declares comes first. */
export function ownFunctionNamed(names: NameBook, name: string): string | undefined {
  if (names.hasGamesNames || names.game.story_functions.has(name)) return undefined;
  const word = name.startsWith(OWN_PREFIX) ? name.slice(OWN_PREFIX.length) : name;
  return FUNCTIONS.has(word) || isReader(word) || word === 'placeholder' ? word : undefined;
}

export function ownFunctionWord(names: NameBook, word: string): string {
  return names.game.story_functions.has(word) && !isOperation(word) ? OWN_PREFIX + word : word;
}

/** What one of our functions reads. Undefined where the name is not ours. */
export function readOwnFunction(reader: LineReader, name: string, args: readonly Syntax[]): Expression | undefined {
  const word = ownFunctionNamed(reader.names, name);
  if (word === undefined) return undefined;
  const known = FUNCTIONS.get(word);
  const words = args.flatMap((arg) => (arg.kind === 'constant' && typeof arg.value === 'string' ? arg.value : []));
  const arity = known ? arityOf(known.subject) : 1;
  if (args.length !== arity || words.length !== arity) {
    const example = `${name}(${['"…"', '"…"'].slice(0, arity).join(', ')})`;
    throw fault(`Write it as ${example}.`, `Écrivez ${example}.`);
  }
  const { game } = reader.names;
  const address = known ? readSubject(reader, known.subject, words) : reader.address(words[0] ?? '');
  const read = { address: address.text };
  const isFlag = typeOfAddress(game, address.text) === 'bool';
  let expression: Expression = read;
  if (known?.test && !isFlag) expression = { op: known.test.op, args: [read, known.test.value] };
  else if (word === 'count' && isFlag) expression = { op: 'number', args: [read] };
  reader.notes.ownWords.push({ word, isSure: arity > 0 && addressExists(game, address) });
  reader.notes.calls.push({ name, parameters: words.map(() => 'string'), type: typeOf(game, expression) ?? 'number' });
  return expression;
}

/** The function that reads an address, or the one that makes this test of it. */
export function printCall(names: NameBook, address: Address, test?: ScriptFunction['test']): string | undefined {
  const [word] =
    [...FUNCTIONS].find(
      ([, one]) => one.subject === subjectOf(address) && one.test?.op === test?.op && one.test?.value === test?.value,
    ) ?? [];
  const args = word && subjectWords(names, address);
  return args ? `${ownFunctionWord(names, word)}(${args.map(quote).join(', ')})` : undefined;
}

/** An address, as an expression of its own type. */
export function printValue(names: NameBook, address: Address): string {
  const variable = address.form === 'fact.*' ? names.variableFor(address.id) : undefined;
  if (variable) return `$${variable}`;
  const type = names.typeAt(address.text);
  const call = printCall(names, address, type === 'bool' && subjectOf(address) === OWNED ? SOME : undefined);
  const word = READERS[type === 'bool' || type === 'string' ? type : 'number'];
  return call ?? `${ownFunctionWord(names, word)}(${quote(address.text)})`;
}

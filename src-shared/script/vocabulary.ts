import {
  ADDRESS_FORMS,
  type Address,
  type AddressForm,
  addressOf,
  isRecordForm,
  ownedAddress,
  QuestState,
  reachedAddress,
} from '../data/address';
import type { Condition, Effect } from '../data/schema/rules';
import { type Expression, quote } from './expression';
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

/** The arguments that name an address, in quotes. Undefined where no word reads back as its record. */
export function printSubject(names: NameBook, address: Address): string[] | undefined {
  const [kind, { collection = '', id, entry }] = [kindOf(subjectOf(address)), address];
  if (!kind) return [];
  const word = names.wordFor(kind, { collection, id });
  return word === undefined ? undefined : [word, ...(entry === undefined ? [] : [entry])].map(quote);
}

/** The value that a variable or a function reads. */
export function readValue(
  reader: LineReader,
  expression: Expression,
): { address: Address; test: ScriptFunction['test'] } | undefined {
  if (expression.kind === 'variable')
    return {
      address: reader.address(addressOf('fact.*', reader.record('facts', expression.name).id)),
      test: undefined,
    };
  if (expression.kind !== 'call') return undefined;
  const { name, args } = expression;
  const known = FUNCTIONS.get(name);
  if (!known && name !== 'value')
    throw fault(
      `The function ${name}() cannot be stored: Hatchery has none of that name.`,
      `La fonction ${name}() ne peut pas être stockée : Hatchery n’en a pas de ce nom.`,
    );
  const words = args.flatMap((arg) => (arg.kind === 'constant' && typeof arg.value === 'string' ? arg.value : []));
  const arity = known ? arityOf(known.subject) : 1;
  if (args.length !== arity || words.length !== arity) {
    const example = `${name}(${['"…"', '"…"'].slice(0, arity).join(', ')})`;
    throw fault(`Write it as ${example}.`, `Écrivez ${example}.`);
  }
  return {
    address: known ? readSubject(reader, known.subject, words) : reader.address(words[0] ?? ''),
    test: known?.test,
  };
}

/** The function that reads an address, or the one that makes this test of it. */
export function printCall(names: NameBook, address: Address, test?: ScriptFunction['test']): string | undefined {
  const [name] =
    [...FUNCTIONS].find(
      ([, one]) => one.subject === subjectOf(address) && one.test?.op === test?.op && one.test?.value === test?.value,
    ) ?? [];
  const args = name && printSubject(names, address);
  return args ? `${name}(${args.join(', ')})` : undefined;
}

export function printValue(names: NameBook, address: Address): string {
  const variable = address.form === 'fact.*' ? names.variableFor(address.id) : undefined;
  return variable ? `$${variable}` : (printCall(names, address) ?? `value(${quote(address.text)})`);
}

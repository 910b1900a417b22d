import { asObject, type JsonObject, keysOf } from '../change/json';
import { type Address, parseAddress } from '../data/address';
import { LATEST_SCHEMA } from '../data/format';
import type { Expression } from '../data/schema/expression';
import type { Effect } from '../data/schema/rules';
import type { Step } from '../data/schema/steps';
import { printArgument, printFilledWord, printQuoted, printWord } from './arguments';
import { OWN_COMMANDS, YARN_COMMANDS } from './commands';
import { isIdentifier } from './expression';
import type { NameBook } from './names';
import { printExpression } from './print-expression';
import { EFFECTS, subjectOf, subjectWords } from './vocabulary';

/** In a file, the comment of a game's command that has the name of one of ours. Yarn then passes it on as it is. */
export const TO_GAME = '(for the game)';

const variableAt = (names: NameBook, address: Address | undefined): string | undefined =>
  address?.form === 'fact.*' ? names.variableFor(address.id) : undefined;

/** Yarn gives no number to a yes or no, nor the reverse, as a stored effect may. */
function printSet(names: NameBook, variable: string, { address, op, value }: Effect): string | undefined {
  const type = names.typeAt(address);
  if (op === 'set') return `set $${variable} to ${type === 'bool' ? Number(value) > 0 : type ? Number(value) : value}`;
  return type === 'bool' ? undefined : `set $${variable} ${Number(value) < 0 ? `-= ${-value}` : `+= ${Number(value)}`}`;
}

function printEffect(names: NameBook, effect: Effect): string {
  const { op, value } = effect;
  const address = parseAddress(effect.address);
  const variable = variableAt(names, address);
  const set = variable && printSet(names, variable, effect);
  if (set) return set;
  const args = address && subjectWords(names, address)?.map((word) => printQuoted(names, word));
  if (address && args) {
    const isWeapon = address.form === 'weapons.*.owned';
    if (isWeapon && op === 'set' && typeof value === 'boolean') return `${value ? 'give' : 'take'} ${args.join(' ')}`;
    for (const [name, command] of EFFECTS) {
      if (command.subject !== subjectOf(address) || command.op !== op) continue;
      if (command.value === value && !isWeapon) return [name, ...args].join(' ');
      if (command.sign === (op === 'add' && Number(value) < 0 ? -1 : 1))
        return [name, ...args, command.sign === 1 ? value : -value].join(' ');
    }
  }
  return `${op}_value ${printQuoted(names, effect.address)} ${value}`;
}

function printAssignment(names: NameBook, text: string, to: Expression): string {
  const address = parseAddress(text);
  const variable = variableAt(names, address);
  const [left, amount, more] = typeof to === 'object' && 'op' in to && /^[-+*/%]$/.test(to.op) ? to.args : [];
  const isMoved = typeof left === 'object' && 'address' in left && left.address === text && more === undefined;
  const move = isMoved && amount !== undefined && typeof to === 'object' && 'op' in to && { op: to.op, amount };
  if (variable)
    return `set $${variable} ${move ? `${move.op}=` : 'to'} ${printExpression(names, move ? move.amount : to)}`;
  const sign = move && (move.op === '+' ? 1 : move.op === '-' && -1);
  const [name] =
    [...EFFECTS].find(
      ([, one]) =>
        address && one.subject === subjectOf(address) && one.op === (sign ? 'add' : 'set') && one.sign === (sign || 1),
    ) ?? [];
  const args = name && address && subjectWords(names, address)?.map((word) => printQuoted(names, word));
  return args
    ? [name, ...args, `{${printExpression(names, move && sign ? move.amount : to)}}`].join(' ')
    : `set_value ${printQuoted(names, text)} {${printExpression(names, to)}}`;
}

/** Whether it needs the comment `TO_GAME`. */
export const sharesOurName = (names: NameBook, step: Step): boolean =>
  names.dialect !== 'editor' && step.type === 'command' && OWN_COMMANDS.has(step.name);

function printGameCommand(names: NameBook, step: Extract<Step, { type: 'command' }>, fields: JsonObject): string {
  const { name, args = [] } = step;
  const hasValues = names.format.version === LATEST_SCHEMA && keysOf(asObject(fields.values)).length > 0;
  const words = args.map((arg) =>
    hasValues && typeof arg === 'string' ? printFilledWord(names, fields, arg, false) : printArgument(names, arg),
  );
  if (hasValues && name.includes('{')) return [printFilledWord(names, fields, name, true), ...words].join(' ');
  const [first = ''] = /^\w*/.exec(name) ?? [];
  const isReserved = (YARN_COMMANDS.has(first) && (name !== 'stop' || args.length === 0)) || OWN_COMMANDS.has(first);
  const isPlain = (isIdentifier(name) || /^[\w.:-]+$/.test(name)) && (!isReserved || sharesOurName(names, step));
  return [isPlain ? name : `command ${printQuoted(names, name)}`, ...words].join(' ');
}

/** What stands between `<<` and `>>` for a step, whose stored form is `fields`. Undefined where no command says it. */
export function printCommand(names: NameBook, step: Step, fields: JsonObject): string | undefined {
  const named = (collection: string, id: string): string => names.wordFor(collection, { collection, id }) ?? '';
  const word = (text: string): string => printWord(names, text);
  const scene = (id: string): string => {
    const title = named('story_scenes', id);
    if (names.dialect === 'editor') return word(title);
    return isIdentifier(title) ? title : `{${printExpression(names, title)}}`;
  };
  switch (step.type) {
    case 'set_value':
      return printEffect(names, step);
    case 'assign':
      return printAssignment(names, step.address, step.to);
    case 'call':
      return `call ${printExpression(names, step.expression)}`;
    case 'end':
      return 'stop';
    case 'return':
      return 'return';
    case 'label':
      return `label ${word(step.name)}`;
    case 'detour':
    case 'goto': {
      const verb = step.type === 'goto' ? 'jump' : 'detour';
      const label = step.type === 'goto' && step.label !== undefined ? word(step.label) : undefined;
      if (step.scene_named !== undefined)
        return step.scene === undefined && !label ? `${verb} {${printExpression(names, step.scene_named)}}` : undefined;
      if (step.scene === undefined) return label && `goto ${label}`;
      if (!label) return `${verb} ${scene(step.scene)}`;
      return names.dialect === 'editor'
        ? `jump ${scene(step.scene)} at ${label}`
        : `jump_at ${scene(step.scene)} ${label}`;
    }
    case 'move':
      return `move ${printQuoted(names, named('rooms', step.room))}`;
    case 'audio': {
      const { channel = 'music', mode = 'inherit', clip = '', gain_db: gain, fade_seconds: fade } = step;
      const sound = mode === 'custom' ? printQuoted(names, named('audio_clips', clip)) : mode;
      return `${channel} ${sound}${gain === undefined ? '' : ` gain ${gain}`}${fade === undefined ? '' : ` fade ${fade}`}`;
    }
    case 'command':
      return printGameCommand(names, step, fields);
    default:
      return undefined;
  }
}

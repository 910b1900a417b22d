import type { Json, JsonObject } from '../change/json';
import { MAX_DEPTH, parseJson } from '../change/parse';
import { type Address, parseAddress } from '../data/address';
import type { Effect } from '../data/schema/rules';
import type { Step } from '../data/schema/steps';
import { arithmeticFault, constantOf, type Expression, parseExpression, QUOTED, quote, unquote } from './expression';
import type { LineReader } from './line-reader';
import { isIdentifier, type NameBook } from './names';
import { fault, type ScriptFault } from './problem';
import {
  arityOf,
  EFFECTS,
  type EffectCommand,
  kindOf,
  printSubject,
  readSubject,
  readValue,
  subjectOf,
} from './vocabulary';

interface Argument {
  readonly text: string;
  readonly isQuoted: boolean;
}

const ARGUMENT = new RegExp(`${QUOTED}|\\S+`, 'g');
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;
const SOUND_MODES = ['silent', 'inherit'];

const UNSUPPORTED = new Map<string, readonly [string, string]>([
  [
    'detour',
    [
      'A detour cannot be stored: a scene never comes back. Use <<jump>>.',
      'Un détour ne peut pas être stocké : une scène ne revient jamais. Employez <<jump>>.',
    ],
  ],
  [
    'call',
    [
      '<<call>> cannot be stored. Write a command for the game.',
      '<<call>> ne peut pas être stocké. Écrivez une commande pour le jeu.',
    ],
  ],
  ['local', ['Local variables cannot be stored.', 'Les variables locales ne peuvent pas être stockées.']],
  ...['enum', 'case', 'endenum'].map(
    (word) =>
      [
        word,
        [
          'Enums cannot be stored. Use a whole number.',
          'Les énumérations ne peuvent pas être stockées. Employez un nombre entier.',
        ],
      ] as const,
  ),
]);

/** The commands that are not the game's, beyond `EFFECTS`. */
const KEYWORDS = new Set([
  ...'if elseif else endif once endonce declare set jump stop return label goto move music ambience'.split(' '),
  ...'set_value add_value command raw'.split(' '),
  ...UNSUPPORTED.keys(),
]);

const usage = (example: string): ScriptFault => fault(`Write it as <<${example}>>.`, `Écrivez <<${example}>>.`);

function argumentsOf(source: string): Argument[] {
  return (source.match(ARGUMENT) ?? []).map((word) => {
    const isQuoted = word.length > 1 && word.startsWith('"') && word.endsWith('"');
    if (/(?<!\\)\{/.test(word))
      throw fault(
        'A value in a command cannot be stored: its arguments are fixed.',
        'Une valeur dans une commande ne peut pas être stockée : ses arguments sont fixes.',
      );
    return { text: isQuoted ? unquote(word) : word, isQuoted };
  });
}

function argumentValue({ text, isQuoted }: Argument): string | number | boolean {
  if (isQuoted) return text;
  if (text === 'true' || text === 'false') return text === 'true';
  return NUMBER.test(text) && Math.abs(Number(text)) <= Number.MAX_SAFE_INTEGER ? Number(text) || 0 : text;
}

function effect(reader: LineReader, address: Address, op: Effect['op'], value: number | boolean): JsonObject {
  const [fact, { min, max }] = [reader.factAt(address), reader.rangeOf(address)];
  if (fact && typeof value === 'number') Object.assign(fact, { isNumber: true, goesNegative: value < 0 });
  if (fact?.exists && op === 'set' && (Number(value) < min || Number(value) > max))
    reader.warn(`$${fact.name} stays between ${min} and ${max}.`, `$${fact.name} reste entre ${min} et ${max}.`);
  return { type: 'set_value', address: address.text, op, value };
}

function readSet(reader: LineReader, source: string): JsonObject {
  const [, name = '', written, rest = ''] = /^\$([\p{L}\p{M}\d_]+)\s*(to\b|[-+*/%]?=)(.*)$/su.exec(source) ?? [];
  const target = written && readValue(reader, { kind: 'variable', name });
  if (!target) throw usage('set $name to 1');
  const value = parseExpression(rest);
  const move = (op: string, amount: Expression): JsonObject => {
    if (op !== '+' && op !== '-') throw arithmeticFault();
    const by = constantOf(amount);
    return effect(reader, target.address, 'add', op === '+' ? by : 0 - Number(by));
  };
  const isItself = (side: Expression): boolean => side.kind === 'variable' && side.name === name;
  if (written !== 'to' && written !== '=') return move(written.charAt(0), value);
  if (value.kind === 'binary' && isItself(value.left)) return move(value.op, value.right);
  if (value.kind === 'binary' && value.op === '+' && isItself(value.right)) return move('+', value.left);
  return effect(reader, target.address, 'set', constantOf(value));
}

/** A game may have its own `<<give sword>>`. It is ours where it names a record, or a name in quotes. */
function namesRecord(reader: LineReader, kind: string | undefined, first: Argument | undefined): boolean {
  return !kind || (first !== undefined && (first.isQuoted || reader.names.find(kind, first.text).length > 0));
}

function readEffect(reader: LineReader, command: EffectCommand, args: readonly Argument[]): JsonObject | undefined {
  const { subject, op, value: usual, sign } = command;
  const [amount, ...more] = args.slice(arityOf(subject)).map(argumentValue);
  const fits = amount === undefined ? usual !== undefined : sign !== undefined && typeof amount !== 'string';
  if (!fits || more.length > 0 || args.length < arityOf(subject) || !namesRecord(reader, kindOf(subject), args[0]))
    return undefined;
  const address = readSubject(
    reader,
    subject,
    args.map(({ text }) => text),
  );
  if (amount === undefined && op === 'add' && reader.rangeOf(address).isFlag)
    return effect(reader, address, 'set', sign === 1);
  const value = constantOf({ kind: 'constant', value: amount ?? usual ?? 0 });
  return effect(reader, address, op, amount !== undefined && sign === -1 ? 0 - Number(value) : value);
}

function readSound(reader: LineReader, channel: string, [first, ...rest]: readonly Argument[]): JsonObject | undefined {
  const isMode = first !== undefined && !first.isQuoted && SOUND_MODES.includes(first.text);
  if (!first || !(isMode || namesRecord(reader, 'audio_clips', first))) return undefined;
  const settings: Record<string, number> = {};
  for (let index = 0; index < rest.length; index += 2) {
    const [word, number] = rest.slice(index, index + 2).map(argumentValue);
    if (typeof number !== 'number' || (word !== 'gain' && word !== 'fade')) return undefined;
    settings[word === 'gain' ? 'gain_db' : 'fade_seconds'] = number;
  }
  const sound = isMode ? { mode: first.text } : { mode: 'custom', clip: reader.record('audio_clips', first.text).id };
  return { type: 'audio', channel, ...sound, ...settings };
}

function readJump(reader: LineReader, args: readonly Argument[]): JsonObject {
  reader.requireLatest('a jump to a scene', 'un saut vers une scène');
  const label = args.length > 2 && args.at(-2)?.text === 'at' ? args.at(-1)?.text : undefined;
  const name = (label === undefined ? args : args.slice(0, -2)).map(({ text }) => text).join(' ');
  return { type: 'goto', scene: reader.record('story_scenes', name).id, ...(label !== undefined && { label }) };
}

function gameCommand(reader: LineReader, name: string, args: readonly Argument[]): JsonObject {
  reader.requireLatest(`a command for the game, such as <<${name}>>`, `une commande pour le jeu, comme <<${name}>>`);
  return { type: 'command', name, args: args.map(argumentValue) };
}

/** The step that `<<name rest>>` stands for. */
export function readCommand(reader: LineReader, name: string, rest: string): Json {
  const unsupported = UNSUPPORTED.get(name);
  if (unsupported) throw fault(...unsupported);
  if (name === 'set') return readSet(reader, rest);
  if (name === 'raw') return readRaw(rest);
  const [, ...args] = argumentsOf(`${name} ${rest}`);
  const [first, second] = args;
  switch (name) {
    case 'stop':
    case 'return':
      if (first) throw usage(name);
      return { type: 'end' };
    case 'label':
    case 'goto': {
      if (!first) throw usage(`${name} name`);
      return { type: name, [name === 'label' ? 'name' : 'label']: args.map(({ text }) => text).join(' ') };
    }
    case 'jump':
      return readJump(reader, args);
    case 'set_value':
    case 'add_value': {
      if (!first || !second || args.length > 2) throw usage(`${name} "address" 1`);
      const value = constantOf({ kind: 'constant', value: argumentValue(second) });
      return effect(reader, reader.address(first.text), name === 'set_value' ? 'set' : 'add', value);
    }
    case 'command':
      if (first?.isQuoted) return gameCommand(reader, first.text, args.slice(1));
      break;
    case 'move':
      if (!first || second || !namesRecord(reader, 'rooms', first)) break;
      reader.requireLatest('a move', 'un déplacement');
      return { type: 'move', room: reader.record('rooms', first.text).id };
  }
  const known = EFFECTS.get(name);
  const step = known
    ? readEffect(reader, known, args)
    : (name === 'music' || name === 'ambience') && readSound(reader, name, args);
  if (step) return step;
  if (known || KEYWORDS.has(name))
    reader.warn(
      `This <<${name}>> is only passed to the game. For Hatchery’s own, put the name in quotes.`,
      `Ce <<${name}>> est seulement transmis au jeu. Pour celui de Hatchery, mettez le nom entre guillemets.`,
    );
  return gameCommand(reader, name, args);
}

function readRaw(source: string): Json {
  try {
    return parseJson(unquote(source), 'raw', MAX_DEPTH - 4);
  } catch {
    throw fault(
      '<<raw>> holds one step as JSON, in quotes. Edit it in the form.',
      '<<raw>> contient une étape en JSON, entre guillemets. Modifiez-la dans le formulaire.',
    );
  }
}

const word = (text: string): string => (isIdentifier(text) && !/^(true|false|at)$/.test(text) ? text : quote(text));

function printEffect(names: NameBook, { address: text, op, value }: Effect): string {
  const address = parseAddress(text);
  const variable = address?.form === 'fact.*' && names.variableFor(address.id);
  if (variable && op === 'set') return `set $${variable} to ${value}`;
  if (variable) return `set $${variable} ${Number(value) < 0 ? `-= ${-value}` : `+= ${value}`}`;
  const args = address && printSubject(names, address);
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
  return `${op}_value ${quote(text)} ${value}`;
}

/** What stands between `<<` and `>>` for a step. Undefined where no command says it. */
export function printCommand(names: NameBook, step: Step): string | undefined {
  const named = (collection: string, id: string): string => names.wordFor(collection, { collection, id }) ?? '';
  switch (step.type) {
    case 'set_value':
      return printEffect(names, step);
    case 'end':
      return 'stop';
    case 'label':
      return `label ${word(step.name)}`;
    case 'goto':
      if (step.scene === undefined) return step.label === undefined ? undefined : `goto ${word(step.label)}`;
      return `jump ${word(named('story_scenes', step.scene))}${step.label === undefined ? '' : ` at ${word(step.label)}`}`;
    case 'move':
      return `move ${quote(named('rooms', step.room))}`;
    case 'audio': {
      const { channel = 'music', mode = 'inherit', clip = '', gain_db: gain, fade_seconds: fade } = step;
      const sound = mode === 'custom' ? quote(named('audio_clips', clip)) : mode;
      return `${channel} ${sound}${gain === undefined ? '' : ` gain ${gain}`}${fade === undefined ? '' : ` fade ${fade}`}`;
    }
    case 'command': {
      const { name, args = [] } = step;
      const isPlain = isIdentifier(name) && !KEYWORDS.has(name) && !EFFECTS.has(name);
      const words = args.map((arg) => (typeof arg === 'string' ? word(arg) : String(arg)));
      return [isPlain ? name : `command ${quote(name)}`, ...words].join(' ');
    }
    default:
      return undefined;
  }
}

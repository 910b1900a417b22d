import type { Json, JsonObject } from '../change/json';
import { MAX_DEPTH, parseJson } from '../change/parse';
import type { Address } from '../data/address';
import type { Expression } from '../data/schema/expression';
import type { Effect } from '../data/schema/rules';
import { isOperation } from '../data/values/operations';
import { isWhole } from '../data/values/types';
import { phrase } from '../messages/language';
import { type Argument, argumentValue, gameCommand, readArguments } from './arguments';
import { BRACES, NAME, parseExpression, unquote } from './expression';
import type { LineReader } from './line-reader';
import { fault, type ScriptFault } from './problem';
import { lookUp, readExpression, readVariable, wholeConstantOf } from './read-expression';
import { arityOf, EFFECTS, type EffectCommand, kindOf, readSubject } from './vocabulary';

const SOUND_MODES = ['silent', 'inherit'];
const ASSIGNMENT = new RegExp(String.raw`^\$(${NAME})\s*(to\b|[-+*/%]?=)(.*)$`, 'su');
const ONE_VALUE = new RegExp(`^${BRACES}$`);

export const YARN_COMMANDS: ReadonlySet<string> = new Set(
  'if elseif else endif once endonce declare set jump detour stop return call enum case endenum local'.split(' '),
);
export const OWN_COMMANDS: ReadonlySet<string> = new Set([
  ...'label goto jump_at move music ambience set_value add_value command raw'.split(' '),
  ...EFFECTS.keys(),
]);

const usage = (example: string): ScriptFault => fault(`Write it as <<${example}>>.`, `Écrivez <<${example}>>.`);

/** The effect that makes this assignment, where it sets or moves a whole value by a constant. */
function effectOf(address: string, to: Expression): Pick<Effect, 'op' | 'value'> | undefined {
  const value = wholeConstantOf(to);
  if (value !== undefined) return { op: 'set', value };
  if (typeof to !== 'object' || !('op' in to) || (to.op !== '+' && to.op !== '-') || to.args.length !== 2)
    return undefined;
  const place = to.args.findIndex((side) => typeof side === 'object' && 'address' in side && side.address === address);
  const by = place === 0 || (place === 1 && to.op === '+') ? wholeConstantOf(to.args[1 - place] ?? '') : undefined;
  return by === undefined ? undefined : { op: 'add', value: to.op === '+' ? by : 0 - Number(by) };
}

function assignment(reader: LineReader, address: Address, to: Expression): JsonObject {
  const { names } = reader;
  const { text, id, form } = address;
  const fact = form === 'fact.*' ? names.game.facts.get(id) : undefined;
  const name = form === 'fact.*' ? `$${names.variableFor(id) ?? id}` : text;
  const type = names.typeAt(text);
  reader.notes.uses.push({ expression: to, ...(form === 'fact.*' ? { sets: id } : { wanted: type }) });
  const isWholeValue = names.wholeAddress({ address: text }) !== undefined;
  const effect = isWholeValue ? effectOf(text, to) : undefined;
  if (effect) {
    const { min, max } = reader.rangeOf(address);
    if (fact && effect.op === 'set' && (Number(effect.value) < min || Number(effect.value) > max))
      reader.warn(`${name} stays between ${min} and ${max}.`, `${name} reste entre ${min} et ${max}.`);
    // `<<set $flag to 1>>` reads as `true` does, which is how it prints.
    const value =
      fact && type === 'number'
        ? Number(effect.value)
        : fact && effect.op === 'set'
          ? Number(effect.value) > 0
          : effect.value;
    return { type: 'set_value', address: text, op: effect.op, value };
  }
  if (fact?.computed !== undefined)
    reader.mistake(
      phrase(`${name} is worked out, so nothing may set it.`, `${name} est calculé : rien ne peut l’écrire.`),
    );
  reader.check(to, type);
  const isKnown = reader.notes.mentions.every(({ exists }) => exists);
  if (isKnown && isWholeValue && type === 'number' && !isWhole(names.game, to))
    reader.mistake(
      phrase(
        `This may be a decimal, and ${name} holds whole numbers. Round it, or make the fact a decimal number.`,
        `Ceci peut être un décimal, et ${name} contient des entiers. Arrondissez-le, ou faites du fait un nombre décimal.`,
      ),
    );
  return { type: 'assign', address: text, to };
}

function readSet(reader: LineReader, source: string): JsonObject {
  const [, name, sign = '', rest = ''] = ASSIGNMENT.exec(source) ?? [];
  if (name === undefined) throw usage('set $name to 1');
  const target = readVariable(reader, name);
  const value = lookUp(reader, parseExpression(rest), reader.names.typeAt(target.address));
  const op = sign.slice(0, -1);
  return assignment(reader, reader.address(target.address), isOperation(op) ? { op, args: [target, value] } : value);
}

/** A number, a yes or no, or a value in braces. */
function amountOf(word: Argument): Expression | undefined {
  if (word.parts) return word.isQuoted ? undefined : word.alone;
  const value = argumentValue(word);
  return typeof value === 'string' ? undefined : value;
}

function change(reader: LineReader, address: Address, op: 'set' | '+' | '-', amount: Expression): JsonObject {
  return assignment(reader, address, op === 'set' ? amount : { op, args: [{ address: address.text }, amount] });
}

/** A game may have its own `<<give sword>>`. It is ours where it names a record, or a name in quotes. */
function namesRecord(reader: LineReader, kind: string | undefined, first: Argument | undefined): boolean {
  if (!kind) return true;
  return first !== undefined && !first.parts && (first.isQuoted || reader.names.find(kind, first.text).length > 0);
}

function readEffect(reader: LineReader, command: EffectCommand, args: readonly Argument[]): JsonObject | undefined {
  const { subject, op, value: usual, sign } = command;
  const [written, ...more] = args.slice(arityOf(subject));
  const amount = written && amountOf(written);
  const fits = written ? sign !== undefined && amount !== undefined : usual !== undefined;
  if (!fits || more.length > 0 || args.length < arityOf(subject) || !namesRecord(reader, kindOf(subject), args[0]))
    return undefined;
  const address = readSubject(
    reader,
    subject,
    args.map(({ text }) => text),
  );
  if (amount !== undefined) return change(reader, address, op === 'set' ? op : sign === 1 ? '+' : '-', amount);
  if (op === 'add' && reader.rangeOf(address).isFlag) return change(reader, address, 'set', sign === 1);
  return change(reader, address, op === 'set' ? op : '+', usual ?? 0);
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

/** Words that make one name, with no value among them. */
function nameIn(args: readonly Argument[], example: string): string {
  if (args.length === 0 || args.some(({ parts }) => parts)) throw usage(example);
  return args.map(({ text }) => text).join(' ');
}

function readJump(reader: LineReader, word: 'jump' | 'detour', source: string): JsonObject {
  const type = word === 'jump' ? 'goto' : word;
  reader.requireLatest('a jump to a scene', 'un saut vers une scène');
  if (ONE_VALUE.test(source)) {
    const target = reader.check(readExpression(reader, source.slice(1, -1), 'string'), 'string');
    const isNamed = typeof target === 'string' && reader.names.find('story_scenes', target).length === 1;
    return isNamed ? { type, scene: reader.record('story_scenes', target).id } : { type, scene_named: target };
  }
  const args = readArguments(reader, source);
  const label = word === 'jump' && args.length > 2 && args.at(-2)?.text === 'at' ? args.at(-1)?.text : undefined;
  const name = nameIn(label === undefined ? args : args.slice(0, -2), `${word} Scene`);
  return { type, scene: reader.record('story_scenes', name).id, ...(label !== undefined && { label }) };
}

function readCall(reader: LineReader, source: string): JsonObject {
  const syntax = parseExpression(source);
  if (syntax.kind !== 'call' && syntax.kind !== 'member') throw usage('call name(1)');
  const expression = reader.check(lookUp(reader, syntax));
  reader.notes.uses.push({ expression, isDropped: true });
  return { type: 'call', expression };
}

/** In a file the JSON is percent-encoded, since Yarn would read its braces. */
function readRaw(source: string): Json {
  try {
    return parseJson(source.startsWith('"') ? unquote(source) : decodeURIComponent(source), 'raw', MAX_DEPTH - 4);
  } catch {
    throw fault(
      '<<raw>> holds one step as JSON, in quotes. Edit it in the form.',
      '<<raw>> contient une étape en JSON, entre guillemets. Modifiez-la dans le formulaire.',
    );
  }
}

/** Undefined where the words are not those of our command, which is then the game's. */
function readOwnCommand(reader: LineReader, name: string, args: readonly Argument[]): JsonObject | undefined {
  const [first, second, third] = args;
  switch (name) {
    case 'label':
    case 'goto':
      return { type: name, [name === 'label' ? 'name' : 'label']: nameIn(args, `${name} name`) };
    case 'jump_at':
      if (!first || !second || third || !namesRecord(reader, 'story_scenes', first)) return undefined;
      reader.requireLatest('a jump to a scene', 'un saut vers une scène');
      return { type: 'goto', scene: reader.record('story_scenes', first.text).id, label: second.text };
    case 'set_value':
    case 'add_value': {
      const amount = second && amountOf(second);
      if (!first || amount === undefined || third) throw usage(`${name} "address" 1`);
      return change(reader, reader.address(first.text), name === 'set_value' ? 'set' : '+', amount);
    }
    case 'command':
      return first?.isQuoted ? gameCommand(reader, args) : undefined;
    case 'move':
      if (!first || second || !namesRecord(reader, 'rooms', first)) return undefined;
      reader.requireLatest('a move', 'un déplacement');
      return { type: 'move', room: reader.record('rooms', first.text).id };
    case 'music':
    case 'ambience':
      return readSound(reader, name, args);
    default: {
      const command = EFFECTS.get(name);
      return command && readEffect(reader, command, args);
    }
  }
}

function readOtherCommand(reader: LineReader, name: string, source: string): JsonObject {
  const words = readArguments(reader, source);
  if (!OWN_COMMANDS.has(name)) return gameCommand(reader, words);
  const isForeign = reader.names.dialect === 'foreign';
  const step = isForeign ? undefined : readOwnCommand(reader, name, words.slice(1));
  const isQuoted = words[1]?.isQuoted === true;
  if (step) {
    const namesOurs =
      name.endsWith('_value') || (name !== 'command' && reader.notes.mentions.some(({ exists }) => exists));
    reader.notes.ownWords.push({ word: name, isSure: isQuoted && namesOurs });
    return step;
  }
  if (isForeign)
    reader.warn(
      `This <<${name}>> is passed to the game. If the file means Hatchery’s own, start it with the line #hatchery.`,
      `Ce <<${name}>> est transmis au jeu. Si le fichier désigne celui de Hatchery, commencez-le par la ligne #hatchery.`,
    );
  else
    reader.warn(
      `This <<${name}>> is only passed to the game. For Hatchery’s own, put the name in quotes.`,
      `Ce <<${name}>> est seulement transmis au jeu. Pour celui de Hatchery, mettez le nom entre guillemets.`,
    );
  return gameCommand(reader, words);
}

export const isRawCommand = (reader: LineReader, name: string): boolean =>
  name === 'raw' && reader.names.dialect !== 'foreign';

/** The step that `<<source>>` stands for. `rest` is what follows its first word. */
export function readCommand(reader: LineReader, source: string, name: string, rest: string): Json {
  if (isRawCommand(reader, name)) {
    const step = readRaw(rest);
    reader.notes.ownWords.push({ word: name, isSure: typeof step === 'object' });
    return step;
  }
  switch (name) {
    case 'set':
      return readSet(reader, rest);
    case 'jump':
    case 'detour':
      return readJump(reader, name, rest);
    case 'call':
      return readCall(reader, rest);
    case 'stop':
    case 'return':
      if (rest === '') return { type: name === 'return' && reader.names.readsLatest ? name : 'end' };
      // Yarn has no keyword `stop`, so `<<stop music>>` is a command like another.
      if (name === 'stop') return gameCommand(reader, readArguments(reader, source));
      throw usage(name);
    case 'local':
      throw fault(
        'Yarn has no local variables. Use <<declare>>.',
        'Yarn n’a pas de variables locales. Employez <<declare>>.',
      );
    default:
      return readOtherCommand(reader, name, source);
  }
}

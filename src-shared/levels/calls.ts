import { constantsIn, type Script, STRING, tokenize } from '../godot/code';
import { parseAction } from '../play/actions';
import { ACTION_OBJECTS } from '../play/follow-runs';
import type { Mention, Place } from './api';
import { lineFinder } from './lines';

/** A use of a method or a signal of the autoload. */
export interface Call extends Place {
  readonly name: string;
  /** Its leading arguments, for as long as they are plain texts. None where it is passed on as a callable. */
  readonly args: readonly string[];
  /** The text that the next argument starts with, as in `"talk " + id`. */
  readonly prefix: string;
  readonly isBare: boolean;
}

export interface Code {
  readonly calls: readonly Call[];
  /** Every text and every function's name, in lower case and without underscores. */
  readonly words: ReadonlySet<string>;
}

const AUTOLOAD = String.raw`(?:\b(?:get_node|GetNode)\w*(?:<\w+>)?\(\s*\^?["']/root/Hatchery["']\s*\)|\$"?/root/Hatchery"?)`;
const ALIAS = new RegExp(
  String.raw`\b(\w+)\s*(?::\s*\w*\s*)?=>?\s*(?:Hatchery\s*$|[\w.]*?${AUTOLOAD}\s*(?:;|$|as\b))`,
  'gm',
);
const BY_NAME = /^(?:[cC]all|call_deferred|CallDeferred|[cC]onnect)$/;
const ARGUMENT = /\s*(?:&?"((?:[^"\\\n]|\\.)*)"|&?'((?:[^'\\\n]|\\.)*)'|((?:\w+\.)*[A-Z]\w*))\s*([,)]?)/y;

export const folded = (word: string): string => word.toLowerCase().replaceAll('_', '');

function argumentsAt(
  code: string,
  start: number,
  constant: (name: string) => string | undefined,
): Pick<Call, 'args' | 'prefix'> {
  const args: string[] = [];
  ARGUMENT.lastIndex = start;
  for (let found = ARGUMENT.exec(code); found; found = ARGUMENT.exec(code)) {
    const [, double, single, name = '', end] = found;
    const text = (double ?? single)?.replace(/\\(.)/g, '$1') ?? constant(name);
    if (text === undefined || !end) return { args, prefix: text ?? '' };
    args.push(text);
    if (end === ')') break;
  }
  return { args, prefix: '' };
}

/** Finds the uses of the autoload in GDScript and C#: by its name, by its path, or through a variable that holds it. */
export function readCode(scripts: readonly Script[]): Code {
  const sources = scripts.map((script) => ({ file: script.path, ...tokenize(script) }));
  const aliasesIn = (code: string): string[] =>
    code.includes('Hatchery') ? [...code.matchAll(ALIAS)].map(([, name = '']) => name) : [];
  const shared = new Map<string, string | undefined>();
  for (const [name, value] of sources.flatMap(({ code }) => constantsIn(code)))
    shared.set(name, shared.has(name) && shared.get(name) !== value ? undefined : value);
  const calls = sources.flatMap(({ file, code }) => {
    if (!/hatchery/i.test(code)) return [];
    const names = ['_?[Hh]atchery', ...aliasesIn(code)].join('|');
    const receiver = String.raw`(?:\b(?:${names})\b|${AUTOLOAD})`;
    const use = new RegExp(
      String.raw`${receiver}\s*\??\.\s*(\w+)(\s*\(|\.bind\()?|ToSignal\(\s*${receiver}\s*,\s*"(\w+)"|${STRING}`,
      'g',
    );
    const [local, lineAt] = [new Map(constantsIn(code)), lineFinder(code)];
    const constant = (name: string): string | undefined =>
      name.includes('.') ? shared.get(name.split('.').at(-1) ?? '') : local.get(name);
    return [...code.matchAll(use)].flatMap(({ 0: whole, 1: member, 2: opening, 3: awaited, index }): Call[] => {
      const [written, end] = [member ?? awaited, index + whole.length];
      if (written === undefined) return [];
      const { args, prefix } = opening ? argumentsAt(code, end, constant) : { args: [], prefix: '' };
      // A method whose name is worked out may take any action.
      const [name = /connect/i.test(written) ? '' : 'act', ...rest] = BY_NAME.test(written) ? args : [written, ...args];
      const isBare = Boolean(opening) && /^\s*(?:"\w+"\s*)?\)/.test(code.slice(end, end + 80)) && rest.length === 0;
      return [{ file, line: lineAt(index), name, args: rest, prefix, isBare }];
    });
  });
  const words = sources.flatMap(({ code, strings }) => [
    ...strings,
    ...[...code.matchAll(/\b(?:func|void|Task)\s+(\w+)/g)].flatMap(([, name = '']) => [
      name,
      name.replace(/^_?(?:on|do|cmd|command|handle)_?/i, ''),
    ]),
  ]);
  return { calls, words: new Set(words.map(folded)) };
}

/** The verb of each method that takes an action. */
export const VERBS: ReadonlyMap<string, string> = new Map([
  ['talk', 'talk'],
  ['enter', 'enter'],
  ['use', 'use'],
  ['fight', 'fight'],
  ['start_scene', 'start'],
]);

/** The collection of each method that the proof does not cover. */
export const OUTSIDE_PROOF: ReadonlyMap<string, string> = new Map([
  ['play_scene', 'story_scenes'],
  ['speak', 'characters'],
  ['report_kill', 'enemies'],
  ['move_to', 'rooms'],
]);

export const SETTERS: readonly string[] = ['set_value', 'add_value', 'bind_value'];

function namedBy({ name, args: [first, second] }: Call): [collection: string | undefined, text: string | undefined] {
  if (name === 'record' || name === 'name_of') return [first, second];
  if (name === 'layout') return ['rooms', first];
  if (name === 'register_function') return ['story_functions', first];
  if (name === 'value' || name === 'get_value' || SETTERS.includes(name)) return ['', first];
  if (name !== 'act') return [OUTSIDE_PROOF.get(name) ?? ACTION_OBJECTS.get(VERBS.get(name) ?? ''), first];
  const { verb, object } = parseAction(first ?? '');
  return [verb === 'game' ? '' : ACTION_OBJECTS.get(verb), object];
}

export function mentionOf(call: Call): Mention[] {
  const [collection, text] = namedBy(call);
  const { file, line, name } = call;
  return collection === undefined || !text
    ? []
    : [{ file, line, holder: `${name}()`, isNode: false, collection, text }];
}

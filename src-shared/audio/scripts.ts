import { keysOf, own } from '../change/json';
import type { AudioContract } from '../data/schema/audio';
import type { ScriptEvents } from './api';

export interface Script {
  /** Its `res://` path. */
  readonly path: string;
  readonly text: string;
}

const STRING = String.raw`"""[^]*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
/** Strings come first, so that a comment sign inside one starts no comment. */
const GDSCRIPT_TOKENS = new RegExp(`(${STRING})|#.*`, 'g');
const CSHARP_TOKENS = new RegExp(String.raw`(${STRING})|//.*|/\*[^]*?\*/`, 'g');
/** `play_event(`, or `call("play_event",`, with a whole string or a constant as the first argument. */
const CALL = /\b(?:play_event|PlayEvent)(?:\s*\(|["']\s*,)\s*(?:&?["']([^"'\\\n{%]+)["']|(?:\w+\.)*([A-Z]\w*))\s*[,)]/g;
const CONSTANT = /\bconst\s+(?:string\s+)?(\w+)\s*(?::\s*\w*\s*)?=\s*&?["']([^"'\\\n]+)["']\s*(?:;|$)/gm;

/** A scene holds a built-in script as one string. */
function codeIn({ path, text }: Script): string {
  if (!path.endsWith('.tscn')) return text;
  const onlyScripts = /^script\/source = "((?:[^"\\]|\\.)*)"|^.+/gm;
  return text.replace(onlyScripts, (_line, source = '') => source.replace(/\\(["\\])/g, '$1'));
}

/** The code without its comments, each line in its place, and the text of its strings. */
function tokenize(script: Script): { code: string; strings: string[] } {
  const strings: string[] = [];
  const tokens = script.path.endsWith('.cs') ? CSHARP_TOKENS : GDSCRIPT_TOKENS;
  const code = codeIn(script).replace(tokens, (token, string: string | undefined) => {
    if (string === undefined || string.startsWith('"""')) return token.replace(/[^\n]+/g, '');
    strings.push(string.slice(1, -1));
    return string;
  });
  return { code, strings };
}

/** Whether a string such as `"enemy_"`, `"enemy_%s"` or `"{side}_hurt"` may be built up into an event's id. */
function mayBuild(string: string): ((event: string) => boolean) | undefined {
  const [start = '', ...rest] = string
    .replace(/^_/, '%s_')
    .replace(/_$/, '_%s')
    .split(/%[sd]|\{\w*\}/);
  const end = rest.at(-1);
  if (end === undefined || !/^\w{3,}$/.test(start + end)) return undefined;
  return (event) => event.startsWith(start) && event.endsWith(end);
}

/**
 * Compares the contract with the game's scripts. It errs towards silence: an event is unlisted only where a call plainly
 * names it, and unplayed only where no string at all could stand for it.
 */
export function eventsInScripts(scripts: readonly Script[], contract: AudioContract): ScriptEvents {
  const sources = scripts.map((script) => ({ path: script.path, ...tokenize(script) }));
  const constantsIn = (code: string): [string, string][] =>
    [...code.matchAll(CONSTANT)].map(([, name = '', value = '']) => [name, value]);
  const shared = new Map(sources.flatMap(({ code }) => constantsIn(code)));
  const unlisted = new Map<string, string[]>();
  for (const { path, code } of sources) {
    const local = new Map(constantsIn(code));
    for (const { 0: call, 1: literal, 2: constant = '', index } of code.matchAll(CALL)) {
      const event = literal ?? (call.includes('.') ? shared : local).get(constant);
      if (event === undefined || own(contract.events, event)) continue;
      unlisted.set(event, [...(unlisted.get(event) ?? []), `${path}:${code.slice(0, index).split('\n').length}`]);
    }
  }
  const strings = new Set(sources.flatMap((source) => source.strings));
  const builders = [...strings].flatMap((string) => mayBuild(string) ?? []);
  const isNamed = (event: string): boolean => strings.has(event) || builders.some((builds) => builds(event));
  return {
    scripts: scripts.length,
    unlisted: [...unlisted].map(([event, places]) => ({ event, places })),
    unplayed: scripts.length === 0 ? [] : keysOf(contract.events).filter((event) => !isNamed(event)),
  };
}

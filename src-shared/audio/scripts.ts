import { keysOf, own } from '../change/json';
import type { AudioContract } from '../data/schema/audio';
import { constantsIn, type Script, tokenize } from '../godot/code';
import type { ScriptEvents } from './api';

/** `play_event(`, or `call("play_event",`, with a whole string or a constant as the first argument. */
const CALL = /\b(?:play_event|PlayEvent)(?:\s*\(|["']\s*,)\s*(?:&?["']([^"'\\\n{%]+)["']|(?:\w+\.)*([A-Z]\w*))\s*[,)]/g;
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

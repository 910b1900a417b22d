import { hashOf } from '../change/hash';
import { asList, asObject, equal, type Json, type JsonObject, keysOf, withKey } from '../change/json';
import { BASE_SCHEMA } from '../data/format';
import { lineIdsOf } from '../data/line-ids';
import { slug } from '../data/names';
import { withWords } from '../data/translations';
import { matchNodes, signatureOf } from './match-nodes';
import { type NameBook, nameBookOf } from './names';
import { allNodes, fieldsOf, type ParsedNode, type ParsedScript, parseScript, splitLines } from './parse';
import { printTree } from './print';
import type { LineProblem } from './problem';
import { hasBody, stepsOf, type TreeNode, treeOf } from './tree';
import { type UnknownName, unknownNames } from './unknown-names';

/** The game that a script is written for. */
export interface ScriptContext {
  readonly data: JsonObject;
  /** The language that the script is written in. */
  readonly language: string;
  /** All of the game's languages, the source first. */
  readonly languages: readonly string[];
}

/** Lines that were taken out of a script, by what they said: put back, here or in another scene, they are the same lines. */
export type RemovedLines = Map<string, TreeNode>;

export interface ReadOptions {
  /** What the ids of new lines start with: the scene's id. */
  readonly scene?: string;
  /** The steps that the text replaces. They give back all that a script does not show: ids, translations, unknown fields. */
  readonly previous?: Json | undefined;
  readonly removed?: RemovedLines | undefined;
}

export interface ScriptReading extends Pick<ParsedScript, 'warnings' | 'mentions' | 'declarations'> {
  /** Not to be stored while there are `errors`. An unknown name stands in them as an id that no record has. */
  readonly steps: readonly Json[];
  readonly errors: readonly LineProblem[];
  /** Each name that no record has, once. `createNames` makes them. */
  readonly unknown: readonly UnknownName[];
  /** The line of each step and option, in reading order. */
  readonly lines: readonly number[];
}

/** Gives ids that no line has. They come from the words, so that a new line does not inherit a deleted one's recording. */
export class LineIds {
  private all: Set<string> | undefined;

  constructor(private readonly data: JsonObject) {}

  get taken(): Set<string> {
    this.all ??= lineIdsOf(this.data);
    return this.all;
  }

  next(scene: string, words: string): string {
    for (let salt = this.taken.size; ; salt++) {
      const id = `${slug(scene) || 'line'}_${hashOf(`${salt} ${words}`).toString(36).slice(-5)}`;
      if (this.taken.has(id)) continue;
      this.taken.add(id);
      return id;
    }
  }
}

export interface Rebuilding extends ReadOptions {
  readonly names: NameBook;
  readonly languages: readonly string[];
  readonly ids: LineIds;
  /** In a whole file: the ids that its other nodes name, and the line that a tag has brought from another scene. */
  readonly isElsewhere?: (id: string) => boolean;
  readonly movable?: (id: string) => readonly [ParsedNode, TreeNode] | undefined;
}

/** A scene's nodes as its own script reads back, each with what is stored for it. */
export function readBack(
  names: NameBook,
  steps: Json | undefined,
): { lines: readonly string[]; parsed: ParsedScript; stored: Map<ParsedNode, TreeNode> } {
  const printed = printTree(names, treeOf(steps, names.format), true);
  const parsed = parseScript(names, printed.lines);
  const stored = new Map<ParsedNode, TreeNode>();
  for (const [rank, node] of allNodes(parsed.nodes).entries()) {
    const source = printed.nodes[rank];
    if (source) stored.set(node, source);
  }
  return { lines: printed.lines, parsed, stored };
}

/** Writes onto a stored node the fields that its line now says differently, and no other. */
function withEdits(stored: JsonObject, was: JsonObject, now: JsonObject, { names, languages }: Rebuilding): JsonObject {
  let result = stored;
  for (const key of new Set([...keysOf(now), ...keysOf(was)])) {
    const value = now[key];
    if (equal(was[key], value) || (key === 'id' && value === undefined)) continue;
    const isText = key === 'text' && typeof value === 'string';
    result = withKey(result, key, isText ? withWords(stored.text, names.language, value, languages) : value);
  }
  return result;
}

/** The steps of a parsed script, made of the previous ones wherever a line is one of theirs. */
export function rebuildSteps(
  { nodes }: ParsedScript,
  options: Rebuilding,
  earlier = readBack(options.names, options.previous),
): Json[] {
  const { names, ids, scene = '', removed, movable } = options;
  const stays = (old: ParsedNode): boolean => !options.isElsewhere?.(String(fieldsOf(old).id ?? ''));
  const [before, after] = [[...earlier.stored.keys()].filter(stays), allNodes(nodes)];
  const idOf = (node: TreeNode | undefined): string => String(asObject(node?.value).id ?? '');
  const returning = (node: ParsedNode): TreeNode | undefined => {
    const found = removed?.get(signatureOf(node));
    return found && !ids.taken.has(idOf(found)) ? found : undefined;
  };
  const pairs = matchNodes(before, after, (node) => returning(node) !== undefined);

  const build = (node: ParsedNode): TreeNode => {
    if (node.kind === 'raw') {
      const same = pairs.get(node);
      return (
        (same && equal(same.fields, node.fields) && earlier.stored.get(same)) || { value: node.fields, children: [] }
      );
    }
    const [fields, children, old] = [fieldsOf(node), node.children.map(build), pairs.get(node)];
    const moved = !old && typeof fields.id === 'string' ? movable?.(fields.id) : undefined;
    const back = old || moved ? undefined : returning(node);
    const [was, source] = old ? [old, earlier.stored.get(old)] : (moved ?? [back && node, back]);
    if (back && idOf(back)) ids.taken.add(idOf(back));
    let value = withEdits(asObject(source?.value), was ? fieldsOf(was) : {}, fields, options);
    if (!source && typeof fields.id === 'string' && !movable) {
      // A pasted tag may name a line that is still elsewhere.
      if (ids.taken.has(fields.id)) value = withKey(value, 'id', undefined);
      ids.taken.add(fields.id);
    }
    const isNamed = !source && (node.kind === 'line' || node.kind === 'option');
    const isSpent = fields.once === true && (!was || fieldsOf(was).once !== true);
    const needsLabels = names.format.version === BASE_SCHEMA && node.kind === 'option' && hasBody({ children });
    if (typeof value.id !== 'string' && (isNamed || isSpent || needsLabels))
      value = withKey(value, 'id', ids.next(scene, signatureOf(node)), node.kind === 'line' ? 1 : 0);
    return { ...source, value, children };
  };

  const steps = stepsOf(nodes.map(build), names.format);
  const kept = new Set(pairs.values());
  for (const [old, source] of earlier.stored)
    if (!kept.has(old) && (old.kind === 'line' || old.kind === 'option')) removed?.set(signatureOf(old), source);
  return steps;
}

/** A scene's steps as a script. `readScript`, given them as `previous`, reads it back as the same data. */
export function printScript(steps: Json | undefined, { data, language }: Omit<ScriptContext, 'languages'>): string {
  const names = nameBookOf(data, language);
  return printTree(names, treeOf(steps, names.format)).lines.join('\n');
}

/** Turns a script into the steps of a scene of this game. It never throws, and changes nothing but `options.removed`. */
export function readScript(
  text: string,
  { data, language, languages }: ScriptContext,
  options: ReadOptions = {},
): ScriptReading {
  const names = nameBookOf(data, language);
  const parsed = parseScript(names, splitLines(text));
  const { errors, warnings, mentions, declarations } = parsed;
  const steps =
    errors.length > 0
      ? asList(options.previous)
      : rebuildSteps(parsed, { ...options, names, languages, ids: new LineIds(data) });
  return {
    steps,
    errors,
    warnings,
    mentions,
    declarations,
    unknown: unknownNames([parsed]),
    lines: allNodes(parsed.nodes).map(({ line }) => line),
  };
}

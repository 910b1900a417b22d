import { hashOf } from '../change/hash';
import { asList, asObject, canonical, equal, type Json, type JsonObject, keysOf, withKey } from '../change/json';
import { became } from '../change/lineage';
import { once } from '../change/memo';
import { BASE_SCHEMA } from '../data/format';
import { lineIdsIn, lineIdsOf } from '../data/line-ids';
import { slug } from '../data/names';
import {
  idOfLine,
  idOfNode,
  isGroup,
  isSpoken,
  type LineSource,
  matchScript,
  type NodeSource,
  readBack,
  type SourceAt,
  tagOf,
} from './line-sources';
import { type NameBook, nameBookOf } from './names';
import { allNodes, fieldsOf, type ParsedNode, type ParsedScript, parseScript, splitLines } from './parse';
import { printTree } from './print';
import type { LineProblem } from './problem';
import { WORDING, withWording } from './rewording';
import { hasBody, stepsOf, type TreeNode, treeOf } from './tree';
import { type UnknownName, unknownNames } from './unknown-names';
import { VariableTypes } from './variable-types';

/** The game that a script is written for. */
export interface ScriptContext {
  readonly data: JsonObject;
  /** The language that the script is written in. */
  readonly language: string;
  /** All of the game's languages, the source first. */
  readonly languages: readonly string[];
}

export interface ReadOptions {
  /** What the ids of new lines start with: the scene's id. */
  readonly scene?: string;
  /** The steps that the text replaces. */
  readonly previous?: Json | undefined;
  /** An editor knows which line is which. Without it, the text was edited elsewhere, and is compared with `previous`. */
  readonly sourceAt?: SourceAt | undefined;
}

export interface ScriptReading
  extends Pick<ParsedScript, 'warnings' | 'mistakes' | 'mentions' | 'uses' | 'declarations' | 'enums'> {
  /** Not to be stored while there are `errors`. An unknown name stands in them as an id that no record has. */
  readonly steps: readonly Json[];
  readonly errors: readonly LineProblem[];
  /** Each name that no record has, once. `createNames` makes them. */
  readonly unknown: readonly UnknownName[];
  /** The line of each step and option, in reading order. */
  readonly lines: readonly number[];
  /** The lines that are new or were given an id, with the source that makes them the same ones at the next reading. */
  readonly named: ReadonlyMap<number, LineSource>;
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

export interface Rebuilding {
  readonly names: NameBook;
  readonly languages: readonly string[];
  readonly ids: LineIds;
  /** What the ids of new lines start with. */
  readonly scene: string;
  readonly sourceAt: SourceAt;
  /** Asked once for each id that a line would have. One that is refused belongs to another line. */
  claim(id: string): boolean;
  /** The stored line that a `#line:` tag names. */
  tagged(id: string): LineSource | undefined;
}

const COMMAND = ['name', 'args', 'values'];

/** Writes onto a stored node the fields that its line now says differently, and no other. */
function withEdits(stored: JsonObject, was: JsonObject, now: JsonObject, { names, languages }: Rebuilding): JsonObject {
  if (equal(was, now)) return stored;
  const isWorded = now.text !== undefined;
  // A command's name and arguments hold the names of its values, so the three are written together.
  const isRefilled =
    (now.values ?? was.values) !== undefined && !isWorded && COMMAND.some((key) => !equal(was[key], now[key]));
  let result = stored;
  for (const key of new Set([...keysOf(now), ...keysOf(was)])) {
    if (key === 'text') result = withWording(result, was, now, names, languages);
    if (key === 'id' || (isWorded && WORDING.includes(key))) continue;
    if (!equal(was[key], now[key]) || (isRefilled && COMMAND.includes(key))) result = withKey(result, key, now[key]);
  }
  return result;
}

/** The source of each node that has one, and the id of each whose tag is accepted. No source serves twice. */
function claimSources(nodes: readonly ParsedNode[], { sourceAt, claim, tagged }: Rebuilding) {
  const sources = new Map<ParsedNode, NodeSource>();
  const tags = new Map<ParsedNode, string>();
  const used = new Set<NodeSource>();
  const free = (node: ParsedNode, line: LineSource | undefined): NodeSource | undefined =>
    line?.find((source) => source.kind === node.kind && !used.has(source));
  const take = (node: ParsedNode, source: NodeSource): void => {
    sources.set(node, source);
    used.add(source);
  };
  for (const node of nodes) {
    const lines = isGroup(node) ? node.children : [node];
    const source = lines.map(({ line }) => free(node, sourceAt(line))).find(Boolean);
    const id = idOfNode(source);
    if (source && (id === undefined || claim(id))) take(node, source);
  }
  for (const node of nodes) {
    const tag = tagOf(node);
    if (tag === undefined || tag === idOfNode(sources.get(node)) || !claim(tag)) continue;
    tags.set(node, tag);
    const source = free(node, tagged(tag));
    if (source) take(node, source);
  }
  return { sources, tags };
}

/** The steps of a parsed script, made of what is stored wherever a line has a source. */
export function rebuildSteps({ nodes }: ParsedScript, options: Rebuilding): Pick<ScriptReading, 'steps' | 'named'> {
  const { names, ids, scene, sourceAt } = options;
  const { sources, tags } = claimSources(allNodes(nodes), options);
  const named = new Map<number, LineSource>();

  /** A new step with no id is known by its lineage, which its next edit takes from this source. */
  const noteNew = (node: ParsedNode, value: Json): void => {
    const source = { kind: node.kind, was: node.fields, stored: { value } };
    for (const { line } of isGroup(node) ? node.children : [node])
      named.set(line, [...(named.get(line) ?? sourceAt(line) ?? []).filter(({ kind }) => kind !== node.kind), source]);
  };

  const build = (node: ParsedNode): TreeNode => {
    const { kind, line } = node;
    const source = sources.get(node);
    if (kind === 'raw') {
      if (source && equal(source.was, node.fields)) return { ...source.stored, children: [] };
      if (!source) noteNew(node, node.fields);
      return { value: became(source?.stored.value, node.fields), children: [] };
    }
    const fields = fieldsOf(node);
    const children = node.children.map(build);
    const was = asObject(source?.was);
    const stored = asObject(source?.stored.value ?? (kind === 'line' ? { type: kind } : {}));
    const withId = (value: JsonObject, id: string): JsonObject =>
      withKey(value, 'id', id, value.id !== undefined ? undefined : kind === 'line' ? 1 : 0);
    const tag = tags.get(node);
    let value = withEdits(stored, was, fields, options);
    if (tag !== undefined && tag !== value.id) value = withId(value, tag);
    const isSpent = fields.once === true && was.once !== true;
    const needsLabels = names.format.version === BASE_SCHEMA && kind === 'option' && hasBody({ children });
    if (typeof value.id !== 'string' && ((!source && isSpoken(node)) || isSpent || needsLabels)) {
      const id = ids.next(scene, `${kind} ${canonical(withKey(fields, 'id', undefined))}`);
      value = withId(value, id);
      const others = (named.get(line) ?? sourceAt(line) ?? []).filter((one) => one.kind !== kind);
      named.set(line, [
        { kind, was, stored: { ...source?.stored, value: became(source?.stored.value, withId(stored, id)) } },
        ...others,
      ]);
    } else if (source && isSpoken(node)) {
      // A line that was of another kind for a moment, as its arrow was typed, goes by the id of what it now is.
      const all = named.get(line) ?? sourceAt(line) ?? [];
      if (all.includes(source) && all.find(isSpoken) !== source)
        named.set(line, [source, ...all.filter((one) => one !== source)]);
    } else if (!source) noteNew(node, value);
    return { ...source?.stored, value: became(source?.stored.value, value), children };
  };

  return { steps: stepsOf(nodes.map(build), names.format), named };
}

/** A script may use again the ids of the steps that it replaces, as often as those did, and any id that no line has. */
function claimsOn(ids: LineIds, previous: Json | undefined): Rebuilding['claim'] {
  const left = new Map<string, number>();
  for (const id of lineIdsIn(previous)) left.set(id, (left.get(id) ?? 0) + 1);
  return (id) => {
    const count = left.get(id) ?? (ids.taken.has(id) ? 0 : 1);
    if (!left.has(id)) ids.taken.add(id);
    left.set(id, count - 1);
    return count > 0;
  };
}

/** A scene's steps as a script. `readScript`, given them as `previous`, reads it back as the same data. */
export function printScript(steps: Json | undefined, { data, language }: Omit<ScriptContext, 'languages'>): string {
  const names = nameBookOf(data, language);
  return printTree(names, treeOf(steps, names.format)).lines.join('\n');
}

/** Turns a script into the steps of a scene of this game. It never throws, and changes nothing. */
export function readScript(
  text: string,
  { data, language, languages }: ScriptContext,
  { scene = '', previous, sourceAt }: ReadOptions = {},
): ScriptReading {
  const names = nameBookOf(data, language);
  const parsed = parseScript(names, splitLines(text));
  const { errors, warnings, mistakes, mentions, uses, declarations, enums } = parsed;
  const ids = new LineIds(data);
  const earlier = once(() => readBack(names, previous, true));
  const matched = once(() => matchScript(earlier(), parsed).sources);
  const byId = once(() => new Map([...earlier().sources.values()].map((source) => [idOfLine(source), source])));
  const built =
    errors.length > 0
      ? { steps: asList(previous), named: new Map() }
      : rebuildSteps(parsed, {
          names,
          languages,
          ids,
          scene,
          sourceAt: sourceAt ?? ((line) => matched().get(line)),
          claim: claimsOn(ids, previous),
          tagged: (id) => byId().get(id),
        });
  return {
    ...built,
    errors,
    warnings,
    mistakes,
    mentions,
    uses,
    declarations,
    enums,
    unknown: unknownNames(
      [parsed],
      once(() => new VariableTypes(names.game, [parsed])),
    ),
    lines: allNodes(parsed.nodes).map(({ line }) => line),
  };
}

import { byName } from '../change/memo';
import type { Script } from '../godot/code';
import { parseSections } from '../godot/text/parse';
import { idOf, linkedId, type Section, type Span, textOf, valueAt } from '../godot/text/syntax';
import { Failure, toFailure } from '../messages/failure';
import { phrase } from '../messages/language';
import type { Mention, Place, Placed } from './api';
import { lineFinder } from './lines';

type NodeType = 'room' | 'element' | 'exit' | 'scene';

const TYPES: readonly NodeType[] = ['room', 'element', 'exit', 'scene'];
const MOST_NODES = 200_000;
const MOST_DEPTH = 100;

/** For each kind of node, the properties that name a record, each with its collection. An item is named by its address. */
export const FIELDS: Readonly<Record<Placed['kind'], Readonly<Record<string, string>>>> = {
  room: { room: 'rooms' },
  exit: { to_room: 'rooms' },
  scene: { scene: 'story_scenes' },
  talk: { character: 'characters' },
  use: { element: 'room_elements' },
  pick_up: { element: 'room_elements', item: '' },
  fight: { element: 'room_elements', enemy: 'enemies' },
};

interface Setting extends Place, Span {
  readonly text: string;
}

interface SceneNode extends Place {
  readonly type: NodeType | undefined;
  readonly isArea: boolean;
  readonly settings: ReadonlyMap<string, Setting>;
}

interface Tree {
  readonly rootName: string;
  /** Only the addon's nodes and the areas, by path. The root's is empty. */
  readonly nodes: ReadonlyMap<string, SceneNode>;
}

export interface NodeMention extends Mention, Span {}

export interface Scenes {
  readonly placed: Placed[];
  readonly mentions: NodeMention[];
  readonly unreadable: { readonly file: string; readonly failure: Failure }[];
}

const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));
const under = (parent: string, path: string): string => [parent, path].filter(Boolean).join('/');

/** A path as a file gives it, from the project's folder. */
function resolved(path: string, from: string): string {
  const steps: string[] = [];
  for (const step of (path.startsWith('res://') ? path.slice('res://'.length) : under(parentOf(from), path)).split('/'))
    if (step === '..') steps.pop();
    else if (step !== '.') steps.push(step);
  return steps.join('/');
}

/** Which of the addon's nodes a script is, or extends. */
function typeFinder(scripts: readonly Script[]): (path: string) => NodeType | undefined {
  const named = new Map(TYPES.map((type) => [`hatchery${type}`, `addons/hatchery/nodes/${type}.gd`]));
  const own = new Map(TYPES.map((type) => [`addons/hatchery/nodes/${type}.gd`, type]));
  const texts = new Map(scripts.map(({ path, text }) => [path, text]));
  for (const { path, text } of scripts) {
    const name = /^(?:[^#\n]*\s)?class_name\s+(\w+)/m.exec(text)?.[1];
    if (name) named.set(name.toLowerCase(), path);
  }
  const typeOf = (path: string, depth: number): NodeType | undefined => {
    const [, file, name = ''] =
      /^(?:@\w+\s+|class_name\s+\w+\s+)*extends\s+(?:["'](.+?)["']|(\w+))/m.exec(texts.get(path) ?? '') ?? [];
    const base = file ? resolved(file, path) : named.get(name.toLowerCase());
    return own.get(path) ?? (base && depth < MOST_DEPTH ? typeOf(base, depth + 1) : undefined);
  };
  return byName((path) => typeOf(path, 0));
}

/** Gives the file that a link leads to. As in Godot its uid comes first, since a file that has moved keeps that. */
type Locate = (from: string, path?: string, uid?: string) => string;

function locator(scenes: ReadonlyMap<string, string>): Locate {
  const uidOf = (text = ''): string => /^\W*gd_scene[^\n]*?\buid="([^"]+)"/.exec(text)?.[1] ?? '';
  const files = new Map([...scenes].map(([path, text]) => [uidOf(text), path]));
  return (from, path = '', uid) => {
    const written = resolved(path, from);
    // A file that was copied outside Godot has its original's uid.
    return uid && uidOf(scenes.get(written)) !== uid ? (files.get(uid) ?? written) : written;
  };
}

function linksOf(sections: readonly Section[], file: string, locate: Locate): Map<string | undefined, string> {
  const links = sections.filter(({ name }) => name === 'ext_resource');
  return new Map(
    links.map(({ attributes }) => [
      idOf(valueAt(attributes, 'id')),
      locate(file, textOf(valueAt(attributes, 'path')), textOf(valueAt(attributes, 'uid'))),
    ]),
  );
}

function kindOf({ type, settings }: SceneNode): Placed['kind'] | undefined {
  if (type !== 'element') return type;
  const kind = settings.get('kind')?.text;
  return kind === 'use' || kind === 'pick_up' || kind === 'fight' ? kind : 'talk';
}

/** `OldWell2` is "Old well 2". */
function inWords(name: string): string {
  const words = name.replace(/(\p{Ll})([\p{Lu}\d])/gu, '$1 $2').replaceAll('_', ' ');
  return words.slice(0, 1).toUpperCase() + words.slice(1).toLowerCase();
}

function placedIn({ rootName, nodes }: Tree, level: string): Placed[] {
  const rooms = new Map<string, string>();
  for (const [path, { type, settings }] of nodes)
    if (type === 'room') rooms.set(parentOf(path), settings.get('room')?.text ?? '');
  const roomAt = (path: string): string => rooms.get(path) ?? (path === '' ? '' : roomAt(parentOf(path)));
  return [...nodes].flatMap(([path, node]): Placed[] => {
    const [kind, parent] = [kindOf(node), parentOf(path)];
    if (!kind) return [];
    const [id, other] = Object.keys(FIELDS[kind]).map((key) => node.settings.get(key));
    if (!id?.text && kind !== 'fight') return [];
    const isAutomatic =
      kind === 'room'
        ? node.settings.has('area') || nodes.get(parent)?.isArea === true
        : ['touch', 'load'].includes(node.settings.get('activation')?.text ?? '');
    const { file, line } = id ?? node;
    const name = inWords(parent.split('/').at(-1) || rootName);
    return [
      {
        file,
        line,
        kind,
        id: id?.text ?? '',
        other: other?.text ?? '',
        room: roomAt(parent),
        name,
        level,
        isAutomatic,
      },
    ];
  });
}

function namesRoom(tree: Tree | undefined): boolean {
  return [...(tree?.nodes.values() ?? [])].some(({ type, settings }) => type === 'room' && settings.get('room')?.text);
}

function mentionsIn({ nodes }: Tree, file: string): NodeMention[] {
  return [...nodes].flatMap(([holder, node]) => {
    const kind = kindOf(node);
    return Object.entries(kind ? FIELDS[kind] : {}).flatMap(([key, collection]) => {
      const setting = node.settings.get(key);
      return setting?.file === file && setting.text ? { ...setting, holder, isNode: true, collection } : [];
    });
  });
}

/** Finds the addon's nodes in a game's scenes. One that cannot lead to any is not parsed, however large it is. */
export function readScenes(files: readonly Script[]): Scenes {
  const texts = new Map(files.flatMap(({ path, text }) => (path.endsWith('.tscn') ? [[path, text]] : [])));
  const typeOf = typeFinder(files.filter(({ path }) => path.endsWith('.gd')));
  const locate = locator(texts);
  const trees = new Map<string, Tree | undefined>();
  const instanced = new Set<string>();
  const unreadable: Scenes['unreadable'] = [];

  const build = (file: string, text: string): Tree | undefined => {
    const head = text.slice(0, /^\[(?:sub_resource|node) /m.exec(text)?.index);
    const linked = [...head.matchAll(/(?:\buid="([^"\n]*)" )?\bpath="([^"\n]*)"/g)].map(([, uid, path]) =>
      locate(file, path, uid),
    );
    if (!linked.some((path) => typeOf(path) ?? treeOf(path))) return undefined;
    const [sections, lineAt] = [parseSections(text, file), lineFinder(text)];
    const links = linksOf(sections, file, locate);
    const nodes = new Map<string, SceneNode>();
    let rootName = '';
    for (const { attributes, properties, start } of sections.filter(({ name }) => name === 'node')) {
      const [name = '', parent, className] = ['name', 'parent', 'type'].map((key) => textOf(valueAt(attributes, key)));
      const path = parent === undefined ? '' : under(parent.replace(/^\.(\/|$)/, ''), name);
      if (parent === undefined) rootName = name;
      const instance = links.get(linkedId(valueAt(attributes, 'instance'), 'ExtResource'));
      // A level is still one when another inherits from it.
      if (instance && !(parent === undefined && namesRoom(treeOf(instance)))) instanced.add(instance);
      for (const [inner, node] of (instance && treeOf(instance)?.nodes) || []) nodes.set(under(path, inner), node);
      if (nodes.size > MOST_NODES) throw tooManyNodes(file);
      const [earlier, script] = [nodes.get(path), valueAt(properties, 'script')];
      const type = script ? typeOf(links.get(linkedId(script, 'ExtResource')) ?? '') : earlier?.type;
      const isArea = earlier?.isArea ?? (className === 'Area2D' || className === 'Area3D');
      const settings = new Map(earlier?.settings);
      for (const { key, value } of type ? properties : [])
        settings.set(key, {
          file,
          line: lineAt(value.start),
          start: value.start,
          end: value.end,
          text: textOf(value) ?? '',
        });
      if (type || isArea || earlier) nodes.set(path, { file, line: lineAt(start), type, isArea, settings });
    }
    return { rootName, nodes };
  };

  const treeOf = (file: string): Tree | undefined => {
    const text = texts.get(file);
    if (text === undefined || trees.has(file)) return trees.get(file);
    // A scene that holds itself then holds nothing more.
    trees.set(file, undefined);
    try {
      trees.set(file, build(file, text));
    } catch (error) {
      unreadable.push({ file, failure: toFailure(error) });
    }
    return trees.get(file);
  };

  const all = [...texts.keys()].flatMap((file) => {
    const tree = treeOf(file);
    return tree ? { file, tree } : [];
  });
  return {
    placed: all.flatMap(({ file, tree }) => (instanced.has(file) ? [] : placedIn(tree, file))),
    mentions: all.flatMap(({ file, tree }) => mentionsIn(tree, file)),
    unreadable,
  };
}

function tooManyNodes(file: string): Failure {
  return new Failure(
    'too_large',
    phrase(
      `${file} has more than ${MOST_NODES} areas and nodes of Hatchery.`,
      `${file} a plus de ${MOST_NODES} zones et nœuds de Hatchery.`,
    ),
  );
}

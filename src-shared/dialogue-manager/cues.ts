import { asObject, entriesOf, type JsonObject } from '../change/json';
import { groupBy } from '../change/multimap';
import { scriptNodes } from '../data/steps';
import { freeName } from '../script/named-values';
import { toIdentifier } from '../script/names';
import { stampOf } from './edited-scenes';
import type { DialogueFile, GodotGame } from './game';
import { allLines, type Outline, type SourceLine } from './outline';

export type OutlinedFile = DialogueFile & Outline;

/** A cue, and its scene. The lines above a file's first cue are one with no name. */
export interface Cue {
  readonly name: string;
  readonly line: number;
  readonly scene: string;
  readonly isStored: boolean;
  readonly stamp: string;
  readonly body: readonly SourceLine[];
  /** For a cue that is indented: the one in whose scene it is a label. */
  readonly within: Cue | undefined;
}

export interface FileCues {
  /** What its scenes' ids start with. */
  readonly prefix: string;
  readonly cues: readonly Cue[];
  /** The scenes of cues that it once had. */
  readonly lost: readonly string[];
}

export const cueName = ({ text }: SourceLine): string => text.slice(2).trim();
const baseName = (path: string): string => path.replace(/^.*\//, '');

/** The project's scenes that came from a cue, by the path of its file. An export to Yarn writes a slash as `∕`. */
export function storedCues(data: JsonObject): Map<string, { id: string; cue: string }[]> {
  const scenes = entriesOf(asObject(data.story_scenes)).flatMap(([id, scene]) => {
    const { file, cue = '' } = asObject(asObject(scene).headers);
    return typeof file === 'string' && file.endsWith('.dialogue')
      ? { id, cue: String(cue), file: file.replaceAll('∕', '/') }
      : [];
  });
  return groupBy(scenes, ({ file }) => file);
}

/** The file's name, after the nearest folder that tells it from the others of that name. */
function prefixOf(path: string, namesakes: readonly string[]): string {
  const steps = path.replace(/\.dialogue$/i, '').split('/');
  const name = steps.pop() ?? '';
  const others = namesakes.filter((other) => other !== path).map((other) => other.split('/'));
  const folder = steps.findLast((step) => others.every((other) => !other.includes(step))) ?? steps.join('_');
  return toIdentifier(others.length === 0 || folder === '' ? name : `${folder}_${name}`);
}

/** Gives each cue its scene: the one that it had, also in a file that has moved, else a new one named after both. */
export function cuesOf(data: JsonObject, files: readonly OutlinedFile[], godot: GodotGame): Map<string, FileCues> {
  const stored = storedCues(data);
  const gone = [...stored.keys()].filter((path) => !godot.has(path) && !files.some((file) => file.path === path));
  const namesakes = groupBy(new Set([...files.map(({ path }) => path), ...stored.keys()]), baseName);
  const taken = new Set(entriesOf(asObject(data.story_scenes)).map(([id]) => id));
  const earlierPath = (path: string): string => {
    const others = namesakes.get(baseName(path))?.filter((one) => !stored.has(one) || gone.includes(one)) ?? [];
    return (!stored.has(path) && others.length === 2 && others.find((one) => gone.includes(one))) || path;
  };
  return new Map(
    files.map(({ path, lines }) => {
      const earlier = new Map(stored.get(earlierPath(path))?.map(({ cue, id }) => [cue, id]));
      const [model, modelId] = [...earlier].find(([cue, id]) => id.endsWith(`_${cue}`)) ?? ['', undefined];
      const prefix = modelId?.slice(0, -model.length - 1) ?? prefixOf(path, namesakes.get(baseName(path)) ?? []);
      const cues: Cue[] = [];
      const add = (name: string, line: number, body: readonly SourceLine[], within?: Cue): Cue => {
        const id = earlier.get(name);
        const scene = id ?? freeName(toIdentifier(name ? `${prefix}_${name}` : prefix), (one) => taken.has(one));
        const cue = { name, line, scene, isStored: id !== undefined, stamp: stampOf(data, scene), body, within };
        earlier.delete(name);
        taken.add(scene);
        cues.push(cue);
        return cue;
      };
      const starts = [-1, ...lines.flatMap(({ kind }, index) => (kind === 'cue' ? index : []))];
      for (const [rank, start] of starts.entries()) {
        const head = lines[start];
        const body = [...(head?.children ?? []), ...lines.slice(start + 1, starts[rank + 1])];
        if (!head && body.every(({ kind }) => kind === 'blank')) continue;
        const cue = add(head ? cueName(head) : '', head?.line ?? 1, body);
        for (const inner of allLines(body)) if (inner.kind === 'cue') add(cueName(inner), inner.line, [], cue);
      }
      return [path, { prefix, cues, lost: [...earlier.values()] }];
    }),
  );
}

/** Which scenes lead to which. A jump in a scene that a detour may reach has to keep the way back. */
export class JumpGraph {
  private readonly next = new Map<string, Set<string>>();
  private readonly detoured = new Set<string>();
  private reached: Set<string> | undefined;

  /** The project's scenes that are not `replaced` keep their detours. */
  constructor(data: JsonObject, replaced: ReadonlySet<string>) {
    for (const [id, scene] of entriesOf(asObject(data.story_scenes)))
      for (const { value } of replaced.has(id) ? [] : scriptNodes(asObject(scene).steps, []))
        if (value.type === 'detour' && typeof value.scene === 'string') this.detoured.add(value.scene);
  }

  add(from: string, to: string, returns: boolean): void {
    this.next.set(from, (this.next.get(from) ?? new Set<string>()).add(to));
    if (returns) this.detoured.add(to);
  }

  private reach(from: Iterable<string>): Set<string> {
    const reached = new Set(from);
    for (const scene of reached) for (const other of this.next.get(scene) ?? []) reached.add(other);
    return reached;
  }

  /** Once every jump is added. */
  isInDetour(scene: string): boolean {
    this.reached ??= this.reach(this.detoured);
    return this.reached.has(scene);
  }

  leadsTo(from: string, to: string): boolean {
    return this.reach([from]).has(to);
  }
}

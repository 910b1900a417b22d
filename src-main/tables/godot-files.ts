import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { byName, once } from '../../src-shared/change/memo';
import { Classes, globalNamesIn } from '../../src-shared/godot/classes/classes';
import type { Link } from '../../src-shared/godot/resources/file';
import type { Target } from '../../src-shared/godot/resources/sections';
import { parseSettings } from '../../src-shared/godot/text/parse';
import { type Section, textOf, valueAt } from '../../src-shared/godot/text/syntax';
import { PROJECT_FILE } from '../godot/addon';
import { gameFiles } from '../godot/game-files';
import { missingOnDisk } from '../godot/missing-files';
import { isInside } from '../project/config';
import { readIfThere } from '../project/disk';
import { decodeText } from '../project/encoding';
import type { Project } from '../project/project';
import { type TextContent, textFilesOf } from './text-files';

export const labelOf = (path: string): string => path.slice('res://'.length);

export function textAt(folder: string, label: string): string {
  const bytes = readIfThere(join(folder, label), label);
  return bytes ? decodeText(bytes).text : '';
}

/** The UID that a `.tres`, a `.tscn`, an `.import` or a `.uid` gives. */
export function uidIn(text: string): string | undefined {
  return /^(?:\[gd_[^\n]*\buid="|\[remap\][^[]*\buid="|)(uid:\/\/\w+)/.exec(text)?.[1];
}

/** One section of `project.godot`. Godot reports a file that it cannot read, so here it is only empty. */
export function projectSettings(folder: string, name: string): Section['properties'] {
  try {
    return (
      parseSettings(textAt(folder, PROJECT_FILE), PROJECT_FILE).find((section) => section.name === name)?.properties ??
      []
    );
  } catch {
    return [];
  }
}

export function gameName(folder: string): string | undefined {
  return textOf(valueAt(projectSettings(folder, 'application'), 'config/name'))?.trim() || undefined;
}

/** Finds a file as Godot does once it has moved, by its UID. It remembers what it has seen of the disk. */
export function locator(folder: string): (link: Link) => string {
  const exists = byName((path) => path.startsWith('res://') && existsSync(join(folder, labelOf(path))));
  const paths = once(
    () =>
      new Map(
        gameFiles(folder, /\.(uid|import|tres|tscn)$/).map((label) => [
          uidIn(textAt(folder, label)),
          `res://${label.replace(/\.(uid|import)$/, '')}`,
        ]),
      ),
  );
  return ({ path, uid }) => (uid === undefined || exists(path) ? path : (paths().get(uid) ?? path));
}

const TYPES: readonly (readonly [RegExp, string])[] = [
  [/\.(png|jpe?g|webp|bmp|svg|tga|exr|hdr)$/i, 'Texture2D'],
  [/\.(wav|ogg|mp3)$/i, 'AudioStream'],
  [/\.(tscn|scn|glb|gltf|blend|fbx)$/i, 'PackedScene'],
  [/\.(gd|cs)$/, 'Script'],
  [/\.gdshader$/, 'Shader'],
  [/\.(ttf|otf|woff2?|fnt)$/i, 'FontFile'],
];

/** The class of the engine that a file loads as. Only a `.tres` needs its `text`. */
export function engineClassOf(path: string, text: string): string | undefined {
  return TYPES.find(([pattern]) => pattern.test(path))?.[1] ?? /^\[gd_resource type="(\w+)"/.exec(text)?.[1];
}

/** What an `ext_resource` must say of a file. Undefined where the game has none at this path. */
export function describeFile(project: Project, path: string): Target | undefined {
  const label = labelOf(path);
  if (
    !path.startsWith('res://') ||
    !isInside(project.folder, label) ||
    missingOnDisk(project)(path) ||
    !/\.\w+$/.test(path)
  )
    return undefined;
  const head = /\.(tres|tscn)$/.test(label)
    ? textAt(project.folder, label)
    : textAt(project.folder, `${label}.import`) || textAt(project.folder, `${label}.uid`);
  return { path, uid: uidIn(head), type: engineClassOf(path, head) ?? 'Resource' };
}

/** The game's classes, for as long as the scripts that they were read from stay the same. */
export class GameClasses {
  readonly classes: Classes;
  /** By path in the project. */
  readonly sources = new Map<string, TextContent | undefined>();

  constructor(private readonly project: Project) {
    const { folder } = project;
    const locate = locator(folder);
    const byUid = (uid: string): string | undefined => locate({ path: '', uid }) || undefined;
    const globals = once(() => {
      const autoloads = projectSettings(folder, 'autoload').map(({ key, value }): [string, string] => [
        key,
        textOf(value)?.replace(/^\*/, '') ?? '',
      ]);
      const named = gameFiles(folder, /\.(gd|cs)$/).flatMap((label) =>
        globalNamesIn(textAt(folder, label), label).map((name): [string, string] => [name, `res://${label}`]),
      );
      return new Map([...autoloads, ...named]);
    });
    this.classes = new Classes({
      pathOf(name) {
        const path = name.startsWith('uid://') ? name : globals().get(name);
        return path?.startsWith('uid://') ? byUid(path) : path;
      },
      source: (path) => {
        const label = labelOf(path);
        if (!/^res:\/\/.*\.(gd|cs)$/.test(path) || !isInside(folder, label)) return undefined;
        this.sources.set(label, textFilesOf(project)(label).read());
        return this.sources.get(label)?.text;
      },
    });
  }

  isCurrent(): boolean {
    return [...this.sources].every(([label, content]) => textFilesOf(this.project)(label).read() === content);
  }
}

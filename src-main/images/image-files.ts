import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { imagesNamedIn, imageType } from '../../src-shared/images/images';
import { masterOf } from '../data/master';
import { isInside } from '../project/config';
import type { Project } from '../project/project';

/** The file behind an image's `res://` path. Nothing but an image inside the project is ever given. */
export function imagePath(project: Project, resPath: string): string | undefined {
  if (!imageType(resPath)) return undefined;
  if (project.readOnly && !imagesNamedIn(masterOf(project).data).has(resPath.normalize('NFC'))) return undefined;
  const inner = resPath.slice('res://'.length);
  return [inner, inner.normalize('NFC'), inner.normalize('NFD')].map((form) => project.resolve(form)).find(existsSync);
}

/** Each image that the published game names, with its file. One that is gone, or outside the project, is left out. */
export function publishedImages(project: Project): [path: string, file: string][] {
  return [...imagesNamedIn(masterOf(project).data)].flatMap((path): [string, string][] => {
    const file = isInside(project.folder, path.slice('res://'.length)) && imagePath(project, path);
    return file && statSync(file).isFile() ? [[path, file]] : [];
  });
}

/** The `res://` paths of the images that Godot sees under a folder of the project. */
export function imagesUnder(project: Project, prefix = ''): string[] {
  const entries = readdirSync(join(project.folder, prefix), { withFileTypes: true });
  if (entries.some(({ name }) => name === '.gdignore')) return [];
  return entries.flatMap((entry) => {
    const path = `res://${prefix}${entry.name}`.normalize('NFC');
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
    return entry.isDirectory() ? imagesUnder(project, `${prefix}${entry.name}/`) : imageType(path) ? path : [];
  });
}

import { createReadStream, existsSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { Readable } from 'node:stream';
import { isSoundPath } from '../../src-shared/data/godot-values';
import { NO_SCHEMAS } from '../../src-shared/data/project-context';
import { surveySections } from '../../src-shared/data/section-survey';
import { missingFile } from '../../src-shared/messages/failure';
import { isAmongSounds, outerFolders } from '../../src-shared/project/sound-folders';
import { draftOf } from '../data/draft';
import { publishedOf } from '../data/master';
import { isPublishedSound } from '../data/project-context';
import { isInside, outsideProject } from '../project/config';
import { installedPath } from '../project/installation';
import type { Project } from '../project/project';

const TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.txt', 'text/plain; charset=utf-8'],
  ['.svg', 'image/svg+xml'],
  ['.woff2', 'font/woff2'],
]);

export const PAGE_FOLDER = installedPath('dist/renderer');

export function fileResponse(path: string | undefined, label: string, type?: string): Response {
  if (path === undefined || !statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw missingFile(label);
  }
  // Node's types and the DOM's declare this one class twice.
  return new Response(Readable.toWeb(createReadStream(path)) as ReadableStream, {
    headers: { 'content-type': type ?? TYPES.get(extname(path)) ?? 'application/octet-stream' },
  });
}

export function pageFile(urlPath: string): Response {
  const name = urlPath === '/' ? 'index.html' : urlPath.slice(1);
  return fileResponse(/^[\w-]+(\.[\w-]+)+$/.test(name) ? join(PAGE_FOLDER, name) : undefined, name);
}

/** Whether a resource of the game links to this sound. Reviewers hear only what the published ones do. */
function isLinkedSound(project: Project, resPath: string): boolean {
  const scripted = project.tables().flatMap(({ name, script }) => (script ? name : []));
  if (scripted.length === 0 || !isSoundPath(resPath)) return false;
  return surveySections(project.readOnly ? publishedOf(project).game : draftOf(project).read().value, NO_SCHEMAS).some(
    ({ name, resources }) => scripted.includes(name) && resources.some(({ resource }) => resource === resPath),
  );
}

/** The file behind a sound's `res://` path. Outside the folders of sounds, only one that a resource links to is given. */
export function soundPath(project: Project, resPath: string): string | undefined {
  if (isLinkedSound(project, resPath)) return project.resolve(resPath.slice('res://'.length));
  const places = project.soundPlaces();
  if (!isAmongSounds(resPath, places)) throw outsideProject(resPath);
  if (project.readOnly && !isPublishedSound(project)(resPath.normalize('NFC'))) return undefined;
  const inner = resPath.slice('res://'.length);
  const path = [inner, inner.normalize('NFC'), inner.normalize('NFD')]
    .map((form) => project.resolve(form))
    .find(existsSync);
  const folders = outerFolders(places).map((folder) => project.resolve(folder.slice('res://'.length)));
  if (path !== undefined && !folders.some((folder) => isInside(folder, path))) throw outsideProject(resPath);
  return path;
}

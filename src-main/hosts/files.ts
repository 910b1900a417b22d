import { createReadStream, existsSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { Readable } from 'node:stream';
import { isUnderSoundRoot } from '../../src-shared/checks/sound-checks';
import { missingFile } from '../../src-shared/messages/failure';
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

/** The file behind a clip's `res://` path. Nothing outside the audio folder is ever given. */
export function soundPath(project: Project, resPath: string): string | undefined {
  if (!isUnderSoundRoot(resPath, `res://${project.config.paths.audio}/`)) throw outsideProject(resPath);
  if (project.readOnly && !isPublishedSound(project)(resPath.normalize('NFC'))) return undefined;
  const inner = resPath.slice('res://'.length);
  const path = [inner, inner.normalize('NFC'), inner.normalize('NFD')]
    .map((form) => project.resolve(form))
    .find(existsSync);
  if (path !== undefined && !isInside(project.path('audio'), path)) throw outsideProject(resPath);
  return path;
}

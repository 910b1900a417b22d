import { existsSync, readFileSync } from 'node:fs';
import { once } from '../../src-shared/change/memo';
import type { Project } from '../project/project';
import { locator, uidIn } from './godot-files';
import { TextContent } from './text-files';

export type FormerFiles = (id: string, isRecord: (file: TextContent) => boolean) => TextContent | undefined;

/**
 * Finds the backup of the file that a deleted record had, so that one that comes back has its folder and its UID again.
 * A file that was only renamed still has that UID, and is not given. Nor is any UID given twice.
 */
export function formerFiles(project: Project): FormerFiles {
  const copies = once(() => project.backups.latestOfTables());
  const locate = locator(project.folder);
  const given = new Set<string>();
  return (id, isRecord) => {
    for (const [label, path] of copies()) {
      if (!`/${label.replace(/\.\w+$/, '')}`.endsWith(`/${id}`) || existsSync(project.resolve(label))) continue;
      const file = new TextContent(label, readFileSync(path));
      const uid = uidIn(file.text);
      if (given.has(uid ?? label) || locate({ path: '', uid }) !== '' || !isRecord(file)) continue;
      given.add(uid ?? label);
      return file;
    }
    return undefined;
  };
}

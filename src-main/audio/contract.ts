import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { EventChange, ScriptEvents } from '../../src-shared/audio/api';
import { withEventChanges } from '../../src-shared/audio/contract';
import { eventsInScripts, type Script } from '../../src-shared/audio/scripts';
import { asObject, entriesOf, type JsonObject, objectOf } from '../../src-shared/change/json';
import { projectContextOf } from '../data/project-context';
import { readFailure, readIfThere } from '../project/disk';
import { decodeText } from '../project/encoding';
import { contentWith } from '../project/json-file';
import type { Project } from '../project/project';

/** The contract has no draft: it describes the game's code, so a change is written at once. Gives those events as they were. */
export function changeEvents(project: Project, changes: readonly EventChange[]): Promise<JsonObject> {
  return project.exclusively('contract', async () => {
    const [file, onDisk] = [project.file('contract'), project.read('contract')];
    const content = contentWith(onDisk, withEventChanges(onDisk?.value ?? {}, changes));
    const before = objectOf(
      entriesOf(asObject(onDisk?.value.events)).filter(([id]) => changes.some(({ event }) => event === id)),
    );
    if (content.version === onDisk?.version) return before;
    if (onDisk) await project.backups.keep(file, onDisk, 'always').catch(() => undefined);
    await file.write(content, onDisk);
    project.emit({ topic: 'surroundings' });
    return before;
  });
}

/** The scripts that Godot sees, with the scenes that have one built in. */
function scriptsUnder(folder: string, path: string): Script[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  if (entries.some(({ name }) => name === '.gdignore')) return [];
  return entries.flatMap((entry): Script[] => {
    const [onDisk, inner] = [join(folder, entry.name), path + entry.name];
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
    if (entry.isDirectory()) return scriptsUnder(onDisk, `${inner}/`);
    const bytes = entry.isFile() && /\.(gd|cs|tscn)$/.test(entry.name) && readIfThere(onDisk, inner);
    if (!bytes || (entry.name.endsWith('.tscn') && !bytes.includes('script/source = '))) return [];
    return [{ path: inner, text: decodeText(bytes).text }];
  });
}

export function compareWithScripts(project: Project): ScriptEvents {
  try {
    return eventsInScripts(scriptsUnder(project.folder, 'res://'), projectContextOf(project).contract);
  } catch (error) {
    throw readFailure(error instanceof Error && 'path' in error ? String(error.path) : project.folder, error);
  }
}

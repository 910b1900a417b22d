import { join } from 'node:path';
import type { EventChange, ScriptEvents } from '../../src-shared/audio/api';
import { withEventChanges } from '../../src-shared/audio/contract';
import { eventsInScripts } from '../../src-shared/audio/scripts';
import { asObject, entriesOf, type JsonObject, objectOf } from '../../src-shared/change/json';
import type { Script } from '../../src-shared/godot/code';
import { projectContextOf } from '../data/project-context';
import { gameFiles } from '../godot/game-files';
import { readIfThere } from '../project/disk';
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
function scriptsOf({ folder }: Project): Script[] {
  return gameFiles(folder, /\.(gd|cs|tscn)$/).flatMap((file) => {
    const path = `res://${file}`;
    const bytes = readIfThere(join(folder, file), path);
    if (!bytes || (file.endsWith('.tscn') && !bytes.includes('script/source = '))) return [];
    return { path, text: decodeText(bytes).text };
  });
}

export function compareWithScripts(project: Project): ScriptEvents {
  return eventsInScripts(scriptsOf(project), projectContextOf(project).contract);
}

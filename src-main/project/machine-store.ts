import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HOME_FOLDER } from './config';
import { createOnce } from './disk';
import { userPath } from './installation';
import type { Project } from './project';
import { versionOf } from './tracked-file';

// A sync tool must never see a live SQLite file, so a project's databases are in a store in the user's own folder,
// named after the project's path. `.hatchery/stores/` has an empty file for each store that the project has used. By these
// its history follows it when it is moved or copied, and a new project does not inherit from an old one at the same path.
const MARKS = 'stores';

function storeNamed(key: string): string {
  return userPath('projects', key);
}

/** The folder that holds the project's latest databases on this machine. Release 0.1 kept them in `.hatchery/` itself. */
export function findStore(project: Project): string {
  const [key, marks] = [versionOf(project.folder), project.resolve(join(HOME_FOLDER, MARKS))];
  const known = (existsSync(marks) ? readdirSync(marks) : []).filter((mark) => existsSync(storeNamed(mark)));
  const markedAt = (mark: string): number => statSync(join(marks, mark)).mtimeMs;
  const latest = known.includes(key) ? key : known.sort((a, b) => markedAt(b) - markedAt(a))[0];
  return latest === undefined ? project.resolve(HOME_FOLDER) : storeNamed(latest);
}

/** The project's own store, made if need be from a copy of its latest databases. */
export function openStore(project: Project): string {
  const key = versionOf(project.folder);
  const [marks, store] = [project.home(MARKS), storeNamed(key)];
  // A store is marked before it appears, so one that exists and is then not found belongs to an earlier project.
  const existed = existsSync(store);
  const source = findStore(project);
  if (source === store) return store;
  const unfinished = `${store}.${process.pid}`;
  try {
    mkdirSync(unfinished, { recursive: true });
    for (const file of readdirSync(source, { withFileTypes: true })) {
      if (file.isFile() && /\.sqlite(-journal)?$/.test(file.name))
        copyFileSync(join(source, file.name), join(unfinished, file.name));
    }
    if (existed) rmSync(store, { recursive: true, force: true });
    writeFileSync(join(marks, key), '');
    createOnce(store, () => renameSync(unfinished, store));
  } finally {
    rmSync(unfinished, { recursive: true, force: true });
  }
  return store;
}

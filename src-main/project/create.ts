import { constants, copyFileSync, existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { STARTER_EVENTS } from '../../src-shared/audio/contract';
import type { JsonObject } from '../../src-shared/change/json';
import type { WorldKind } from '../../src-shared/data/format';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { godotRootOf, PROJECT_FILE } from '../godot/addon';
import { hidePrivateFolders } from '../godot/hide';
import { readConfig } from './config';
import { filesUnder, writeFailure } from './disk';
import { installedPath } from './installation';
import { contentWith, JsonFile } from './json-file';

const SAMPLES: Readonly<Record<WorldKind, string>> = {
  dungeon: 'fixtures/bob',
  map: 'fixtures/village',
  open: 'fixtures/night-train',
};

function alreadyThere(path: string): Failure {
  return new Failure(
    'already_exists',
    phrase(`${path} already exists. Nothing was written.`, `${path} existe déjà. Rien n’a été écrit.`),
  );
}

export async function createProject(folder: string, game: JsonObject): Promise<void> {
  try {
    mkdirSync(folder, { recursive: true });
    const { paths } = readConfig(resolve(folder));
    const master = join(folder, paths.master);
    if (existsSync(master)) throw alreadyThere(master);
    for (const kind of ['music', 'ambience', 'sfx']) mkdirSync(join(folder, paths.audio, kind), { recursive: true });
    const contract = join(folder, paths.contract);
    if (!existsSync(contract))
      await new JsonFile(contract).write(contentWith(undefined, { events: STARTER_EVENTS }), undefined);
    await new JsonFile(master).write(contentWith(undefined, game), undefined);
  } catch (error) {
    throw writeFailure(folder, error);
  }
}

/** The sample is a Godot project that plays. Inside one that exists already, only its data is copied. */
export async function copySample(folder: string, world: WorldKind = 'dungeon'): Promise<void> {
  const sample = installedPath(SAMPLES[world]);
  const isOwnProject = godotRootOf(folder) === undefined;
  const isWanted = (file: string): boolean => isOwnProject || !(file === PROJECT_FILE || file.startsWith('sample/'));
  try {
    // The master goes last: a copy that was cut short is no project yet.
    const files = filesUnder(sample)
      .filter(isWanted)
      .sort((a, b) => Number(a.includes('master')) - Number(b.includes('master')));
    const taken = files.findLast((file) => statSync(join(folder, file), { throwIfNoEntry: false }));
    if (taken) throw alreadyThere(join(folder, taken));
    for (const file of files) {
      if (isOwnProject && file === files.at(-1)) await (await import('../godot/install')).installAddon(folder);
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      copyFileSync(join(sample, file), join(folder, file), constants.COPYFILE_EXCL);
    }
    hidePrivateFolders(folder, readConfig(resolve(folder)));
  } catch (error) {
    throw writeFailure(folder, error);
  }
}

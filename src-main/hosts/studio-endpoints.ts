import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { DEFAULT_WORLD, newGame } from '../../src-shared/data/new-game';
import * as api from '../../src-shared/project/api';
import { DEFAULT_PATHS } from '../../src-shared/project/config';
import { copySample, createProject } from '../project/create';
import { readFailure } from '../project/disk';
import { type Implementation, implement } from '../project/implement';
import { expandHome, userPath } from '../project/installation';
import { writeSite } from './site';
import { infoOf, type Studio } from './studio';

function isProject(folder: string): boolean {
  return [DEFAULT_PATHS.master, 'hatchery.json'].some((file) => existsSync(join(folder, file)));
}

function foldersIn(folder: string): { name: string; folder: string }[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
      .map(({ name }) => ({ name, folder: join(folder, name) }))
      .sort((a, b) => a.name.localeCompare(b.name));
  } catch (error) {
    throw readFailure(folder, error);
  }
}

/** The calls about folders: opening, making, browsing and exporting. */
export function studioEndpoints(studio: Studio): Implementation[] {
  return [
    implement(api.openProject, async (_, { folder, reviewer, create, world }) => {
      if (create) await createProject(expandHome(folder), newGame(world ?? DEFAULT_WORLD));
      return infoOf(await studio.open(expandHome(folder), reviewer));
    }),
    implement(api.openSample, async (_, { world }) => {
      const folder = userPath({ map: 'village', open: 'night-train', dungeon: 'sample' }[world ?? 'dungeon']);
      if (!isProject(folder)) await copySample(folder, world);
      return infoOf(await studio.open(folder));
    }),
    implement(api.listFolders, (_, input) => {
      const folder = resolve(expandHome(input.folder || '~'));
      return {
        folder,
        parent: dirname(folder) === folder ? undefined : dirname(folder),
        isProject: isProject(folder),
        folders: foldersIn(folder),
      };
    }),
    implement(api.exportSite, async ({ project }, { folder, ...options }) => {
      const { reveals: _, ...made } = await writeSite(project, expandHome(folder), options);
      return made;
    }),
    implement(api.pickFolder, async () => ({ folder: await studio.options.pickFolder?.() })),
  ];
}

import { resolve } from 'node:path';
import * as api from '../../src-shared/audio/api';
import * as offer from '../../src-shared/audio/offer';
import { implement, type MainFeature } from '../project/implement';
import { expandHome } from '../project/installation';
import { addUpload } from './add';
import { adoptSounds, soundsIn } from './adopt';
import { importBank } from './bank';
import { changeEvents, compareWithScripts } from './contract';
import { gameUses } from './game-uses';
import { libraryOf } from './library';
import { composeName, convertFile } from './mend';
import { watchSounds } from './watch';

export const feature: MainFeature = {
  endpoints: [
    implement(api.readCatalogue, ({ project }) => libraryOf(project).catalogue(), { inSite: true }),
    implement(api.syncFolder, async ({ project }) => {
      await libraryOf(project).refresh(true);
      return {};
    }),
    implement(api.markListened, ({ project }, { hash }) => {
      libraryOf(project).memory.keepListened(hash);
      return {};
    }),
    implement(api.uploadSound, ({ project, upload }, { kind, name, convert }) =>
      addUpload(project, kind, name, upload ?? new Blob([]).stream(), { convert }),
    ),
    implement(api.importBank, ({ project }, { file }) =>
      importBank(project, resolve(project.folder, expandHome(file))),
    ),
    implement(api.convertFile, ({ project }, { path }) => convertFile(project, path)),
    implement(api.composeName, ({ project }, { path }) => composeName(project, path)),
    implement(api.changeEvents, ({ project }, { changes }) => changeEvents(project, changes)),
    implement(api.compareWithScripts, ({ project }) => compareWithScripts(project)),
    implement(api.findGameUses, ({ project }) => gameUses(project)),
    implement(offer.offerSounds, (_, { folder }) => soundsIn(expandHome(folder))),
    implement(offer.adoptSounds, async (_, { folder, folders }) => {
      await adoptSounds(expandHome(folder), folders);
      return {};
    }),
  ],

  async start(project) {
    if (!project.readOnly) await watchSounds(project);
  },
};

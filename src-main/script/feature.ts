import * as z from 'zod';
import { memoize } from '../../src-shared/change/memo';
import { offerDialogue, takeDialogue } from '../../src-shared/dialogue-manager/api';
import * as api from '../../src-shared/script/api';
import { implement, type MainFeature } from '../project/implement';
import { expandHome } from '../project/installation';
import { Project } from '../project/project';
import { versionOf } from '../project/tracked-file';
import { UserFile } from '../project/user-file';
import { dialogueOfferIn, takeDialogueOf } from './offer';

/** Unfinished text is its writer's alone, so it stays beside their recovery copies and out of the project. */
const keptOf = memoize((project: Project) => ({
  file: new UserFile(`recovery/${versionOf(project.folder)}.scripts.json`, z.array(api.keptScriptSchema)),
  writing: Promise.resolve(),
}));

export const feature: MainFeature = {
  endpoints: [
    implement(offerDialogue, (_, { folder, replacesEdited }) => dialogueOfferIn(expandHome(folder), replacesEdited)),
    implement(takeDialogue, async (context, { folder, isOpen, reworded, replacesEdited }) => {
      const project = isOpen ? context.project : Project.at(expandHome(folder));
      try {
        await takeDialogueOf(project, reworded, replacesEdited);
      } finally {
        if (!isOpen) await project.close();
      }
      return {};
    }),
    implement(api.readKeptScripts, async ({ project }) => {
      const { file, writing } = keptOf(project);
      await writing;
      return file.read() ?? [];
    }),
    implement(api.keepScript, async ({ project }, { scene, kept }) => {
      const store = keptOf(project);
      store.writing = store.writing.then(() => {
        const all = [...(store.file.read() ?? []).filter((one) => one.scene !== scene), ...(kept ? [kept] : [])];
        return store.file.write(all.length > 0 ? all : undefined);
      });
      await store.writing;
      return {};
    }),
  ],
};

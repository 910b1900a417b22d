import { memoize } from '../../src-shared/change/memo';
import { installGodotAddon } from '../../src-shared/godot/api';
import { checkLevels, readLevels, rewriteNodes, takeShownRecord } from '../../src-shared/levels/api';
import { checkSources, mentionsInGame } from '../../src-shared/levels/check';
import { draftOf } from '../data/draft';
import { implement, type MainFeature } from '../project/implement';
import type { Project } from '../project/project';
import { godotRootOf } from './addon';
import { hidePrivateFolders } from './hide';
import { installAddon } from './install';
import { rewriteNodeIds } from './rewrite';
import { hideSavedSheets, watchSheets } from './saved-sheets';
import { takeRequest } from './shown-record';
import { sourcesOf } from './sources';
import { convertForGodot } from './utf8';

const watchOnce = memoize(watchSheets);

async function keepHidden(project: Project): Promise<void> {
  await watchOnce(project);
  hidePrivateFolders(project.folder, project.config);
}

export const feature: MainFeature = {
  endpoints: [
    implement(installGodotAddon, async ({ project }) => {
      const done = await installAddon(project.folder);
      await convertForGodot(project);
      await keepHidden(project);
      hideSavedSheets(project);
      return done;
    }),
    implement(readLevels, ({ project }) => {
      const sources = sourcesOf(project);
      return { placed: sources.placed, mentions: mentionsInGame(sources) };
    }),
    implement(checkLevels, ({ project }) => ({
      findings: checkSources(draftOf(project).read().value, sourcesOf(project), () => new Map()),
    })),
    implement(rewriteNodes, async ({ project }, { renames }) => ({ files: await rewriteNodeIds(project, renames) })),
    implement(takeShownRecord, ({ project }) => ({ record: takeRequest(project) })),
  ],

  async start(project) {
    try {
      if (!project.readOnly && godotRootOf(project.folder)) await keepHidden(project);
    } catch {
      // A broken master or a read-only folder is told elsewhere, and must not keep the project from opening.
    }
  },
};

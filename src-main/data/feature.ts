import { equal } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import * as api from '../../src-shared/data/api';
import { decodeText } from '../project/encoding';
import { implement, type MainFeature } from '../project/implement';
import type { JsonFile } from '../project/json-file';
import type { Project } from '../project/project';
import { draftOf } from './draft';
import { installMergeDriver, renewMergeDriver } from './git';
import { historyOf, previousMaster } from './history';
import { masterOf } from './master';
import { projectContextOf, publishedProjectContext } from './project-context';
import { publishedDate } from './published-date';
import { SearchIndex } from './search';
import { storeTeamSchema } from './team-schema';

const indexOf = memoize((project: Project) => {
  const index = new SearchIndex();
  project.onClose(() => index.close());
  return index;
});

function filesToBackUp(project: Project): JsonFile[] {
  return [project.file('master'), project.file('draft'), project.file('plan'), ...project.tableFiles()];
}

export const feature: MainFeature = {
  endpoints: [
    implement(
      api.readMaster,
      async ({ project }, { known }) => {
        const master = masterOf(project);
        if (master.version === known) return null;
        // Only reviewers are shown the date.
        const date = project.readOnly ? await publishedDate(project) : undefined;
        return { ...master, publishedAt: date ?? master.publishedAt };
      },
      { inSite: true },
    ),
    implement(
      api.readProjectContext,
      ({ project }) => (project.readOnly ? publishedProjectContext(project) : projectContextOf(project)),
      { inSite: true },
    ),
    implement(api.readPreviousMaster, ({ project }) => ({ data: previousMaster(project) })),
    implement(api.publishDraft, async ({ project }, { version, only, updateAddon }) => {
      const { published, notice } = await draftOf(project).publish(version, only, updateAddon);
      return { published, notice };
    }),
    implement(api.settleClashes, async ({ project }, { version, takeTheirs }) => {
      await draftOf(project).settle(
        ({ path }) => (takeTheirs.some((taken) => equal(taken, path)) ? 'theirs' : 'ours'),
        version,
      );
      return {};
    }),
    implement(api.writeTeamSchema, async ({ project }, { collection, before, schema }) => {
      await storeTeamSchema(project, collection, before, schema);
      return {};
    }),
    implement(
      api.decodeUpload,
      async ({ upload }) => decodeText(Buffer.from(await new Response(upload).arrayBuffer())).text,
    ),
    implement(api.listHistory, ({ project }) => historyOf(project).list()),
    implement(api.readHistory, ({ project }, { id }) => historyOf(project).stateAt(id, draftOf(project).read().value)),
    implement(api.readHistoryDoubts, async ({ project }, { id }) =>
      (await import('./restore-doubts')).restoreDoubts(project, id),
    ),
    implement(api.searchDraft, ({ project }, { query }) =>
      indexOf(project).search(draftOf(project).read().value, query),
    ),
    implement(api.searchMaster, ({ project }, { query }) => indexOf(project).search(masterOf(project).data, query)),
    implement(api.setUpMergeDriver, async ({ project }) => {
      await installMergeDriver(project);
      return {};
    }),
  ],

  /** Files that only ever came from git have a backup too, should a bad merge break them. */
  async start(project) {
    // Most projects have no driver, and some no git.
    if (!project.readOnly) await renewMergeDriver(project).catch(() => undefined);
    for (const file of project.readOnly ? [] : filesToBackUp(project)) {
      try {
        const content = file.read();
        project.home();
        if (content && project.backups.lastGood(file)?.content.version !== content.version)
          await project.backups.keep(file, content, 'always');
      } catch {
        // The page reports a broken file or a folder that cannot be written, when it reads or saves.
      }
    }
  },
};

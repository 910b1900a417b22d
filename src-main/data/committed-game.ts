import type { JsonObject } from '../../src-shared/change/json';
import { type Content, parseContent } from '../project/json-file';
import type { Project } from '../project/project';
import { runGit } from '../project/repository';
import { tableIn } from '../tables/json-tables';
import { withTables } from './master';

/** The commits that add or remove one version of a file are few, unless it was reverted again and again. */
const COMMITS_TRIED = 20;

/** A commit that gave a file of the project the content of `copy`. */
async function commitOf(project: Project, label: string, copy: string): Promise<string | undefined> {
  const git = async (...args: string[]): Promise<string> =>
    (await runGit(project.folder, '--literal-pathspecs', ...args)).toString().trim();
  // Not git's filters, which a folder from someone else may name. A side of a merge has been through them.
  const blob = await git('hash-object', '--no-filters', '--', copy);
  const search = ['--all', '--full-history', '-m', '-s', '--format=%H', `-${COMMITS_TRIED}`, `--find-object=${blob}`];
  for (const commit of new Set((await git('log', ...search, '--', label)).match(/^[\da-f]{40,}$/gm)))
    if ((await git('rev-parse', `${commit}:./${label}`).catch(() => '')) === blob) return commit;
  return undefined;
}

/**
 * Git gives a merge driver one file, and a rename is in several: a table's, and the master's log. This is the whole game
 * that `copy`, a version of the file `label`, was committed with. Undefined where git cannot say.
 */
export async function committedGame(project: Project, label: string, copy: string): Promise<JsonObject | undefined> {
  try {
    const commit = await commitOf(project, label, copy);
    if (commit === undefined) return undefined;
    const read = async (file: string, isTable: boolean): Promise<Content> =>
      parseContent(await runGit(project.folder, 'cat-file', 'blob', `${commit}:./${file}`), file, isTable);
    const files = new Map<string, Content>();
    for (const { label: file } of project.tableFiles()) {
      // A table may be younger than the commit.
      const content = await read(file, true).catch(() => undefined);
      if (content) files.set(file, content);
    }
    const sources = project.tables().filter(({ file }) => files.has(file));
    const tables = new Map(sources.map((source) => [source.name, tableIn(files.get(source.file), source)]));
    return withTables(await read(project.config.paths.master, false), tables);
  } catch {
    return undefined;
  }
}

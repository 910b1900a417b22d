import type { Project } from '../project/project';
import { runGit } from '../project/repository';
import { historyOf } from './history';
import { publishedOf } from './master';

/** Git may change the line ends as it checks a file out. */
function withoutReturns(bytes: Buffer): string {
  return bytes.toString('latin1').replaceAll('\r', '');
}

/** When the published files were last committed, provided that they have not changed since. */
async function committedAt(project: Project): Promise<number | undefined> {
  const { master, files } = publishedOf(project);
  const contents = new Map([[project.config.paths.master, master], ...files]);
  const git = (...args: string[]): Promise<Buffer> => runGit(project.folder, '--literal-pathspecs', ...args);
  // Not `git status`, which runs the filters that a folder from someone else may name.
  for (const [label, { bytes }] of contents)
    if (withoutReturns(await git('cat-file', 'blob', `HEAD:./${label}`)) !== withoutReturns(bytes)) return undefined;
  const commit = await git('rev-list', '-1', '--format=%at', 'HEAD', '--', ...contents.keys());
  const seconds = /^\d+$/m.exec(commit.toString())?.[0];
  return seconds === undefined ? undefined : Number(seconds) * 1000;
}

/** When the present game was published, from what a checkout does not reset: this machine's history, or else git's. */
export async function publishedDate(project: Project): Promise<number | undefined> {
  const recorded = historyOf(project).publishedAt(publishedOf(project).version);
  return recorded ?? committedAt(project).catch(() => undefined);
}

import { execFile } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';

const run = promisify(execFile);
const APPLE_STAND_IN = '/usr/bin';

/** Where git keeps the state of the checkout that holds this folder. In a worktree or a submodule, `.git` names the place. */
function gitFolderOf(folder: string): string | undefined {
  const entry = join(folder, '.git');
  if (!existsSync(entry)) return dirname(folder) === folder ? undefined : gitFolderOf(dirname(folder));
  if (statSync(entry).isDirectory()) return entry;
  return resolve(folder, readFileSync(entry, 'utf8').replace('gitdir:', '').trim());
}

/** The branch that is checked out, or the commit where there is none. Empty outside a repository. It runs no program. */
export function branchOf(folder: string): string {
  const head = join(gitFolderOf(folder) ?? join(folder, '.git'), 'HEAD');
  return existsSync(head) ? readFileSync(head, 'utf8').trim() : '';
}

/** On a Mac with no developer tools, `/usr/bin/git` only brings up a dialog that offers to install them. */
async function isAppleStandIn(): Promise<boolean> {
  if (process.platform !== 'darwin') return false;
  const first = (process.env.PATH ?? '').split(delimiter).find((folder) => existsSync(join(folder, 'git')));
  if (first !== APPLE_STAND_IN) return false;
  return run('xcode-select', ['--print-path']).then(
    ({ stdout }) => !existsSync(stdout.trim()),
    () => true,
  );
}

/** What git prints. It rejects where git fails, and without running it where there is no repository or no real git. */
export async function runGit(folder: string, ...args: string[]): Promise<Buffer> {
  if (!gitFolderOf(folder) || (await isAppleStandIn())) throw new Error(`git cannot be run in ${folder}`);
  return (await run('git', args, { cwd: folder, encoding: 'buffer', maxBuffer: Infinity, windowsHide: true })).stdout;
}

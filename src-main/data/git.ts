import { execFileSync } from 'node:child_process';
import { type Conflict, merge } from '../../src-shared/change/merge';
import { fromStored, toStored } from '../../src-shared/data/stored';
import { canonicalPlan } from '../../src-shared/narrative/plan';
import { Failure } from '../../src-shared/project/failure';
import { phrase } from '../../src-shared/project/language';
import { readIfThere, readUserFile } from '../project/disk';
import { installedPath } from '../project/installation';
import { contentWith, JsonFile, parseContent } from '../project/json-file';
import type { Project } from '../project/project';
import { replaceFile } from '../project/replace-file';
import { laterSchema } from './master';

/** Merges three versions of a master, a draft or a plan into OURS, which keeps its own side of each conflict. */
export async function mergeFiles(basePath: string, oursPath: string, theirsPath: string): Promise<readonly Conflict[]> {
  const baseBytes = readUserFile(basePath);
  // Git gives an empty base where both branches added the file.
  const base = baseBytes.length === 0 ? {} : parseContent(baseBytes, basePath).value;
  const ours = parseContent(readUserFile(oursPath), oursPath);
  const theirs = parseContent(readUserFile(theirsPath), theirsPath);
  const later = laterSchema(ours, oursPath) ?? laterSchema(theirs, theirsPath);
  if (later) throw new Failure('later_schema', later);
  const isPlan = ours.value.plan_version !== undefined;
  const { value, conflicts } = isPlan
    ? merge(base, ours.value, theirs.value)
    : merge(fromStored(base), fromStored(ours.value), fromStored(theirs.value));
  const merged = contentWith(ours, isPlan ? canonicalPlan(value) : toStored(value, ours.value));
  if (merged.version !== ours.version) await new JsonFile(oursPath).write(merged, ours);
  return conflicts;
}

/** Git runs the driver through sh, on every system, after replacing each `%`. */
function shellWord(text: string): string {
  return `'${text.replaceAll('\\', '/').replaceAll("'", `'\\''`).replaceAll('%', '%%')}'`;
}

/** Makes git merge the project's files with `hatchery merge`: in this clone's settings, and in .gitattributes. */
export async function installMergeDriver(project: Project): Promise<void> {
  const runtime = `${process.versions.electron ? 'ELECTRON_RUN_AS_NODE=1 ' : ''}${shellWord(process.execPath)}`;
  const driver = `${runtime} ${shellWord(installedPath('dist/main/cli.js'))} merge %O %A %B`;
  try {
    execFileSync('git', ['config', '--local', 'merge.hatchery.driver', driver], { cwd: project.folder, stdio: 'pipe' });
  } catch {
    throw new Failure(
      'no_git',
      phrase(
        `${project.folder} is not in a git repository, or git is not installed.`,
        `${project.folder} n’est pas dans un dépôt git, ou git n’est pas installé.`,
      ),
    );
  }
  const path = project.resolve('.gitattributes');
  const before = readIfThere(path) ?? Buffer.alloc(0);
  const text = before.toString();
  const { master, draft, base, plan } = project.config.paths;
  const missing = [master, draft, base, plan]
    .map((file) => `/${file.replaceAll(' ', '[[:space:]]')} merge=hatchery`)
    .filter((line) => !text.includes(line));
  if (missing.length === 0) return;
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const added = `${text === '' || text.endsWith('\n') ? '' : newline}${missing.join(newline)}${newline}`;
  await replaceFile(path, Buffer.concat([before, Buffer.from(added)]));
}

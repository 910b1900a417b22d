import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import type { JsonObject } from '../../src-shared/change/json';
import { type Conflict, type Merged, merge } from '../../src-shared/change/merge';
import { mergeGames } from '../../src-shared/data/draft/changes';
import { changesIn, gameIn, withOrigin } from '../../src-shared/data/draft/format';
import { mergeDrafts } from '../../src-shared/data/draft/merge-drafts';
import { toStored } from '../../src-shared/data/stored';
import { canonicalPlan } from '../../src-shared/narrative/plan';
import { Failure } from '../../src-shared/project/failure';
import { phrase } from '../../src-shared/project/language';
import { readIfThere, readUserFile } from '../project/disk';
import { installedPath } from '../project/installation';
import { contentWith, JsonFile, parseContent } from '../project/json-file';
import type { Project } from '../project/project';
import { replaceFile } from '../project/replace-file';
import { laterSchema } from './master';

interface Version {
  readonly stored: JsonObject;
  readonly path: string;
}

/** Masters and drafts, in the shape of our file. */
function mergeData(base: Version | undefined, ours: Version, theirs: Version): Merged {
  const ancestor = base && changesIn(base.stored, {}, base.path);
  const [mine, yours] = [ours, theirs].map(({ stored, path }) => changesIn(stored, ancestor?.base ?? {}, path));
  if (mine && yours) {
    const { changes, conflicts } = mergeDrafts(ancestor, mine, yours);
    return { value: withOrigin(toStored(changes.value, ours.stored), changes), conflicts };
  }
  // A draft of the first release does not say its base. Merged with one that does, it takes that one's.
  const origin = (mine ?? yours)?.base;
  const start = base ? gameIn(base.stored) : (origin ?? {});
  const { value, conflicts } = mergeGames(start, gameIn(ours.stored), gameIn(theirs.stored));
  const stored = toStored(value, ours.stored);
  return { value: origin ? withOrigin(stored, { base: origin, value }) : stored, conflicts };
}

function mergePlans(base: JsonObject, ours: JsonObject, theirs: JsonObject): Merged {
  const { value, conflicts } = merge(base, ours, theirs);
  return { value: canonicalPlan(value), conflicts };
}

/** Merges three versions of a master, a draft or a plan into OURS, which keeps its own side of each conflict. */
export async function mergeFiles(basePath: string, oursPath: string, theirsPath: string): Promise<readonly Conflict[]> {
  const baseBytes = readUserFile(basePath);
  // Git gives an empty base where both branches added the file.
  const base = baseBytes.length === 0 ? undefined : parseContent(baseBytes, basePath).value;
  const ours = parseContent(readUserFile(oursPath), oursPath);
  const theirs = parseContent(readUserFile(theirsPath), theirsPath);
  const later = laterSchema(ours, oursPath) ?? laterSchema(theirs, theirsPath);
  if (later) throw new Failure('later_schema', later);
  const { value, conflicts } =
    ours.value.plan_version === undefined
      ? mergeData(
          base && { stored: base, path: basePath },
          { stored: ours.value, path: oursPath },
          { stored: theirs.value, path: theirsPath },
        )
      : mergePlans(base ?? {}, ours.value, theirs.value);
  const merged = contentWith(ours, value);
  if (merged.version !== ours.version) await new JsonFile(oursPath).write(merged, ours);
  return conflicts;
}

/** Git runs the driver through sh, on every system, after replacing each `%`. */
function shellWord(text: string): string {
  return `'${text.replaceAll('\\', '/').replaceAll("'", `'\\''`).replaceAll('%', '%%')}'`;
}

const COULD_NOT_MERGE =
  'Hatchery could not merge this file. Run "hatchery git-setup", then "git checkout --merge" on the file.';

/**
 * Git takes whatever a failed driver leaves for the merge, and our side alone looks like a finished one. Node's status is
 * 1 for a missing script as ours is for a conflict, so only the command's own words show that it ran. Without them,
 * the file gets both sides whole between conflict markers.
 */
function driverCommand(): string {
  const runtime = `${process.versions.electron ? 'ELECTRON_RUN_AS_NODE=1 ' : ''}${shellWord(process.execPath)}`;
  return [
    `said=$(${runtime} ${shellWord(installedPath('dist/main/cli.js'))} merge %O %A %B)`,
    'case "$said" in Merged.*) exit 0;; "conflict "*) printf "%%s\\n" "$said"; exit 1;; esac',
    `echo '${COULD_NOT_MERGE}' >&2`,
    `{ echo '<<<<<<< ours: ${COULD_NOT_MERGE}'; cat %A; echo; echo =======; cat %B; echo; echo '>>>>>>> theirs'; } > %A.both`,
    'mv %A.both %A',
    'exit 1',
  ].join('; ');
}

async function driverSetting(project: Project, ...value: string[]): Promise<string> {
  const args = ['config', '--local', 'merge.hatchery.driver', ...value];
  return (await promisify(execFile)('git', args, { cwd: project.folder })).stdout.trim();
}

/** Renews a driver that Hatchery installed, if its program has moved or it is the first release's, which fails unseen. */
export async function renewMergeDriver(project: Project): Promise<void> {
  const installed = await driverSetting(project);
  const [, runtime, script] = /'([^']*)' '([^']*\/dist\/main\/cli\.js)' merge %O %A %B/.exec(installed) ?? [];
  if (!runtime || !script) return;
  if (installed.endsWith('%B') || !existsSync(runtime) || !existsSync(script))
    await driverSetting(project, driverCommand());
}

/** Makes git merge the project's files with `hatchery merge`: in this clone's settings, and in .gitattributes. */
export async function installMergeDriver(project: Project): Promise<void> {
  try {
    await driverSetting(project, driverCommand());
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

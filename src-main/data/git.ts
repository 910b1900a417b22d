import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isObject, type JsonObject, keysOf, own, withKey } from '../../src-shared/change/json';
import type { Conflict, Merged, Sides } from '../../src-shared/change/merge';
import { withPaceOf } from '../../src-shared/checks/latest-schema';
import { isCollectionName } from '../../src-shared/data/collections';
import { changesIn, DRAFT_KEY, gameIn, withOrigin } from '../../src-shared/data/draft/format';
import { mergeDrafts } from '../../src-shared/data/draft/merge-drafts';
import type { Games } from '../../src-shared/data/merge/align-ids';
import { mergeGames } from '../../src-shared/data/merge/merge-games';
import { withCreationsSetAside } from '../../src-shared/data/merge/set-aside';
import { renamesBetween } from '../../src-shared/data/renames';
import { toStored } from '../../src-shared/data/stored';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { mergePlans } from '../../src-shared/narrative/merge-plans';
import { CONFIG_FILE, DEFAULT_PATHS } from '../../src-shared/project/config';
import { type FileVersions, guessShapes, mergeTableFile, withRenamesOfGames } from '../../src-shared/tables/merge-file';
import type { TableShape } from '../../src-shared/tables/table';
import { readIfThere, readUserFile } from '../project/disk';
import { type Content, contentWith, JsonFile, parseContent } from '../project/json-file';
import { ownCommand, shellWord } from '../project/own-command';
import { Project } from '../project/project';
import { replaceFile } from '../project/replace-file';
import { runGit } from '../project/repository';
import { committedGame } from './committed-game';
import { laterSchema } from './master';
import { publishedSchemas } from './project-context';

const ATTRIBUTES = '.gitattributes';
const MERGED_BY_US = 'merge=hatchery';

interface Version {
  readonly stored: JsonObject;
  readonly path: string;
}

/** Where a file stands, and the three whole games that its versions are from. */
interface Surroundings {
  readonly project: Project;
  readonly label: string;
  readonly games: Games;
}

/** Unlike a draft, either branch may have saves that were made on it. */
function mergeBranches(games: Games, schemas: JsonObject | undefined): Merged {
  const { value, conflicts } = mergeGames(...games, { schemas });
  return { value: withCreationsSetAside(games, value), conflicts };
}

/** Three masters, merged beside the tables that their renames may be about. */
function mergeMasters(masters: Games, { project, games }: Surroundings): Merged {
  const names = project.tables().map(({ name }) => name);
  const withTablesOf = (game: JsonObject, source: JsonObject): JsonObject =>
    names.reduce((data, name) => withKey(data, name, own(source, name)), game);
  const [base, ours, theirs] = masters;
  const { value, conflicts } = mergeBranches(
    [withTablesOf(base, games[0]), withTablesOf(ours, games[1]), withTablesOf(theirs, games[2])],
    publishedSchemas(project),
  );
  return {
    value: withTablesOf(value, ours),
    conflicts: conflicts.filter(({ path }) => !names.includes(String(path[0]))),
  };
}

/** Masters and drafts, in the shape of our file. */
function mergeData(
  [base, ours, theirs]: readonly [Version | undefined, Version, Version],
  schemas: JsonObject | undefined,
  around: Surroundings | undefined,
): Merged {
  const ancestor = base && changesIn(base.stored, {}, base.path);
  const [mine, yours] = [ours, theirs].map(({ stored, path }) => changesIn(stored, ancestor?.base ?? {}, path));
  if (mine && yours) {
    const { changes, conflicts } = mergeDrafts(ancestor, mine, yours, schemas);
    return { value: withOrigin(toStored(changes.value, ours.stored), changes), conflicts };
  }
  // A draft in the older format stores no base, so it borrows the base of the draft that it is merged with.
  const origin = (mine ?? yours)?.base;
  const start = base ? gameIn(base.stored) : (origin ?? {});
  const games = [start, gameIn(ours.stored), gameIn(theirs.stored)] as const;
  const merged = around ? mergeMasters(games, around) : mergeBranches(games, schemas);
  const { conflicts } = merged;
  const value = games.slice(1).reduce((game, side) => withPaceOf(game, side, start), merged.value);
  const stored = toStored(value, ours.stored);
  return { value: origin ? withOrigin(stored, { base: origin, value }) : stored, conflicts };
}

/** The project of the nearest hatchery.json above a file, with its folder. */
function projectAround(path: string): { project: Project; folder: string } | undefined {
  const folder = dirname(path);
  if (existsSync(join(folder, CONFIG_FILE))) return { project: Project.at(folder, { readOnly: true }), folder };
  return folder === path ? undefined : projectAround(folder);
}

/** The tables that its project finds in a file. */
function listedShapes(path: string): TableShape[] {
  const around = projectAround(path);
  return around?.project.tables().filter(({ file }) => join(around.folder, file) === path) ?? [];
}

/** Only for the master and the tables' files, of a project that has such files, where either side has renamed something. */
async function surroundingsOf(place: string | undefined, copies: Sides<string>): Promise<Surroundings | undefined> {
  const around = place === undefined ? undefined : projectAround(resolve(place));
  if (place === undefined || !around || around.project.tables().length === 0) return undefined;
  const { project, folder } = around;
  const labels = [project.config.paths.master, ...project.tables().map(({ file }) => file)];
  const label = labels.find((each) => join(folder, each) === resolve(place));
  if (label === undefined) return undefined;
  const [base, ours, theirs] = await Promise.all(copies.map((copy) => committedGame(project, label, resolve(copy))));
  if (!base || !ours || !theirs) return undefined;
  const isRenamed = [ours, theirs].some((side) => renamesBetween(base, side).length > 0);
  return isRenamed ? { project, label, games: [base, ours, theirs] } : undefined;
}

function mergeTables(
  versions: FileVersions,
  shapes: readonly TableShape[],
  around: Surroundings | undefined,
): ReturnType<typeof mergeTableFile> {
  if (!around) return mergeTableFile(versions, shapes);
  const { project, label, games } = around;
  const tables = project.tables().filter(({ file }) => file === label);
  const renamed = withRenamesOfGames(versions, tables, games, publishedSchemas(project));
  const { value, conflicts } = mergeTableFile(renamed.sides, shapes);
  return { value, conflicts: [...renamed.conflicts, ...conflicts] };
}

/** The field definitions of the project that a master or a draft stands in. It need not have a hatchery.json. */
function schemasAround(place: string | undefined): JsonObject | undefined {
  if (place === undefined) return undefined;
  const path = resolve(place);
  const usual = [DEFAULT_PATHS.master, DEFAULT_PATHS.draft].find((end) =>
    path.replaceAll('\\', '/').endsWith(`/${end}`),
  );
  const project =
    projectAround(path)?.project ?? (usual && Project.at(path.slice(0, -usual.length), { readOnly: true }));
  return project ? publishedSchemas(project) : undefined;
}

/** None for a master, a draft or a plan. With no `place`, a table is known by its look. */
function shapesOf({ text, value }: Content, place: string | undefined): TableShape[] {
  const listed = place === undefined ? [] : listedShapes(resolve(place));
  const isOurs = [DRAFT_KEY, 'schema_version', 'plan_version'].some((key) => value[key] !== undefined);
  if (listed.length > 0 || isOurs || (place !== undefined && isObject(text.value))) return listed;
  const shapes = guessShapes(text.value);
  const isMasterLike =
    isObject(text.value) && shapes.every(({ under, id }) => under?.length !== 0 && (id ?? 'id') === 'id');
  return isMasterLike || keysOf(value).some(isCollectionName) ? [] : shapes.length > 0 ? shapes : [{}];
}

/**
 * Merges three versions of a master, a draft, a plan or a table's file into OURS, which keeps its own side of each conflict.
 * `place` is where the file stands in its project: git gives copies under other names.
 */
export async function mergeFiles(
  basePath: string,
  oursPath: string,
  theirsPath: string,
  place?: string,
): Promise<readonly Conflict[]> {
  const ours = parseContent(readUserFile(oursPath), oursPath, true);
  const shapes = shapesOf(ours, place);
  const isTable = shapes.length > 0;
  const baseBytes = readUserFile(basePath);
  // Git gives an empty base where both branches added the file.
  const base = baseBytes.length === 0 ? undefined : parseContent(baseBytes, basePath, isTable);
  const theirs = parseContent(readUserFile(theirsPath), theirsPath, isTable);
  const later = isTable ? undefined : (laterSchema(ours, oursPath) ?? laterSchema(theirs, theirsPath));
  if (later) throw new Failure('later_schema', later);
  const around = await surroundingsOf(place, [basePath, oursPath, theirsPath]);
  const { value, conflicts } = isTable
    ? mergeTables([base?.text.value, ours.text.value, theirs.text.value], shapes, around)
    : ours.value.plan_version === undefined
      ? mergeData(
          [
            base && { stored: base.value, path: basePath },
            { stored: ours.value, path: oursPath },
            { stored: theirs.value, path: theirsPath },
          ],
          schemasAround(place),
          around,
        )
      : mergePlans(base?.value ?? {}, ours.value, theirs.value);
  const merged = contentWith(ours, value);
  if (merged.version !== ours.version) await new JsonFile(oursPath).write(merged, ours);
  return conflicts;
}

/** Git runs the driver through sh, on every system, after replacing each `%`. */
function driverWord(text: string): string {
  return shellWord(text.replaceAll('\\', '/')).replaceAll('%', '%%');
}

const COULD_NOT_MERGE =
  'Hatchery could not merge this file. Run "hatchery git-setup", then "git checkout --merge" on the file.';

/**
 * If the driver fails to start, git keeps our side alone, which looks like a finished merge. The exit status cannot
 * tell: Node exits 1 for a missing script, as we do for a conflict. So the shell looks for the command's own output,
 * and without it writes both sides whole between conflict markers.
 */
function driverCommand(): string {
  const asNode = process.versions.electron ? 'ELECTRON_RUN_AS_NODE=1 ' : '';
  return [
    `said=$(${asNode}${ownCommand('merge %O %A %B --path=%P', driverWord)})`,
    'case "$said" in Merged.*) exit 0;; "conflict "*) printf "%%s\\n" "$said"; exit 1;; esac',
    `echo '${COULD_NOT_MERGE}' >&2`,
    `{ echo '<<<<<<< ours: ${COULD_NOT_MERGE}'; cat %A; echo; echo =======; cat %B; echo; echo '>>>>>>> theirs'; } > %A.both`,
    'mv %A.both %A',
    'exit 1',
  ].join('; ');
}

async function driverSetting(project: Project, ...value: string[]): Promise<string> {
  return (await runGit(project.folder, 'config', '--local', 'merge.hatchery.driver', ...value)).toString().trim();
}

/** Its program, then its script unless that is inside an AppImage. */
const OUR_DRIVER = /'([^']*)' (?:'([^']*\/dist\/main\/cli\.js)'|-e '[^']*' --) merge %O %A %B/;

/** Renews a driver that Hatchery installed, if its program has moved or it is an earlier release's, which fails unseen. */
export async function renewMergeDriver(project: Project): Promise<void> {
  const installed = await driverSetting(project);
  const [, runtime, script] = OUR_DRIVER.exec(installed) ?? [];
  if (!runtime) return;
  // The mount of an AppImage still exists while the app that an earlier release named in it runs.
  const isGone = (path: string): boolean => !existsSync(path) || path.includes('/.mount_');
  if (!installed.includes('%P') || isGone(runtime) || (script !== undefined && isGone(script)))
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
  await addAttributes(project);
}

/** Where git already merges a project's files with Hatchery, it does so for its new tables too. */
export async function extendMergeDriver(project: Project): Promise<void> {
  if (readIfThere(project.resolve(ATTRIBUTES))?.includes(MERGED_BY_US)) await addAttributes(project);
}

async function addAttributes(project: Project): Promise<void> {
  const path = project.resolve(ATTRIBUTES);
  const before = readIfThere(path) ?? Buffer.alloc(0);
  const text = before.toString();
  const { master, draft, base, plan } = project.config.paths;
  const missing = [...new Set([master, draft, base, plan, ...project.tableFiles().map(({ label }) => label)])]
    .map((file) => `/${file.replace(/[[*?]/g, '\\$&').replaceAll(' ', '[[:space:]]')} ${MERGED_BY_US}`)
    .filter((line) => !text.includes(line));
  if (missing.length === 0) return;
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const added = `${text === '' || text.endsWith('\n') ? '' : newline}${missing.join(newline)}${newline}`;
  await replaceFile(path, Buffer.concat([before, Buffer.from(added)]));
}

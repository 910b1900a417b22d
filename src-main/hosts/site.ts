import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import { asList, entriesOf, type JsonObject, objectOf, stringifyJson } from '../../src-shared/change/json';
import { escapeCharacter } from '../../src-shared/change/style';
import { readMaster, readPreviousMaster } from '../../src-shared/data/api';
import { readGame } from '../../src-shared/data/game';
import { renameLog, renameStamp, renamesOf, withRenameLog } from '../../src-shared/data/renames';
import { type Difference, differences } from '../../src-shared/data/review';
import { withoutSentMarks } from '../../src-shared/data/sent-marks';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { withNamesTied } from '../../src-shared/narrative/motifs/sent-names';
import { planForReviewers } from '../../src-shared/narrative/plan';
import { readPlan } from '../../src-shared/narrative/read-plan';
import { getSession, type Session } from '../../src-shared/project/api';
import type { Site } from '../../src-shared/project/site';
import { previousMaster } from '../data/history';
import { masterOf } from '../data/master';
import { publishedProjectContext } from '../data/project-context';
import { IGNORE_FILE } from '../godot/hide';
import { publishedImages } from '../images/image-files';
import { readUserFile, writeFailure } from '../project/disk';
import { JsonFile } from '../project/json-file';
import { planOf } from '../project/plan';
import { Project } from '../project/project';
import { replaceFile } from '../project/replace-file';
import { versionOf } from '../project/tracked-file';
import { PAGE_FOLDER, soundPath } from './files';
import { FEATURES, infoOf } from './studio';

/** Lists the files that a site's export made: the only ones that the next may replace or remove. */
const MANIFEST = '.hatchery-site.json';

const DATA_SCRIPT = 'site-data.js';

function earlierFiles(folder: string): string[] {
  if (!existsSync(folder) || readdirSync(folder).length === 0) return [];
  const manifest = new JsonFile(join(folder, MANIFEST)).read();
  if (manifest)
    return asList(manifest.value.files).filter(
      (name): name is string => typeof name === 'string' && /^\w[\w.-]*$/.test(name),
    );
  throw new Failure(
    'folder_not_empty',
    phrase(
      `${folder} holds files that are no Hatchery site. Nothing was written: name a new or empty folder.`,
      `${folder} contient des fichiers qui ne sont pas un site Hatchery. Rien n’a été écrit : donnez un dossier nouveau ou vide.`,
    ),
  );
}

/**
 * The log names records that may have been cut. The plan's ids need its renames, and a reviewer's comments only those
 * whose old id is in use again.
 */
function withoutPastIds(data: JsonObject, withPlan: boolean): JsonObject {
  const needed = new Set(withPlan ? renamesOf(data).keys() : renameStamp(data));
  const log = objectOf(entriesOf(renameLog(data)).filter(([key]) => needed.has(key)));
  return withRenameLog(withPlan ? data : withoutSentMarks(data), log);
}

async function answersOf(
  project: Project,
  withPlan: boolean,
  previous: JsonObject | undefined,
): Promise<Site['answers']> {
  const session: Session = { project: { ...infoOf(project), key: 'site' }, recent: [], host: 'site', canOpen: false };
  const answers: Site['answers'] = [
    [getSession.name, stringifyJson(session)],
    [readPreviousMaster.name, stringifyJson({ data: previous && withRenameLog(withoutSentMarks(previous), {}) })],
  ];
  for (const { name, access, inSite, run } of FEATURES.flatMap(({ endpoints }) => endpoints)) {
    if (!inSite || access !== 'published') continue;
    const answer = await run({ project, upload: undefined }, {});
    const master = name === readMaster.name ? readMaster.output.parse(answer) : undefined;
    answers.push([name, stringifyJson(master ? { ...master, data: withoutPastIds(master.data, withPlan) } : answer)]);
  }
  return answers;
}

/** Each file of the site, by name, with the way to make its content. */
async function siteFiles(
  project: Project,
  withPlan: boolean,
  previous: JsonObject | undefined,
): Promise<Map<string, () => Uint8Array | string>> {
  const files = new Map<string, () => Uint8Array | string>();
  const sounds: Site['sounds'] = [];
  for (const path of publishedProjectContext(project).soundFiles) {
    const [file, name] = [soundPath(project, path), `sound-${versionOf(path)}.js`];
    if (!file) continue;
    sounds.push([path, name]);
    files.set(name, () => `document.currentScript.dataset.sound = "${readUserFile(file).toString('base64')}";\n`);
  }
  const images = publishedImages(project).map(([path, file]): [string, string] => {
    const name = `image-${versionOf(path)}${extname(file).toLowerCase()}`;
    files.set(name, () => readUserFile(file));
    return [path, name];
  });
  const plan = (): JsonObject =>
    withNamesTied(readGame(masterOf(project).data), readPlan(planOf(project).read().value));
  const site: Site = {
    images,
    answers: await answersOf(project, withPlan, previous),
    sounds,
    plan: withPlan ? stringifyJson(planForReviewers(plan())) : undefined,
  };
  // ASCII only and no "<", so that it reads the same whatever a web host says of its encoding or wraps around it.
  const data = JSON.stringify(site).replace(/[<\u007f-\uffff]/g, escapeCharacter);
  files.set(DATA_SCRIPT, () => `globalThis.hatcherySite = ${data};\n`);
  for (const name of readdirSync(PAGE_FOLDER)) files.set(name, () => readFileSync(join(PAGE_FOLDER, name)));
  files.set('index.html', () =>
    readFileSync(join(PAGE_FOLDER, 'index.html'), 'utf8').replace(
      '<script',
      `<script src="./${DATA_SCRIPT}"></script><script`,
    ),
  );
  return files;
}

export interface SiteOptions {
  readonly withPlan: boolean;
  /** Adds the game as it was before its latest publishing, with all that has been cut from it. */
  readonly withChanges?: boolean | undefined;
}

/**
 * Writes the reviewers' view as files that need no Hatchery, and no particular address.
 * `reveals` is how the earlier game differs, where the site holds one.
 */
export async function writeSite(
  source: Project,
  out: string,
  { withPlan, withChanges }: SiteOptions,
  progress?: (text: string) => void,
): Promise<{ folder: string; files: number; reveals: Difference[] | undefined }> {
  const folder = resolve(out);
  // A reviewer's project, so that nothing but the published game can be read into the site.
  const project = Project.open(source.folder, { readOnly: true });
  const listFiles = (files: Iterable<string>): Promise<void> =>
    replaceFile(join(folder, MANIFEST), Buffer.from(stringifyJson({ files: [...files] }, '  ')));
  try {
    const earlier = earlierFiles(folder);
    const previous = withChanges ? previousMaster(project) : undefined;
    const files = await siteFiles(project, withPlan, previous);
    mkdirSync(folder, { recursive: true });
    await listFiles(new Set([...earlier, ...files.keys()]));
    // Also outside a Godot project, since the folder around it may become one.
    await replaceFile(join(folder, IGNORE_FILE), Buffer.alloc(0));
    for (const [rank, [name, content]] of [...files].entries()) {
      progress?.(`Writing file ${rank + 1} of ${files.size}`);
      await replaceFile(join(folder, name), Buffer.from(content()));
    }
    for (const name of earlier) if (!files.has(name)) rmSync(join(folder, name), { force: true });
    await listFiles(files.keys());
    return { folder, files: files.size, reveals: previous && differences(previous, masterOf(project).data) };
  } catch (error) {
    throw writeFailure(folder, error);
  } finally {
    await project.close();
  }
}

import { posix } from 'node:path';
import { type FoundClass, type Known, offerOf } from '../../src-shared/adopting/offer';
import type { Json } from '../../src-shared/change/json';
import { OPEN_GAME } from '../../src-shared/data/new-game';
import { Failure } from '../../src-shared/messages/failure';
import { type Phrase, phrase } from '../../src-shared/messages/language';
import { isFileOf, type TableSource } from '../../src-shared/project/config';
import type { Offer } from '../../src-shared/tables/api';
import { draftOf } from '../data/draft';
import { isGodotGame } from '../godot/addon';
import { teamFiles } from '../godot/game-files';
import { SIDE_FILES } from '../godot/hide';
import { ownPathTest } from '../project/config';
import { readFailure } from '../project/disk';
import { Project } from '../project/project';
import { GameClasses, locator } from './godot-files';
import { resourceIn, scriptLabelOf } from './resources';
import { textFilesOf } from './text-files';

/** What package managers and compilers write. */
const FOREIGN =
  /\.xcassets\/|(^|\/)(package(-lock)?|[jt]sconfig[\w.]*|composer|global|omnisharp|renovate|launchSettings|compile_commands|extension_api)\.json$|\.(schema|deps|runtimeconfig|ink|manifest)\.json$/i;

export function knownIn(project: Project): Known {
  return { game: project.hasMaster() ? draftOf(project).read().value : OPEN_GAME, sources: project.tables() };
}

/** The files that may be the team's data. */
function dataFilesIn({ folder, config }: Project): string[] {
  const sides = SIDE_FILES.map((name) => posix.join(posix.dirname(config.paths.draft), name));
  return teamFiles(folder, /\.(json|tres)$/i).filter((file) => !FOREIGN.test(file) && !sides.includes(file));
}

/** The resources that have a script, by class, less the classes that are tables already. */
function classesIn(project: Project, labels: readonly string[], unread: Phrase[]): FoundClass[] {
  const { classes } = new GameClasses(project);
  const locate = locator(project.folder);
  const found = new Map<string, FoundClass & { files: string[] }>();
  for (const label of labels) {
    try {
      const file = textFilesOf(project)(label).read();
      const resource = file && resourceIn(file);
      if (resource instanceof Failure) throw resource;
      const script = file && scriptLabelOf(file, locate);
      if (script === undefined) continue;
      const table = project.tables().find((source) => source.script === script);
      const { name } = classes.at(`res://${script}`) ?? {};
      if (name === undefined)
        unread.push(phrase(`${label}: its script ${script} is missing.`, `${label} : son script ${script} a disparu.`));
      else if (table && !isFileOf(table)(label))
        unread.push(
          phrase(
            `${label} belongs in "${table.name}", which takes only ${table.file}. Widen that pattern in hatchery.json.`,
            `${label} relève de « ${table.name} », qui ne prend que ${table.file}. Élargissez ce motif dans hatchery.json.`,
          ),
        );
      else if (!table && !found.get(script)?.files.push(label))
        found.set(script, { name: posix.parse(name).name, script, files: [label] });
    } catch (error) {
      unread.push(readFailure(label, error).words);
    }
  }
  return [...found.values()];
}

/** It writes nothing. */
export function offerIn(folder: string, ids?: readonly TableSource[]): Offer {
  const project = Project.at(folder, { readOnly: true });
  const isOwn = ownPathTest(project.folder, project.config.paths);
  const labels = dataFilesIn(project);
  const unread: Phrase[] = [];
  const files = new Map<string, Json>();
  for (const file of labels.filter((label) => /\.json$/i.test(label) && !isOwn(label))) {
    try {
      files.set(file, project.readTable(file).text.value);
    } catch (error) {
      unread.push(readFailure(file, error).words);
    }
  }
  // `res://` paths start at the folder of project.godot.
  const resources = isGodotGame(project.folder) ? labels.filter((label) => label.endsWith('.tres')) : [];
  return { tables: offerOf(files, knownIn(project), ids, classesIn(project, resources, unread)), unread };
}

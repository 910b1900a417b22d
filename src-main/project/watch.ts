import { dirname, join } from 'node:path';
import { SHOW_FILE, SHOW_TOPIC } from '../../src-shared/levels/api';
import { CONFIG_FILE, filePatternOf } from '../../src-shared/project/config';
import type { Project } from './project';
import { isWithin, watchKey } from './watch-key';

const SETTLE_MS = 60;

/** The files of whole tables, and the folders of those that have a file for each record. None where hatchery.json is broken. */
function tablePaths(project: Project): { files: string[]; trees: string[] } {
  try {
    const sources = project.tables();
    const scripts = sources.flatMap(({ script }) => (script === undefined ? [] : project.resolve(script)));
    const folders = new Set(sources.flatMap((source) => filePatternOf(source)?.folder ?? []));
    return {
      files: [...project.tableFiles().map(({ path }) => path), ...scripts],
      trees: [...folders].map((folder) => project.resolve(folder)),
    };
  } catch {
    return { files: [], trees: [] };
  }
}

/** Tells the pages when a project file changes. An event is only a hint: they read the file again. */
export async function watchProject(project: Project): Promise<void> {
  const { watch } = await import('chokidar');
  const [config, schemas] = [project.resolve(CONFIG_FILE), project.path('schemas')];
  const everything = ['master', 'surroundings'];
  const topics = new Map<string, readonly string[]>();
  const [ways, folders] = [new Set<string>(), new Set([watchKey(schemas)])];
  const follow = (path: string, ...hints: string[]): void => {
    const key = watchKey(path);
    topics.set(key, hints);
    folders.add(dirname(key));
    for (let way = key; isWithin(way, project.folder) && !ways.has(way); way = dirname(way)) ways.add(way);
  };
  follow(project.path('master'), 'master');
  follow(project.path('draft'), 'draft');
  follow(project.path('base'), 'draft');
  follow(project.path('plan'), 'plan');
  follow(project.path('contract'), 'surroundings');
  follow(schemas, 'surroundings');
  follow(join(project.folder, SHOW_FILE), SHOW_TOPIC);
  const trees = new Set<string>();
  const isInTree = (key: string): boolean =>
    [...trees].some((tree) => isWithin(key, tree) && !/[\\/](\.|node_modules)/.test(key.slice(tree.length)));
  /** Gives the folders that it has added. */
  const followTables = (): string[] => {
    const found = tablePaths(project);
    const files = found.files.filter((path) => !topics.has(watchKey(path)));
    const added = found.trees.filter((path) => !trees.has(watchKey(path)));
    for (const path of [...files, ...added]) follow(path, ...everything);
    for (const path of added) trees.add(watchKey(path));
    return [...files.map(dirname), ...added];
  };
  followTables();
  // Another process's publishing shows only once its journal is gone.
  for (const path of [config, project.journal.path]) follow(path, ...everything);
  const timers = new Map<string, NodeJS.Timeout>();
  const watcher = watch(project.folder, {
    ignoreInitial: true,
    followSymlinks: false,
    ignored: (path, stats) => {
      const key = watchKey(path);
      if (isInTree(key) && (!stats?.isFile() || /\.(tres|json|gd|cs)$/.test(key))) return false;
      return !ways.has(key) && !(folders.has(dirname(key)) && key.endsWith('.json'));
    },
  });
  const hint = (topic: string): void => {
    clearTimeout(timers.get(topic));
    timers.set(
      topic,
      setTimeout(() => project.emit({ topic }), SETTLE_MS),
    );
  };
  watcher.on('all', (_event, path) => {
    const key = watchKey(path);
    const added = key === watchKey(config) ? followTables() : [];
    if (added.length > 0) watcher.add(added);
    for (const topic of topics.get(key) ?? (isInTree(key) ? everything : ['surroundings'])) hint(topic);
  });
  watcher.on('error', () => undefined);
  project.onClose(() => {
    for (const timer of timers.values()) clearTimeout(timer);
    return watcher.close();
  });
  await new Promise<void>((ready) => watcher.once('ready', ready));
}

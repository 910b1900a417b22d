import { dirname, join } from 'node:path';
import { SHOW_FILE, SHOW_TOPIC } from '../../src-shared/levels/api';
import { CONFIG_FILE } from '../../src-shared/project/config';
import type { Project } from './project';
import { isWithin, watchKey } from './watch-key';

const SETTLE_MS = 60;

/** None where hatchery.json is broken, which the page reports when it reads the game. */
function tablePaths(project: Project): string[] {
  try {
    return project.tables().map(({ file }) => project.resolve(file));
  } catch {
    return [];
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
  // Another process's publishing shows only once its journal is gone.
  for (const path of [config, project.journal.path, ...tablePaths(project)]) follow(path, ...everything);
  const timers = new Map<string, NodeJS.Timeout>();
  const watcher = watch(project.folder, {
    ignoreInitial: true,
    followSymlinks: false,
    ignored: (path) => {
      const key = watchKey(path);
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
    const added = key === watchKey(config) ? tablePaths(project).filter((table) => !topics.has(watchKey(table))) : [];
    for (const table of added) follow(table, ...everything);
    if (added.length > 0) watcher.add(added.map(dirname));
    for (const topic of topics.get(key) ?? ['surroundings']) hint(topic);
  });
  watcher.on('error', () => undefined);
  project.onClose(() => {
    for (const timer of timers.values()) clearTimeout(timer);
    return watcher.close();
  });
  await new Promise<void>((ready) => watcher.once('ready', ready));
}

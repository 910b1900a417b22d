import { dirname, sep } from 'node:path';
import type { Project } from './project';

const SETTLE_MS = 60;

/** Tells the pages when a project file changes. An event is only a hint: they read the file again. */
export async function watchProject(project: Project): Promise<void> {
  const { watch } = await import('chokidar');
  const topics = new Map([
    [project.path('master'), 'master'],
    [project.path('draft'), 'draft'],
    [project.path('base'), 'draft'],
    [project.path('plan'), 'plan'],
  ]);
  const schemas = project.path('schemas');
  const watched = [...topics.keys(), project.path('contract'), schemas];
  const folders = new Set([...watched.map(dirname), schemas]);
  const isOnTheWay = (path: string): boolean => watched.some((file) => `${file}${sep}`.startsWith(`${path}${sep}`));
  const timers = new Map<string, NodeJS.Timeout>();
  const watcher = watch(project.folder, {
    ignoreInitial: true,
    followSymlinks: false,
    ignored: (path) => !isOnTheWay(path) && !(folders.has(dirname(path)) && path.endsWith('.json')),
  });
  const hint = (topic: string): void => {
    clearTimeout(timers.get(topic));
    timers.set(
      topic,
      setTimeout(() => project.emit({ topic }), SETTLE_MS),
    );
  };
  watcher.on('all', (_event, path) => hint(topics.get(path) ?? 'surroundings'));
  watcher.on('error', () => undefined);
  project.onClose(() => {
    for (const timer of timers.values()) clearTimeout(timer);
    return watcher.close();
  });
  await new Promise<void>((ready) => watcher.once('ready', ready));
}

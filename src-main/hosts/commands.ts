import { resolve } from 'node:path';
import { adoptableIn } from '../../src-shared/tables/api';
import { type Command, type Invocation, usageFailure } from '../project/command';
import { copySample, createEmptyProject } from '../project/create';

/** A project, or a Godot game whose tables the first screen will offer. */
function folderToOpen(call: Invocation): string {
  try {
    return call.project().folder;
  } catch (error) {
    const folder = adoptableIn(error);
    if (folder === undefined) throw error;
    return folder;
  }
}

export const commands: readonly Command[] = [
  {
    usage: 'open [dir]',
    summary: 'open the studio in its window, or else in the browser',
    async run(call) {
      const folder = call.argument('dir') ? folderToOpen(call) : undefined;
      const { launch } = await import('./launch');
      return launch(folder);
    },
  },
  {
    usage: 'serve <dir>',
    summary: 'serve the studio on this machine only, and print the URL to open',
    options: { '--port <port>': 'the port; 0 picks one', '--read-only': 'the published game, for reviewers' },
    async run(call) {
      const port = call.number('port');
      if (port !== undefined && (!Number.isInteger(port) || port > 65_535))
        throw usageFailure('--port takes a whole number up to 65535.');
      const { serveUntilStopped } = await import('./loopback');
      const url = await serveUntilStopped({ folder: folderToOpen(call), port, readOnly: call.flag('read-only') });
      return { json: { url }, text: `${url}\nPress Ctrl+C to stop.` };
    },
  },
  {
    usage: 'site <dir> <out>',
    summary: 'write the read-only published view as static files',
    options: { '--with-plan': 'include the workshop’s ideas, notes and saved runs' },
    masterOnly: true,
    async run(call) {
      const { writeSite } = await import('./site');
      const { folder, files } = await writeSite(
        call.project(),
        call.argument('out'),
        call.flag('with-plan'),
        call.progress,
      );
      return {
        json: { folder, files },
        text: `Wrote ${files} files to ${folder}. Open its index.html, or put it on any web host.`,
      };
    },
  },
  {
    usage: 'init <dir>',
    summary: 'make a new empty project; overwrites nothing',
    options: {
      '--sample': 'copy the sample game of that world instead',
      '--world <kind>': 'map or dungeon: the kind of world, in schema 93',
    },
    async run(call) {
      const folder = resolve(call.argument('dir'));
      const world = call.option('world');
      if (world !== undefined && world !== 'map' && world !== 'dungeon')
        throw usageFailure(`--world is map or dungeon, not "${world}".`);
      if (call.flag('sample')) await copySample(folder, world);
      else await createEmptyProject(folder, world);
      const more =
        'It is in schema 92. For scenes that branch, or a map, use "init --world map" or "--world dungeon", or run "hatchery upgrade".';
      const made = `Made a project in ${folder}. Open it with "hatchery open".`;
      return { json: { folder }, text: world === undefined && !call.flag('sample') ? `${made}\n${more}` : made };
    },
  },
];

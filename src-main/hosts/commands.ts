import { resolve } from 'node:path';
import { stringifyJson } from '../../src-shared/change/json';
import { dotted } from '../../src-shared/change/path';
import { BASE_SCHEMA, WORLD_KINDS } from '../../src-shared/data/format';
import { DEFAULT_WORLD, newGame } from '../../src-shared/data/new-game';
import type { Difference } from '../../src-shared/data/review';
import { adoptableIn } from '../../src-shared/tables/api';
import { type Command, type Invocation, usageFailure } from '../project/command';
import { copySample, createProject } from '../project/create';
import { Project } from '../project/project';

/** A project, or a Godot game whose tables the first screen will offer. */
function folderToOpen(call: Invocation): string {
  try {
    return Project.find(call.argument('dir')).folder;
  } catch (error) {
    const folder = adoptableIn(error);
    if (folder === undefined) throw error;
    return folder;
  }
}

function describeRevealed(reveals: readonly Difference[] | undefined): string[] {
  if (!reveals) return ['The site shows no changes: this game was not published on this machine and this git branch.'];
  const lines = reveals.map(({ kind, path, before }) =>
    before === undefined
      ? `  ${kind} ${dotted(path)}`
      : `  ${kind} ${dotted(path)}, which was ${stringifyJson(before)}`,
  );
  return ['Anyone who has the site can read these changes:', ...lines];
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
    options: {
      '--with-plan': 'include the workshop’s ideas, notes and saved runs',
      '--with-changes': 'include the game as it was before its latest publishing, and list what that reveals',
    },
    masterOnly: true,
    async run(call) {
      const { writeSite } = await import('./site');
      const options = { withPlan: call.flag('with-plan'), withChanges: call.flag('with-changes') };
      const { folder, files, reveals } = await writeSite(call.project(), call.argument('out'), options, call.progress);
      return {
        json: {
          folder,
          files,
          reveals: (reveals ?? []).map(({ path, kind, before }) => ({
            at: dotted(path),
            kind,
            before: before ?? null,
          })),
        },
        text: [
          ...(options.withChanges ? describeRevealed(reveals) : []),
          `Wrote ${files} files to ${folder}. Open its index.html, or put it on any web host.`,
        ].join('\n'),
      };
    },
  },
  {
    usage: 'init <dir>',
    summary: 'make a new empty project; overwrites nothing',
    options: {
      '--sample': 'copy the sample game of that world instead',
      '--world <kind>': 'open, map or dungeon: the kind of world',
      '--schema <92>': 'a dungeon in schema 92, for a game whose own engine reads nothing later',
    },
    async run(call) {
      const folder = resolve(call.argument('dir'));
      const asked = call.option('world');
      const world = WORLD_KINDS.find((kind) => kind === asked);
      if (asked !== undefined && !world) throw usageFailure(`--world is open, map or dungeon, not "${asked}".`);
      const schema = call.option('schema');
      if (schema !== undefined && (schema !== String(BASE_SCHEMA) || (world ?? 'dungeon') !== 'dungeon'))
        throw usageFailure(`--schema takes ${BASE_SCHEMA}, whose world is a dungeon. Any other follows from --world.`);
      if (call.flag('sample')) await copySample(folder, world);
      else await createProject(folder, schema ? { schema_version: BASE_SCHEMA } : newGame(world ?? DEFAULT_WORLD));
      return { json: { folder }, text: `Made a project in ${folder}. Open it with "hatchery open".` };
    },
  },
];

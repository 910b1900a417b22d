import { resolve } from 'node:path';
import { stringifyJson } from '../../src-shared/change/json';
import { dotted } from '../../src-shared/change/path';
import { WORLD_KINDS } from '../../src-shared/data/format';
import type { Difference } from '../../src-shared/data/review';
import { adoptableIn } from '../../src-shared/tables/api';
import { type Command, type Invocation, usageFailure } from '../project/command';
import { copySample, createEmptyProject } from '../project/create';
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
    },
    async run(call) {
      const folder = resolve(call.argument('dir'));
      const asked = call.option('world');
      const world = WORLD_KINDS.find((kind) => kind === asked);
      if (asked !== undefined && !world) throw usageFailure(`--world is open, map or dungeon, not "${asked}".`);
      if (call.flag('sample')) await copySample(folder, world);
      else await createEmptyProject(folder, world);
      const more =
        'It is in schema 92. For scenes that branch, or a map, use "init --world map" or "--world dungeon", or run "hatchery upgrade".';
      const made = `Made a project in ${folder}. Open it with "hatchery open".`;
      return { json: { folder }, text: world === undefined && !call.flag('sample') ? `${made}\n${more}` : made };
    },
  },
];

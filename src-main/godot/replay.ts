import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { filesUnder } from '../project/disk';
import { ADDON, shippedAddon } from './addon';
import type { Launcher } from './engine';

const SCRIPT = 'replay.gd';

const steps = z.array(z.record(z.string(), z.unknown()));
const replayed = z.array(
  z.object({ error: z.string(), plays: z.array(z.object({ straight: steps, restored: steps })) }),
);

/** What the addon reports at the start and after each action: played straight, and restored from a save at every step. */
export type Replay = z.infer<typeof replayed>[number]['plays'][number];

export interface GameToReplay {
  readonly folder: string;
  readonly plays: readonly (readonly string[])[];
  /** What `pausesOf` gives. */
  readonly pauses: readonly string[];
}

function godotFailure(cause: string): Failure {
  const message = `Godot could not play the story. ${cause.trim()}`;
  return new Failure('godot_failed', phrase(message, message));
}

/** Plays in a project of its own, with a copy of `addon`, so that none of a team's code runs and nothing is written in their folder. */
export function replayInGodot(
  engine: Launcher,
  addon: string,
  games: readonly GameToReplay[],
  seconds: number,
): Replay[][] {
  const folder = mkdtempSync(join(tmpdir(), 'hatchery-godot-'));
  try {
    for (const file of filesUnder(addon).filter((name) => name.endsWith('.gd'))) {
      mkdirSync(dirname(join(folder, ADDON, file)), { recursive: true });
      copyFileSync(join(addon, file), join(folder, ADDON, file));
    }
    if (!existsSync(join(addon, SCRIPT))) copyFileSync(join(shippedAddon(), SCRIPT), join(folder, ADDON, SCRIPT));
    const [input, output] = [join(folder, 'games.json'), join(folder, 'replays.json')];
    writeFileSync(input, JSON.stringify({ games }));
    writeFileSync(
      join(folder, 'project.godot'),
      'config_version=5\n[debug]\nfile_logging/enable_file_logging.pc=false\n',
    );
    // `--quit` ends it even where the script fails before its own quit.
    const args = ['--headless', '--quit', '--path', folder, '-s', `res://${ADDON}/${SCRIPT}`, '--', input, output];
    const { stderr, error } = spawnSync(engine.command, [...engine.args, ...args], {
      encoding: 'utf8',
      env: { ...process.env, ...engine.env, GODOT_SILENCE_ROOT_WARNING: '1' },
      timeout: 1000 * seconds,
      killSignal: 'SIGKILL',
      maxBuffer: 1 << 28,
    });
    if (error) throw godotFailure(error.message);
    const scriptError = /SCRIPT ERROR.*\n.*/.exec(stderr)?.[0];
    if (scriptError || !existsSync(output)) throw godotFailure(scriptError ?? stderr.slice(0, 1000));
    return replayed.parse(JSON.parse(readFileSync(output, 'utf8'))).map((game) => {
      if (game.error) throw godotFailure(game.error);
      return game.plays;
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

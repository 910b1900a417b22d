import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { disagreement, pausesOf, studioSteps } from '../../src-main/godot/agreement';
import type { Launcher } from '../../src-main/godot/engine';
import { replayInGodot } from '../../src-main/godot/replay';
import { stringifyJson } from '../../src-shared/change/json';
import { readGame } from '../../src-shared/data/game';
import { compile } from '../../src-shared/story/compile';
import type { PlayedPlan } from './studio';

const ADDON = join(import.meta.dirname, '../../addons/hatchery');
const SECONDS = 60;

/**
 * Plays in Godot what the studio played to its plan, straight and through a save at every step. It throws where the
 * addon shows anything else, or asks a function with other arguments.
 */
export function replayPlan(godot: Launcher, { game, actions }: PlayedPlan): void {
  const folder = mkdtempSync(join(tmpdir(), 'hatchery-plan-'));
  try {
    mkdirSync(join(folder, 'data'));
    writeFileSync(join(folder, 'data/game_data_master.json'), stringifyJson(game, ''));
    writeFileSync(join(folder, 'hatchery.json'), JSON.stringify({ languages: ['en'] }));
    const rules = compile(readGame(game));
    const replay = replayInGodot(
      godot,
      ADDON,
      [{ folder, plays: [actions], pauses: pausesOf(rules) }],
      SECONDS,
    )[0]?.[0];
    const fault = replay ? disagreement(studioSteps(rules, actions, 'en'), replay, actions) : 'Godot played nothing.';
    if (fault) throw new Error(fault);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

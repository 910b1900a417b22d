import assert from 'node:assert/strict';
import { join } from 'node:path';

import { installAddon } from '../../src-main/godot/install';
import { projectWith, tempFolder, write } from '../support/project';
import { runGodot } from '../support/run-godot';

const probePath = (name) => join(import.meta.dirname, 'probes', `${name}.gd`);

export const PRESET = `[preset.0]
name="Game"
platform="Linux"
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
`;

export async function gameWith(master) {
  const folder = projectWith(master);
  await installAddon(folder);
  return folder;
}

/** Runs a script of `probes/` in a project or a pack, and gives what it found. No script may fail on the way. */
export function probe(game, name, input = {}, { flags = [], ...options } = {}) {
  const where = game.endsWith('.pck') ? ['--main-pack', game] : ['--path', game];
  const script = ['-s', probePath('run'), '--', probePath(name), write(tempFolder(), 'input.json', input)];
  const { stdout, stderr } = runGodot([...flags, ...where, ...script], { cwd: tempFolder(), ...options });
  assert.doesNotMatch(stderr, /SCRIPT ERROR/);
  const found = /^FOUND (.*)/m.exec(stdout)?.[1];
  assert.ok(found, stderr);
  return { ...JSON.parse(found), stderr };
}

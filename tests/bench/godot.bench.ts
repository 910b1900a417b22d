import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findGodot } from '../../scripts/godot';
import { installAddon } from '../../src-main/godot/install';
import { MASTER, projectWith, ROOT, write } from '../support/project';
import { median, ratio } from './measure';

const REAL = join(ROOT, '../shared/real');
const godot = findGodot();

if (!godot || !existsSync(REAL)) console.log(`skipped: it needs Godot 4, and the real game at ${REAL}`);
else {
  const folder = projectWith(readFileSync(join(REAL, MASTER)));
  await installAddon(folder);
  const games = { real: folder, village: join(ROOT, 'fixtures/village'), bob: join(ROOT, 'fixtures/bob') };
  const input = write(folder, 'input.json', { games, actions: 300, rounds: 7 });
  const [run, speed] = ['run', 'speed'].map((name) => join(ROOT, `tests/godot/probes/${name}.gd`));
  const { stdout, stderr } = spawnSync(
    godot.command,
    [...godot.args, '--headless', '--path', folder, '-s', run, '--', speed, input],
    { encoding: 'utf8', timeout: 300_000, env: { ...process.env, ...godot.env, XDG_DATA_HOME: folder } },
  );
  const found = /^FOUND (.*)/m.exec(stdout)?.[1];
  if (!found || stderr.includes('SCRIPT ERROR')) throw new Error(stderr);
  const time = (name) => median(JSON.parse(found)[name]);
  ratio('the real game ready to play / Godot’s parse of it', time('ready'), time('parse'), { atMost: 2 });
  const target = { atMost: 2, unit: 'µs' };
  for (const sample of ['village', 'bob']) {
    ratio(`an action in the real game / in ${sample}`, 1000 * time('real'), 1000 * time(sample), target);
    const listed = [1000 * time('real listed'), 1000 * time(`${sample} listed`)];
    ratio(`an action and the list of the next ones, in the real game / in ${sample}`, ...listed, target);
  }
}

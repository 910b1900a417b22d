import { findGodot, installGodot } from './godot';

const { CI, HATCHERY_GODOT } = process.env;
if (!HATCHERY_GODOT && !findGodot()) installGodot();
if (!findGodot()) {
  const cause = HATCHERY_GODOT ? `HATCHERY_GODOT (${HATCHERY_GODOT}) is no Godot 4` : 'No Godot 4 was found';
  const effect = CI ? 'With CI set, no test may be skipped' : 'The tests that run Godot will be SKIPPED';
  console.error(`${cause}. ${effect}: put "godot" on the PATH, or set HATCHERY_GODOT to its path.`);
  process.exitCode = CI ? 1 : 0;
}

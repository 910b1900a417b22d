import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { godot, runGodot } from './run-godot';

export { godot, runGodot };

if (!godot) {
  const file = basename(expect.getState().testPath ?? 'this file');
  if (process.env.CI) throw new Error(`${file} needs Godot 4. Run "npx tsx scripts/need-godot.ts".`);
  console.warn(`No Godot 4: the tests of ${file} that run it are skipped.`);
}

/** `test`, for one that runs Godot. */
export const godotTest = test.skipIf(!godot);

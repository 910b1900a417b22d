import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { MASTER, ROOT, tempFolder } from '../support/project';

/** A copy of a real game's project: `HATCHERY_REAL`, or `shared/real` beside the checkout. With none, the benchmark ends. */
export function realProject() {
  const source = process.env.HATCHERY_REAL ?? join(ROOT, '../shared/real');
  if (!existsSync(join(source, MASTER))) {
    console.log(`Skipped: there is no project in ${source}.`);
    process.exit();
  }
  const folder = tempFolder();
  cpSync(source, folder, { recursive: true });
  return folder;
}

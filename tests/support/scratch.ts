import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** One folder for all that a run of tests writes, removed when it ends. */
export default function setup() {
  const scratch = mkdtempSync(join(tmpdir(), 'hatchery-'));
  process.env.HATCHERY_SCRATCH = scratch;
  return () => rmSync(scratch, { recursive: true, force: true });
}

import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist/main/cli.js');
export const MASTER = 'data/game_data_master.json';
export const DRAFT = 'tools/game-data-manager/data/draft.json';
export const BASE = 'tools/game-data-manager/data/draft.base.json';
export const PLAN = 'tools/game-data-manager/data/narrative_plan.json';

const scratch = process.env.HATCHERY_SCRATCH ?? mkdtempSync(join(tmpdir(), 'hatchery-'));
if (!process.env.HATCHERY_SCRATCH) process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));

export const tempFolder = () => mkdtempSync(join(scratch, 't-'));

// No test touches the user's own settings.
process.env.HATCHERY_HOME = tempFolder();

// Node reads these certificates at each start, which slows hundreds of commands that use no network.
delete process.env.NODE_EXTRA_CA_CERTS;

export function copyFixture(name) {
  const folder = tempFolder();
  cpSync(join(ROOT, 'fixtures', name), folder, { recursive: true });
  return folder;
}

/** Writes text or bytes as they are, and anything else as JSON. */
export function write(folder, path, content) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  const isRaw = typeof content === 'string' || content instanceof Uint8Array;
  writeFileSync(join(folder, path), isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
  return join(folder, path);
}

export const read = (folder, path) => readFileSync(join(folder, path), 'utf8');
export const readJson = (folder, path) => JSON.parse(read(folder, path));

/** The game in a project's draft file. */
export function draftGame(folder) {
  const { $draft: _, ...game } = readJson(folder, DRAFT);
  return game;
}

export function projectWith(master) {
  const folder = tempFolder();
  write(folder, MASTER, master);
  return folder;
}

/** The hash of every file outside `.hatchery/`. */
export function hashes(folder) {
  return Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
      .filter((path) => !path.startsWith('.hatchery'))
      .map((path) => [
        path,
        createHash('sha1')
          .update(readFileSync(join(folder, path)))
          .digest('hex'),
      ]),
  );
}

/** Runs the built command line. With `--json`, `json` is what it printed. */
export function hatchery(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    encoding: 'utf8',
    timeout: 120_000,
    maxBuffer: 1 << 28,
  });
  return { status, stdout, stderr, json: args.includes('--json') ? JSON.parse(stdout) : undefined };
}

import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

// Runs tests/windows with Windows' own Node under Wine, where both can be had.
const CACHE = join(homedir(), '.cache/hatchery/windows');
/** One for each SQLite driver. */
const NODE_VERSIONS = ['22', '20'];

const env = {
  ...process.env,
  WINEPREFIX: join(CACHE, 'prefix'),
  WINEDEBUG: '-all',
  WINEDLLOVERRIDES: 'mscoree=;mshtml=',
  LANG: 'C.UTF-8',
  DEBIAN_FRONTEND: 'noninteractive',
  HATCHERY_WINDOWS_NODES: NODE_VERSIONS.map((version) => join(folderOf(version), 'node.exe')).join(delimiter),
};

function folderOf(version: string): string {
  return join(CACHE, `node-${version}`);
}

function succeeds(command: string, ...args: string[]): boolean {
  return spawnSync(command, args, { env, stdio: 'ignore', timeout: 600_000 }).status === 0;
}

function getWine(): boolean {
  if (succeeds('wine', '--version')) return true;
  const install = ['install', '-y', '--no-install-recommends', 'wine', 'wine64'];
  return process.getuid?.() === 0 && succeeds('apt-get', 'update') && succeeds('apt-get', ...install);
}

function getNode(version: string): boolean {
  if (existsSync(join(folderOf(version), 'node.exe'))) return true;
  const source = ['--platform', 'win-64', '--override-channels', '-c', 'conda-forge'];
  return succeeds('micromamba', 'create', '-y', '-p', folderOf(version), ...source, `nodejs=${version}`);
}

/** Gives what is missing, if anything is. */
function prepare(): string | undefined {
  if (process.platform !== 'linux' || process.arch !== 'x64') return 'they need an x86-64 Linux';
  mkdirSync(CACHE, { recursive: true });
  if (!NODE_VERSIONS.every(getNode)) return 'micromamba is missing, or could not get Windows’ Node from conda-forge';
  if (!getWine()) return 'Wine is missing, and apt could not install it';
  if (!succeeds('wine', 'winecfg', '-v', 'win10')) return 'Wine does not start';
  return undefined;
}

const missing = prepare();
if (missing) console.warn(`The Windows checks were SKIPPED: ${missing}.`);
else {
  const args = ['playwright', 'test', '--project', 'windows', '--workers', '1', ...process.argv.slice(2)];
  process.exitCode = spawnSync('npx', args, { env, stdio: 'inherit' }).status ?? 1;
  console.log(`The Windows checks ${process.exitCode === 0 ? 'passed' : 'FAILED'} under Wine.`);
}

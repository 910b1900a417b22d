import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { findEngine, type Launcher } from '../src-main/godot/engine';

export interface Godot extends Launcher {
  /** Such as `4.6.3.stable`. */
  readonly version: string;
  /** The export template, which plays a pack as a shipped game does. Only the cached copy is known to have one. */
  readonly template?: Launcher & { readonly path: string };
}

/** A small Debian `testing` system, since stable releases of Debian may have only Godot 3. */
const CACHED_ROOT = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'hatchery/godot');
const PACKAGES = ['godot', 'godot-template-release', 'libgl1', 'libgl1-mesa-dri'];

/** The cached programs need their own C library, so they start through its loader. */
function cached(program: string): Launcher & { path: string } {
  const [libraries, path] = [join(CACHED_ROOT, 'usr/lib/x86_64-linux-gnu'), join(CACHED_ROOT, 'usr/bin', program)];
  return {
    path,
    command: join(libraries, 'ld-linux-x86-64.so.2'),
    args: ['--library-path', `${libraries}:${libraries}/pulseaudio`, path],
    env: { LIBGL_DRIVERS_PATH: join(libraries, 'dri') },
  };
}

/** The user's own Godot 4, else the cached copy. */
export function findGodot(): Godot | undefined {
  return findEngine([{ ...cached('godot'), template: cached('godot-template-release') }]);
}

/** Makes the cached copy, of about 1 GB. That takes root on an x86-64 Linux with apt; elsewhere it does nothing. */
export function installGodot(): void {
  if (process.arch !== 'x64' || process.getuid?.() !== 0 || !existsSync('/usr/bin/apt-get')) return;
  console.error(`No Godot 4 was found. Installing Debian's in ${CACHED_ROOT}, which takes a few minutes.`);
  const run = (command: string, ...args: string[]): boolean =>
    spawnSync(command, args, { stdio: 'inherit' }).status === 0;
  const unfinished = `${CACHED_ROOT}.part`;
  rmSync(unfinished, { recursive: true, force: true });
  mkdirSync(dirname(unfinished), { recursive: true });
  const isInstalled =
    run('apt-get', 'update') &&
    run('apt-get', 'install', '-y', 'debootstrap', 'xvfb') &&
    run('debootstrap', '--variant=minbase', `--include=${PACKAGES.join()}`, 'testing', unfinished);
  if (!isInstalled) return;
  rmSync(CACHED_ROOT, { recursive: true, force: true });
  renameSync(unfinished, CACHED_ROOT);
}

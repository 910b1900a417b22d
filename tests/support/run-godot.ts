import { spawnSync } from 'node:child_process';
import { findGodot } from '../../scripts/godot';
import { byName } from '../../src-shared/change/memo';
import { tempFolder } from './project';

export const godot = findGodot();

// Godot keeps its settings and `user://` away from the user's own, in one folder for each of Hatchery's.
const homeBeside = byName(() => tempFolder());
const sharedHome = () => homeBeside(process.env.HATCHERY_HOME);

/**
 * Runs Godot, headless unless `window` is set, and kills it after `seconds`: one bad sound file can hang an import.
 * `program` may be `godot.template`. A window needs a display, or else `xvfb-run`.
 */
export function runGodot(args, { seconds = 50, window = false, program = godot, home = sharedHome(), cwd } = {}) {
  const display = window ? ['--rendering-driver', 'opengl3', '--audio-driver', 'Dummy'] : ['--headless'];
  // `timeout` stands inside xvfb-run, which then lives to stop its server.
  const isVirtual = window && process.platform === 'linux' && !process.env.DISPLAY;
  const wrapper = isVirtual ? ['xvfb-run', '-a', 'timeout', '-s', 'KILL', String(seconds)] : [];
  const [command, ...rest] = [...wrapper, program.command, ...program.args, ...display, ...args];
  const folders = { HOME: home, APPDATA: home, XDG_DATA_HOME: home, XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home };
  const { status, stdout, stderr, error } = spawnSync(command, rest, {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, ...program.env, ...folders, GODOT_SILENCE_ROOT_WARNING: '1' },
    timeout: 1000 * (isVirtual ? seconds + 10 : seconds),
    killSignal: 'SIGKILL',
    maxBuffer: 1 << 28,
  });
  const timedOut = error?.code === 'ETIMEDOUT' || (isVirtual && status === 137);
  if (error && !timedOut) throw error;
  return { status, stdout, stderr, timedOut };
}

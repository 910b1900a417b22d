import { spawn, spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Outcome } from '../project/command';
import { installedPath } from '../project/installation';
import { shellWord } from '../project/own-command';
import { serveUntilStopped } from './loopback';

const DOWNLOAD_PATIENCE_MS = 300_000;
/** A window that ends in failure sooner than this never came up. */
const START_UP_MS = 10_000;
const SET_USER_ID = 0o4000;

/** Asks in a process of its own, since loading the `electron` package downloads its binary if need be. */
function findElectron(): string | undefined {
  const { status, stdout } = spawnSync(process.execPath, ['-p', 'require("electron")'], {
    cwd: installedPath('.'),
    encoding: 'utf8',
    timeout: DOWNLOAD_PATIENCE_MS,
  });
  const path = stdout.trim().split('\n').at(-1) ?? '';
  return status === 0 && existsSync(path) ? path : undefined;
}

/**
 * Where Linux restricts user namespaces, as Ubuntu 24.04 does, Chromium's sandbox needs a helper that root owns.
 * npm cannot install it so, and Electron then stops with SIGTRAP.
 */
function sandboxRemedy(electron: string): string {
  const helper = join(dirname(electron), 'chrome-sandbox');
  const stat = statSync(helper, { throwIfNoEntry: false });
  if (!stat || (stat.uid === 0 && stat.mode & SET_USER_ID)) return '';
  const word = shellWord(helper);
  return `, most likely because its sandbox is not set up. To mend that, run: sudo chown root ${word} && sudo chmod 4755 ${word}`;
}

/** Resolves when the window closes, or with the reason why there is none. */
function runWindow(folder: string | undefined): Promise<string | undefined> | string {
  const { APPIMAGE, DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) return 'there is no display';
  // The command that an installed app offers runs in the app's own binary.
  const installed = process.versions.electron && (APPIMAGE || process.execPath);
  if (!installed) process.stderr.write('Starting the window. The first time, Electron is downloaded.\n');
  const electron = installed || findElectron();
  if (!electron) return 'Electron is not installed, or its binary could not be downloaded';
  const started = Date.now();
  const window = spawn(electron, [...(installed ? [] : [installedPath('.')]), ...(folder ? [folder] : [])], {
    stdio: 'inherit',
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  });
  return new Promise((resolve) => {
    window.once('error', (error) => resolve(`Electron could not be run (${error.message})`));
    window.once('exit', (status, signal) =>
      resolve(
        status !== 0 && Date.now() - started < START_UP_MS
          ? `Electron stopped at once (${signal ?? `status ${status}`})${signal === 'SIGTRAP' ? sandboxRemedy(electron) : ''}`
          : undefined,
      ),
    );
  });
}

export async function launch(folder: string | undefined): Promise<Outcome> {
  const reason = await runWindow(folder);
  if (reason === undefined) return { json: { host: 'desktop' }, text: 'The window was closed.' };
  const url = await serveUntilStopped({ folder });
  const [{ default: open }, { BROWSER }] = [await import('open'), process.env];
  // Where no browser can be started, the printed address is enough.
  await open(url, BROWSER ? { app: { name: BROWSER } } : {}).catch(() => undefined);
  return {
    json: { host: 'browser', url, reason },
    text: `${url}\nThe desktop window cannot start: ${reason}\nThe studio runs in your browser, at the address above. Press Ctrl+C to stop.`,
  };
}

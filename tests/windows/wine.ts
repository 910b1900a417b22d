import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from '@playwright/test';
import { CLI, tempFolder } from '../support/project';

/** `npm run test:windows` sets this, and Wine's own variables. */
export const NODES = process.env.HATCHERY_WINDOWS_NODES?.split(delimiter) ?? [];

/** A Linux path as Wine sees it. */
export const onZ = (path) => `Z:${path.replaceAll('/', '\\')}`;

/** Makes a new, empty drive G:, and gives its Linux folder. */
export function newDrive() {
  const [folder, link] = [tempFolder(), join(process.env.WINEPREFIX, 'dosdevices/g:')];
  rmSync(link, { force: true });
  symlinkSync(folder, link);
  return folder;
}

/** The output goes to a file, since Windows' Node cannot write to a Unix pipe. */
export function start(args) {
  const log = join(tempFolder(), 'output.txt');
  const file = openSync(log, 'w');
  const child = spawn('wine', args, {
    stdio: ['ignore', file, file],
    env: { ...process.env, FORCE_COLOR: undefined, HATCHERY_HOME: 'G:\\réglages de Zoé' },
  });
  closeSync(file);
  const output = () => readFileSync(log, 'utf8');
  const ended = once(child, 'exit').then(([status]) => ({ status, output: output() }));
  return { child, output, ended };
}

export function windowsHatchery(node) {
  const launch = (...args) => start([node, onZ(CLI), ...args]);
  return {
    run: (...args) => launch(...args).ended,
    /** Runs a command that must succeed, and gives its JSON. */
    async json(...args) {
      const { status, output } = await launch(...args, '--json').ended;
      expect(status, output).toBe(0);
      return JSON.parse(output);
    },
    async serve(folder) {
      const { child, output, ended } = launch('serve', folder, '--port', '0');
      const kill = () => {
        child.kill('SIGKILL');
        return ended;
      };
      await expect
        .poll(output, { timeout: 30_000 })
        .toMatch(/^http.*\n/)
        .catch((error) => kill().then(() => Promise.reject(error)));
      return { url: output().split('\n')[0], kill };
    },
  };
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { CLI } from './project';

/** Starts `hatchery ARGS`, and waits for the URL on its first line. */
export async function startHatchery(args, options = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { stdio: ['ignore', 'pipe', 'inherit'], ...options });
  const exited = once(child, 'exit');
  const lines = [];
  const reader = createInterface({ input: child.stdout }).on('line', (line) => lines.push(line));
  await Promise.race([once(reader, 'line'), exited.then(() => Promise.reject(new Error(`hatchery ${args[0]} ended`)))]);
  const stop = (signal = 'SIGTERM') => {
    child.kill(signal);
    return exited;
  };
  return { url: lines[0], lines, child, stop };
}

export const startServer = (folder, ...flags) => startHatchery(['serve', folder, '--port', '0', ...flags]);

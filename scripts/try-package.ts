import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

// Installs Hatchery outside the checkout, from its tarball or with --git from a git URL, and uses it there.
const root = join(import.meta.dirname, '..');
const folder = mkdtempSync(join(tmpdir(), 'hatchery-package-'));
const env = { ...process.env, HATCHERY_HOME: join(folder, 'home') };
const bin = join(folder, 'node_modules/.bin/hatchery');

function run(command: string, args: readonly string[], cwd = folder): string {
  return execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

function source(): string {
  if (process.argv.includes('--git')) return `git+${pathToFileURL(root)}`;
  run('npm', ['pack', '--silent', '--pack-destination', folder], root);
  return join(folder, readdirSync(folder).find((name) => name.endsWith('.tgz')) ?? '');
}

async function tryServing(): Promise<void> {
  const server = spawn(bin, ['serve', 'game', '--port', '0'], {
    cwd: folder,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const url = new URL(
      String(await once(createInterface({ input: server.stdout }), 'line', { signal: AbortSignal.timeout(30_000) })),
    );
    assert.match(await (await fetch(url)).text(), /studio\.js/);
    url.pathname = '/api/master.search';
    assert.match(
      await (await fetch(url, { method: 'POST', body: '{"query":"bob"}' })).text(),
      /"collection":"characters"/,
    );
  } finally {
    server.kill();
    await once(server, 'exit');
  }
}

try {
  writeFileSync(join(folder, 'package.json'), '{"private": true}');
  run('npm', ['install', '--no-audit', '--no-fund', source()]);
  run(bin, ['init', 'game', '--sample']);
  assert.ok(existsSync(join(folder, 'game/addons/hatchery/ui/dialogue_box.tscn')));
  assert.match(run(bin, ['check', 'game']), /^0 errors/m);
  assert.match(run(bin, ['story', 'game', 'quests:bob_hungry_horse', '--json']), /"kind": "enables"/);
  assert.match(run(bin, ['prove', 'game', '--json']), /"completable": "yes"/);
  run(bin, ['site', 'game', 'site']);
  assert.ok(existsSync(join(folder, 'site/index.html')));
  await tryServing();
  console.log(`The installed package works on Node ${process.version}.`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}

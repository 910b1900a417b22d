import { chmodSync, existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import { serve } from '../../../src-main/hosts/loopback';
import { FEATURES } from '../../../src-main/hosts/studio';
import { copyFixture, hashes, hatchery, MASTER, projectWith, tempFolder, write } from '../../support/project';
import { startHatchery } from '../../support/server';

const servers = [];
afterEach(() => Promise.all(servers.splice(0).map((server) => server.close())));

async function start(folder, readOnly = false) {
  const server = await serve({ folder, port: 0, readOnly });
  servers.push(server);
  const { port, hostname, searchParams } = new URL(server.url);
  const cookie = `hatchery_${port}=${searchParams.get('token')}`;
  const send = (path, { headers = {}, body } = {}) =>
    new Promise((resolve, reject) => {
      const options = { host: hostname, port, path, method: body ? 'POST' : 'GET', headers: { cookie, ...headers } };
      request(options, async (response) =>
        resolve({
          status: response.statusCode,
          headers: response.headers,
          text: Buffer.concat(await response.toArray()).toString(),
        }),
      )
        .on('error', reject)
        .end(body && JSON.stringify(body));
    });
  return {
    send,
    port,
    hostname,
    call: async (name, body = {}) => JSON.parse((await send(`/api/${name}`, { body })).text),
  };
}

describe('the loopback server', () => {
  test('lets in only its own page, with the token of this run', async () => {
    const { send, port, hostname } = await start(copyFixture('lighthouse'));
    expect(hostname).toBe('127.0.0.1');
    const statusWith = async (headers) => (await send('/api/master', { headers, body: {} })).status;
    expect(await statusWith({ origin: `http://127.0.0.1:${port}` })).toBe(200);
    expect(await statusWith({ cookie: '' })).toBe(401);
    expect(await statusWith({ cookie: `hatchery_${port}=${'0'.repeat(48)}` })).toBe(401);
    expect(await statusWith({ host: `elsewhere.example:${port}` })).toBe(403);
    for (const origin of ['http://elsewhere.example', 'null', `http://127.0.0.1:${Number(port) + 1}`])
      expect(await statusWith({ origin })).toBe(403);
    expect((await send('/', { headers: { cookie: '' } })).status).toBe(401);
    expect((await send('/')).headers['content-security-policy']).toContain("script-src 'self';");
  });

  test('gives no file outside the audio folder, by a path or by a link', async () => {
    const folder = copyFixture('lighthouse');
    symlinkSync(write(tempFolder(), 'private.wav', 'private'), join(folder, 'assets/audio/sfx/link.wav'));
    symlinkSync(join(folder, MASTER), join(folder, 'assets/audio/sfx/inner.wav'));
    const { send } = await start(folder);
    const sound = async (path) => (await send(`/api/sound?path=${encodeURIComponent(path)}`)).status;
    expect(await sound('res://assets/audio/sfx/clack 1.wav')).toBe(200);
    for (const path of [
      'res://assets/audio/sfx/link.wav',
      'res://assets/audio/sfx/inner.wav',
      `res://assets/audio/../../${MASTER}`,
      join(folder, MASTER),
    ])
      expect(await sound(path)).toBe(403);
    for (const path of ['/../main/cli.js', '/..%2fmain%2fcli.js']) expect((await send(path)).status).toBe(404);
  });

  test('search ignores case and accents, takes any punctuation, and follows the draft', async () => {
    const folder = copyFixture('lighthouse');
    const { call } = await start(folder);
    const ids = async (query) => (await call('draft.search', { query })).map(({ id }) => id);
    expect(await ids('PHARE eteint')).toEqual(['dark_lamp']);
    expect((await ids('"sold" it?* -('))[0]).toBe('maelle_scolds');
    expect(await ids("'; ^ NEAR(")).toEqual([]);
    hatchery('set', folder, 'enemies.gull.name', '"Cœur d’albatros"');
    expect(await ids('coeur alba')).toEqual(['gull']);
  });
});

describe('the read-only server', () => {
  test('refuses every author’s call, shows nothing unpublished, and writes nothing at all', async () => {
    const folder = copyFixture('lighthouse');
    write(folder, 'tools/game-data-manager/data/draft.json', { enemies: { gull: { name: 'Unpublished' } } });
    write(folder, 'assets/audio/sfx/unpublished.wav', 'x');
    const before = hashes(folder);
    const { call, send } = await start(folder, true);
    const endpoints = FEATURES.flatMap((feature) => feature.endpoints);
    const forAuthors = endpoints.filter(({ access }) => access === 'author').map(({ name }) => name);
    for (const name of [
      ...forAuthors,
      'document.read',
      'document.patch',
      'project.open',
      'folders.list',
      'site.export',
      'backup.restore',
    ]) {
      expect((await call(name)).error.code, name).toBe('read_only');
    }
    for (const name of [
      'session',
      ...endpoints.filter(({ access }) => access === 'published').map(({ name }) => name),
    ]) {
      const answer = JSON.stringify(await call(name, { query: 'unpublished' }));
      expect(answer, name).not.toMatch(/unpublished/i);
      expect(answer, name).not.toContain(folder);
    }
    expect((await send('/api/sound?path=res://assets/audio/sfx/unpublished.wav')).status).toBe(404);
    expect(hashes(folder)).toEqual(before);
    expect(existsSync(join(folder, '.hatchery'))).toBe(false);
  });

  test('a project opened as a reviewer refuses writes too', async () => {
    const folder = copyFixture('lighthouse');
    const { call } = await start(folder);
    const { key } = await call('project.open', { folder, reviewer: true });
    expect((await call(`document.read?project=${key}`, { name: 'draft' })).error.code).toBe('read_only');
  });
});

describe('hatchery.json', () => {
  test('moves files inside the folder', () => {
    const folder = tempFolder();
    write(folder, 'hatchery.json', { paths: { master: 'res://db/game.json', draft: 'db\\wip.json' } });
    write(folder, 'db/game.json', {});
    hatchery('set', folder, 'facts.f', '{}');
    expect(Object.keys(hashes(folder)).sort()).toEqual(['db/game.json', 'db/wip.json', 'hatchery.json']);
  });

  test.each([
    [{ draft: '../draft.json' }, 'path_outside_project'],
    [{ plan: '/plan.json' }, 'path_outside_project'],
    [{ plan: 'C:\\plan.json' }, 'path_outside_project'],
    [{ draft: 'link/draft.json' }, 'path_outside_project'],
    [{ plan: MASTER }, 'invalid_config'],
    [{ mastre: 'x.json' }, 'invalid_config'],
  ])('is refused with paths %j', (paths, code) => {
    const folder = projectWith({});
    symlinkSync(tempFolder(), join(folder, 'link'));
    write(folder, 'hatchery.json', { paths });
    expect(hatchery('set', folder, 'facts.f', '{}', '--json')).toMatchObject({ status: 2, json: { error: { code } } });
  });

  test('a usual folder that is a link to elsewhere is not written through', () => {
    const [folder, outside] = [projectWith({}), tempFolder()];
    mkdirSync(join(folder, 'tools'));
    symlinkSync(outside, join(folder, 'tools/game-data-manager'));
    expect(hatchery('set', folder, 'facts.f', '{}', '--json').json.error.code).toBe('path_outside_project');
    expect(hashes(outside)).toEqual({});
  });
});

test.runIf(process.platform === 'linux')('open falls back to the browser, and says why', async () => {
  const { url, lines, stop } = await startHatchery(['open'], {
    env: { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '', BROWSER: 'true' },
  });
  expect((await fetch(url)).status).toBe(200);
  await stop();
  expect(lines[1]).toContain('The desktop window cannot start: there is no display');
});

test.runIf(process.platform === 'linux')('a window that its sandbox stops comes with the remedy', async () => {
  const dist = tempFolder();
  chmodSync(write(dist, 'electron', '#!/bin/sh\nulimit -c 0\nkill -TRAP $$\n'), 0o755);
  const helper = write(dist, 'chrome-sandbox', '');
  const { lines, stop } = await startHatchery(['open'], {
    env: { ...process.env, DISPLAY: ':99', BROWSER: 'true', ELECTRON_OVERRIDE_DIST_PATH: dist },
  });
  await stop();
  expect(lines[1]).toContain(`(SIGTRAP), most likely because its sandbox is not set up`);
  expect(lines[1]).toContain(`sudo chmod 4755 '${helper}'`);
});

import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { draftOf } from '../../../src-main/data/draft';
import { publishedProjectContext } from '../../../src-main/data/project-context';
import { Project } from '../../../src-main/project/project';
import { withSchema } from '../../../src-shared/data/draft/schemas';
import {
  CLI,
  DRAFT,
  hashes,
  hatchery,
  MASTER,
  projectWith,
  ROOT,
  read,
  readJson,
  tempFolder,
  write,
} from '../../support/project';

const SCHEMA = 'data/schemas/boats.schema.json';
const schema = (properties) => ({ type: 'object', properties });
const newProject = () => projectWith({ schema_version: 92, boats: { tern: { crew: 1 } } });

async function define(folder, published, drafted) {
  const project = Project.open(folder);
  await draftOf(project).update((data) => withSchema(data, { boats: published }, 'boats', drafted));
  await project.close();
}

test('a collection started from a CSV file is checked in the draft, and reviewers learn of it once it is published', () => {
  const folder = newProject();
  const csv = write(tempFolder(), 'a.csv', 'id,Secret depth\nnarwhal,12\nkraken,400\n');
  expect(hatchery('import', folder, 'monsters', csv).stderr).toContain('--new');
  expect(hatchery('import', folder, 'boats', csv, '--new').status).toBe(1);
  expect(hatchery('import', folder, 'monsters', csv, '--new', '--json').json).toEqual({ added: 2, changed: 0 });
  hatchery('set', folder, 'monsters.kraken.secret_depth', '"deep"');
  expect(hatchery('check', folder, '--draft', '--json').json.findings.map(({ at }) => at)).toEqual([
    'monsters.kraken.secret_depth',
  ]);
  write(folder, 'data/schemas/unused.schema.json', schema({ secret_depth: {} }));
  const site = join(tempFolder(), 'site');
  expect(hatchery('site', folder, site).status).toBe(0);
  const scripts = readdirSync(site, { recursive: true }).filter((name) => /\.(js|json|html)$/.test(name));
  expect(scripts.filter((name) => read(site, name).includes('secret_depth'))).toEqual([]);
  expect(
    scripts.filter((name) => read(site, name).includes('tern\\"') || read(site, name).includes('"tern"')),
  ).not.toEqual([]);

  const { json } = hatchery('publish', folder, '--only', 'monsters:narwhal', '--json');
  expect(json.records).toEqual(['monsters:narwhal', '$schemas:monsters']);
  expect(Object.keys(readJson(folder, MASTER))).toEqual(['schema_version', 'boats', 'monsters']);
  expect(Object.keys(publishedProjectContext(Project.open(folder, { readOnly: true })).schemas)).toEqual(['monsters']);
  expect(hatchery('status', folder, '--json').json.changes.map(({ at }) => at)).toEqual(['monsters.kraken']);
});

test('a drafted schema takes in what its file gains, and a clash waits for a side', async () => {
  const folder = newProject();
  const before = schema({ crew: { title: 'Crew' } });
  write(folder, SCHEMA, before);
  await define(folder, before, schema({ crew: { title: 'Hands' } }));
  write(folder, SCHEMA, schema({ crew: { title: 'Sailors' }, flag: { type: 'string' } }));
  const untouched = hashes(folder);
  expect(hatchery('publish', folder, '--json').json.error.conflicts).toEqual([
    { at: '$schemas.boats.properties.crew.title' },
  ]);
  expect(hashes(folder)).toEqual(untouched);
  expect(hatchery('publish', folder, '--keep', 'draft').status).toBe(0);
  expect(readJson(folder, SCHEMA)).toEqual(schema({ crew: { title: 'Hands' }, flag: { type: 'string' } }));
  expect(existsSync(join(folder, DRAFT))).toBe(false);
});

test.each([
  ['its file is broken', (folder) => write(folder, SCHEMA, '{"type": '), /boats\.schema\.json, line 1/],
  ['its folder cannot be made', (folder) => write(folder, 'data/schemas', ''), /schemas/],
  ['it is no schema', (folder) => hatchery('set', folder, '$schemas.boats.schema', '3'), /must be a JSON Schema/],
])('where %s, neither a schema nor the master is published', async (_name, spoil, cause) => {
  const folder = newProject();
  await define(folder, undefined, schema({ crew: { type: 'number' } }));
  hatchery('set', folder, 'boats.tern.crew', '2');
  spoil(folder);
  const untouched = hashes(folder);
  expect(hatchery('publish', folder).stderr).toMatch(cause);
  expect(hashes(folder)).toEqual(untouched);
});

test('a publishing killed at every step leaves the schema and the master both old or both new @wide', async () => {
  const [before, after] = [schema({ crew: { type: 'number' } }), schema({ crew: { type: 'string' } })];
  const start = newProject();
  write(start, SCHEMA, before);
  await define(start, before, after);
  hatchery('set', start, 'boats.tern.crew', '"one"');
  const typesIn = (folder) => [
    readJson(folder, SCHEMA).properties.crew.type,
    typeof readJson(folder, MASTER).boats.tern.crew,
  ];
  const outcomes = [];
  let halfway = 0;
  for (let step = 1, isKilled = true; isKilled; step++) {
    const folder = tempFolder();
    cpSync(start, folder, { recursive: true });
    const args = ['--import', join(ROOT, 'tests/support/kill-at.mjs'), CLI, 'publish', folder];
    isKilled =
      spawnSync(process.execPath, args, { env: { ...process.env, KILL_AT: String(step) } }).signal === 'SIGKILL';
    if (new Set(typesIn(folder)).size > 1) halfway++;
    const project = Project.open(folder);
    expect(draftOf(project).read().value.boats).toEqual({ tern: { crew: 'one' } });
    await project.close();
    outcomes.push(typesIn(folder).join());
  }
  expect([...new Set(outcomes)]).toEqual(['number,number', 'string,string']);
  expect(halfway).toBeGreaterThan(0);
});

test('two drafts that each define a field merge in git, and both fields are published', async () => {
  const before = schema({ crew: {} });
  const [ours, theirs] = [newProject(), newProject()];
  write(ours, SCHEMA, before);
  await define(ours, before, schema({ crew: {}, flag: {} }));
  await define(theirs, before, schema({ crew: {}, hull: {} }));
  expect(hatchery('merge', write(tempFolder(), 'base', ''), join(ours, DRAFT), join(theirs, DRAFT)).stdout).toMatch(
    /^Merged/,
  );
  expect(hatchery('publish', ours).status).toBe(0);
  expect(Object.keys(readJson(ours, SCHEMA).properties).sort()).toEqual(['crew', 'flag', 'hull']);
});

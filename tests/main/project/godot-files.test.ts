import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Studio } from '../../../src-main/hosts/studio';
import { hatchery, MASTER, projectWith, read, write } from '../../support/project';

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const latin = (text) => Buffer.from(text, 'latin1');

test('in a Godot project, publishing leaves every file that the game reads in UTF-8, and changes nothing else', () => {
  const master = '{\r\n  "facts":  { "f": { "name": "Épée" } }\r\n}';
  const others = {
    'bows.json': '[{"id": "yew", "name": "Arc léger"}]',
    'hatchery.json': '{"name": "Été", "collections": [{"name": "bows", "file": "bows.json", "id": "id"}]}',
    'data/audio_contract.json': '{"events": {}, "note": "à faire"}',
  };
  const folder = projectWith(utf16(master));
  for (const [file, text] of Object.entries(others)) write(folder, file, latin(text));
  write(folder, 'project.godot', 'config_version=5\n');
  expect(hatchery('check', folder, '--json').json.notices).toHaveLength(4);
  hatchery('set', folder, 'facts.f.name', '"Épées"');
  expect(hatchery('publish', folder).status).toBe(0);
  for (const [file, text] of Object.entries({ ...others, [MASTER]: master.replace('Épée', 'Épées') }))
    expect(readFileSync(join(folder, file))).toEqual(Buffer.from(text));
});

test('installing the addon rewrites in UTF-8 a master that Godot would misread', () => {
  const folder = projectWith(latin('{"facts": {"f": {"name": "Épée"}}}'));
  expect(hatchery('godot', 'install', folder).status).toBe(0);
  expect(read(folder, MASTER)).toBe('{"facts": {"f": {"name": "Épée"}}}');
});

test('each kind of sheet saved into the game while the studio runs is hidden, and no table of the game’s', async () => {
  const folder = projectWith({ facts: {} });
  write(folder, 'project.godot', 'config_version=5\n');
  hatchery('set', folder, 'enemies.boss.name', '"Kraken"');
  const studio = new Studio({ host: 'browser' });
  onTestFinished(() => studio.close());
  await studio.open(folder);
  write(folder, 'words.csv', '\ufeffid,en,fr\r\nboss,Boss,Chef\r\n');
  const sheets = {
    'enemies (1).csv': '\ufeffid;name\r\nboss;Kraken\r\n',
    'new/folder/fr.csv': '\ufeffkey,speaker,context,status,source,fr\r\n',
    'bob.en.CSV': '\ufefffile,scene,cue speaker,cue,line,notes,take\r\n',
  };
  for (const [file, text] of Object.entries(sheets)) write(folder, file, text);
  for (const file of Object.keys(sheets))
    await vi.waitFor(() => expect(read(folder, `${file}.import`)).toContain('importer="skip"'), 15_000);
  expect(existsSync(join(folder, 'words.csv.import'))).toBe(false);
});

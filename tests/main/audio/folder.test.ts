import { appendFileSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { addUpload } from '../../../src-main/audio/add';
import { libraryOf } from '../../../src-main/audio/library';
import { composeName, convertFile } from '../../../src-main/audio/mend';
import { draftOf } from '../../../src-main/data/draft';
import { findStore } from '../../../src-main/project/machine-store';
import { Project } from '../../../src-main/project/project';
import { setAt } from '../../../src-shared/change/path';
import { encoded, wav } from '../../shared/audio/files';
import { copyFixture, DRAFT, hashes, tempFolder, write } from '../../support/project';

const opened = [];
afterEach(() => Promise.all(opened.splice(0).map((project) => project.close())));

function studio(folder = copyFixture('lighthouse'), options = {}) {
  const project = Project.open(folder, options);
  opened.push(project);
  const library = libraryOf(project);
  const at = (path) => join(folder, 'assets/audio', path);
  const clips = () => draftOf(project).read().value.audio_clips;
  let level = 0;
  const put = (path, bytes = wav({ level: ++level })) => write(folder, `assets/audio/${path}`, bytes);
  const sync = async () => {
    const { files, read } = await library.scan();
    await library.store(files);
    const problems = files.flatMap(({ path, problem }) => (problem ? [[path.slice(19), problem.code]] : []));
    return { clips: clips(), read, problems: Object.fromEntries(problems) };
  };
  const edit = (path, value) => draftOf(project).update((data) => setAt(data, path, value));
  return { folder, project, library, at, clips, put, sync, edit };
}

test('a folder in step writes nothing, and is not read twice, even by another process', async () => {
  const { folder, project, put, sync } = studio();
  const before = hashes(folder);
  expect((await sync()).read).toBe(5);
  expect(hashes(folder)).toEqual(before);
  put('sfx/new.wav');
  expect((await studio(folder).sync()).read).toBe(1);
  write(findStore(project), 'audio.sqlite', 'damaged '.repeat(1000));
  expect((await studio(folder).sync()).read).toBe(6);
});

test('ids come from names, in path order, and never change hands', async () => {
  const { put, sync } = studio();
  const names = [
    'music/country side',
    'sfx/Épée (2)'.normalize('NFD'),
    'sfx/鐘',
    'sfx/b/hit',
    'sfx/a/hit',
    'ambience/bell',
    'sfx/constructor',
    'sfx/12',
  ];
  for (const name of names) put(`${name}.WAV`);
  const { clips } = await sync();
  expect(clips.country_side).toEqual({
    name: 'country side',
    path: 'res://assets/audio/music/country side.WAV',
    kind: 'music',
    tags: [],
  });
  expect(clips.epee_2).toMatchObject({ name: 'Épée (2)', path: `res://assets/audio/${names[1].normalize()}.WAV` });
  expect([clips.hit.path, clips.hit_2.path].map((path) => path.slice(23))).toEqual(['a/hit.WAV', 'b/hit.WAV']);
  expect([clips.bell.kind, clips.bell_2.kind, clips.constructor.kind, clips[12].kind]).toEqual([
    'sfx',
    'ambience',
    'sfx',
    'sfx',
  ]);
  expect(Object.keys(clips)).toContainEqual(expect.stringMatching(/^clip_[0-9a-f]{8}$/));
  put('music/hit.wav');
  expect((await sync()).clips).toMatchObject({ hit: clips.hit, hit_2: clips.hit_2, hit_3: { kind: 'music' } });
});

test('a removed file leaves the list unless it is in use, and a clip in use follows its content', async () => {
  const { at, put, sync } = studio();
  put('sfx/spare.wav');
  await sync();
  const bell = readFileSync(at('sfx/bell.wav'));
  for (const name of ['spare', 'bell']) rmSync(at(`sfx/${name}.wav`));
  renameSync(at('sfx/clack 1.wav'), at('ambience/snap.wav'));
  const { clips } = await sync();
  expect(Object.keys(clips)).toEqual(['harbour_waltz', 'waves', 'bell', 'clack_1', 'clack_2']);
  expect(clips.clack_1).toMatchObject({ path: 'res://assets/audio/ambience/snap.wav', kind: 'ambience' });
  put('sfx/old/gong.wav', bell);
  expect((await sync()).clips.bell.path).toBe('res://assets/audio/sfx/old/gong.wav');
});

test('what people typed survives a new export, a rename and a spell away', async () => {
  const { at, put, sync, edit } = studio();
  put('sfx/door.wav');
  await sync();
  const typed = { name: { en: 'Old door' }, tags: ['wood'], licence: 'CC0' };
  await edit(['audio_clips', 'door'], { ...(await sync()).clips.door, ...typed });
  put('sfx/door.wav', Buffer.alloc(0));
  expect((await sync()).clips.door).toMatchObject(typed);
  rmSync(at('sfx/door.wav'));
  expect((await sync()).clips.door).toBeUndefined();
  put('sfx/door.wav');
  expect((await sync()).clips.door).toMatchObject(typed);
  renameSync(at('sfx/door.wav'), at('sfx/gate.wav'));
  expect((await sync()).clips.gate).toMatchObject(typed);
});

test('a new take under the old name gets the assignment back', async () => {
  const { folder, at, put, sync } = studio();
  await sync();
  renameSync(at('sfx/bell.wav'), at('sfx/bell_old.wav'));
  await sync();
  renameSync(at('sfx/bell_old.wav'), at('sfx/bell_v1.wav'));
  expect((await sync()).clips.bell.path).toBe('res://assets/audio/sfx/bell_v1.wav');
  put('sfx/bell.wav');
  const { clips } = await studio(folder).sync();
  expect(Object.keys(clips).filter((id) => id.startsWith('bell'))).toEqual(['bell', 'bell_v1']);
  expect(clips.bell.path).toBe('res://assets/audio/sfx/bell.wav');
});

test('a clip that arrives before its file keeps its id, name and tags', async () => {
  const { project, at, put, sync, edit } = studio();
  await sync();
  const clip = { name: 'Old door', path: 'res://assets/audio/sfx/door.wav', kind: 'sfx', tags: ['wood'] };
  await edit(['audio_clips', 'creak'], clip);
  expect((await sync()).clips.creak).toEqual(clip);
  await draftOf(project).publish();
  // The master has it safe, so the draft may follow the folder.
  expect((await sync()).clips.creak).toBeUndefined();
  put('sfx/door.wav');
  expect((await sync()).clips.creak).toEqual(clip);
  await edit(['audio_clips', 'creak', 'name'], 'Older door');
  rmSync(at('sfx/door.wav'));
  expect((await sync()).clips.creak).toBeUndefined();
});

test('a decomposed name is composed on request, with its folder and its import settings', async () => {
  const { project, at, put, sync } = studio();
  const name = 'sfx/forêt/épée.wav';
  put(name.normalize('NFD'));
  put(`${name.normalize('NFD')}.import`, 'settings');
  await sync();
  expect(await composeName(project, `res://assets/audio/${name.normalize('NFD')}`)).toMatchObject({ id: 'epee' });
  expect(readdirSync(at('sfx/forêt')).sort()).toEqual(['épée.wav', 'épée.wav.import']);
});

test('a converted clip keeps its id and every original, and what cannot be converted is left alone', async () => {
  const { folder, project, at, put, sync } = studio();
  const convert = (path) => convertFile(project, `res://assets/audio/${path}`);
  put('music/harbour waltz.ogg', encoded('opus.ogg'));
  expect(await convert('music/harbour waltz.ogg')).toMatchObject({
    id: 'harbour_waltz',
    path: 'res://assets/audio/music/harbour waltz.wav',
  });
  for (const name of ['extensible.wav', 'mu-law.wav']) {
    put('sfx/bell.wav', encoded(name));
    expect((await convert('sfx/bell.wav')).id).toBe('bell');
  }
  expect(['bell.wav', 'bell (2).wav'].map((name) => readFileSync(at(`originals/sfx/${name}`)))).toEqual(
    ['extensible.wav', 'mu-law.wav'].map(encoded),
  );
  expect((await sync()).problems).toEqual({});
  put('sfx/tone.m4a', encoded('tone.m4a'));
  put('sfx/stump.flac', encoded('tone.flac').subarray(0, 8300));
  const before = hashes(folder);
  for (const path of ['sfx/tone.m4a', 'sfx/stump.flac', 'sfx/bell.wav'])
    await expect(convert(path)).rejects.toMatchObject({ code: 'cannot_convert' });
  await expect(convert('../../data/game_data_master.json')).rejects.toMatchObject({ code: 'not_found' });
  expect(hashes(folder)).toEqual(before);
});

test('bad files are listed or ignored, and never stop a scan', async () => {
  const { at, put, sync } = studio();
  for (const name of [
    '.hidden.wav',
    '._a.wav',
    'a.wav.import',
    'a.wav.part',
    'a.wav~',
    'raw/.gdignore',
    'raw/deep/a.wav',
    'Thumbs.db',
    'readme.txt',
    'Pack License.pdf',
    'CREDITS',
    'steps.tres',
    'credits.xm',
    'good.wav',
    'a.flac',
  ])
    put(`sfx/${name}`);
  put('loose.wav');
  put('voices/a.wav');
  put('sfx/empty.ogg', Buffer.alloc(0));
  put('sfx/wide.wav', wav({ tag: 0xfffe }));
  put('sfx/half.wav', wav().subarray(0, 900));
  symlinkSync(at('sfx'), at('sfx/loop'));
  symlinkSync(write(tempFolder(), 'far.wav', wav()), at('sfx/far.wav'));
  const { clips, problems } = await sync();
  expect(Object.keys(clips).slice(5)).toEqual(['good']);
  expect(problems).toEqual({
    'loose.wav': 'outside_folders',
    'voices/a.wav': 'outside_folders',
    'sfx/a.flac': 'unsupported_format',
    'sfx/credits.xm': 'unsupported_format',
    'sfx/empty.ogg': 'unreadable',
    'sfx/wide.wav': 'godot_unsupported',
    'sfx/half.wav': 'still_copying',
    'sfx/far.wav': 'outside_folders',
    'sfx/loop/': 'outside_folders',
  });
});

test('a growing file waits until it is whole', async () => {
  const { put, sync } = studio();
  const path = put('sfx/long.wav');
  const copying = setInterval(() => appendFileSync(path, 'more'), 10);
  const { problems } = await sync().finally(() => clearInterval(copying));
  expect(problems).toEqual({ 'sfx/long.wav': 'still_copying' });
  expect((await sync()).clips.long).toBeDefined();
});

test('a missing audio folder wipes no clip', async () => {
  const { at, put, sync } = studio();
  put('sfx/spare.wav');
  const { clips } = await sync();
  rmSync(at(''), { recursive: true });
  expect(await sync()).toMatchObject({ clips, problems: { '': 'unreadable' } });
});

test('a dropped file never overwrites, is not copied twice, and is refused if Godot would refuse it', async () => {
  const { folder, project, at } = studio();
  const drop = (name, bytes) => addUpload(project, 'sfx', name, new Blob([bytes]).stream());
  const before = hashes(folder);
  expect(await drop('BELL.wav', wav())).toMatchObject({ id: 'bell_2', path: 'res://assets/audio/sfx/BELL (2).wav' });
  expect(await drop('again.wav', wav())).toMatchObject({ id: 'bell_2', copied: false });
  expect((await drop('../..\\.up?.wav', wav({ level: 1 }))).path).toBe('res://assets/audio/sfx/up_.wav');
  await expect(drop('wide.wav', wav({ tag: 0xfffe }))).rejects.toThrow(/wide.wav was not added.*16-bit PCM/);
  await expect(drop('a.flac', wav())).rejects.toMatchObject({ code: 'unsupported_format' });
  expect(hashes(folder)).toMatchObject(before);
  expect(readdirSync(at('sfx'))).toHaveLength(5);
});

test('a reviewer is told of published files only, and nothing is written', async () => {
  const { folder, library, put } = studio(undefined, { readOnly: true });
  put('sfx/secret.wav');
  put('sfx/secret.flac');
  const catalogue = await library.catalogue();
  expect(catalogue.files).toHaveLength(5);
  expect(JSON.stringify(catalogue)).not.toContain('secret');
  expect([DRAFT, '.hatchery'].filter((path) => existsSync(join(folder, path)))).toEqual([]);
});

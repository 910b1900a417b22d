import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { addUpload } from '../../../src-main/audio/add';
import { adoptSounds } from '../../../src-main/audio/adopt';
import { watchSounds } from '../../../src-main/audio/watch';
import { soundPath } from '../../../src-main/hosts/files';
import { Project } from '../../../src-main/project/project';
import { wav } from '../../shared/audio/files';
import { DRAFT, draftGame, hashes, hatchery, projectWith, readJson, tempFolder, write } from '../../support/project';

function game() {
  const folder = tempFolder();
  const files = {
    'project.godot': '[application]\nconfig/name="Moth"\n',
    'assets/audio/SFX/hit.wav': wav({ level: 101 }),
    'assets/audio/SFX/LICENSE.txt': 'Ours.',
    'Sounds/Tunes/long.wav': wav({ frames: 240_000 }),
    'Sounds/Ambient/wind.wav': wav({ level: 102 }),
    'Sounds/mobs/bat/cry.wav': wav({ level: 103 }),
    'Sounds/mobs/rat/squeak.wav': wav({ level: 104 }),
    'Sounds/mobs/rat/squeak.wav.import': '[remap]\nimporter="wav"\nuid="uid://rat1"\n',
    'Sounds/mobs/rat/old.wav': '',
    'player/step.wav': wav({ level: 105 }),
    'player/player.gd': 'extends Node\nconst SQUEAK = preload("uid://rat1")\n',
    'player/player.tscn':
      '[gd_scene format=3]\n\n[ext_resource type="AudioStream" path="res://player/step.wav" id="1"]\n',
    'addons/other/beep.wav': wav({ level: 106 }),
  };
  for (const [path, content] of Object.entries(files)) write(folder, path, content);
  return folder;
}

test('adopt takes sounds where they are, guesses their kinds, and knows which the game uses', () => {
  const folder = game();
  const before = hashes(folder);
  const { json } = hatchery('adopt', folder, '--json');
  expect(json.skipped).toEqual([expect.stringMatching(/^Sounds\/mobs\/rat\/old.wav: It is empty/)]);
  expect(readJson(folder, 'hatchery.json').sounds).toEqual({
    'Sounds/Ambient': 'ambience',
    'Sounds/Tunes': 'music',
    'Sounds/mobs': 'sfx',
    'assets/audio/SFX': 'sfx',
    player: 'sfx',
  });
  expect(hashes(folder)).toMatchObject(before);
  const { clips, problems } = hatchery('audio', 'sync', folder, '--json').json;
  expect(clips.map(({ id, kind }) => `${id} ${kind}`).sort()).toEqual([
    'cry sfx',
    'hit sfx',
    'long music',
    'squeak sfx',
    'step sfx',
    'wind ambience',
  ]);
  expect(problems.map(({ path }) => path)).toEqual(['res://Sounds/mobs/rat/old.wav']);
  expect(hatchery('publish', folder).status).toBe(0);
  expect(hatchery('check', folder).status).toBe(0);
  expect(hatchery('audio', 'coverage', folder, '--json').json.unused_clips.sort()).toEqual([
    'cry',
    'hit',
    'long',
    'wind',
  ]);
  expect(hatchery('adopt', folder).stdout).toContain('No new');
});

test('the three folders are found in any letter case, and a dropped file joins them', async () => {
  const folder = projectWith({});
  write(folder, 'assets/audio/SFX/hit.wav', wav());
  const project = Project.open(folder);
  onTestFinished(() => project.close());
  expect(await addUpload(project, 'sfx', 'bell.wav', wav({ level: 99 }))).toMatchObject({
    path: 'res://assets/audio/SFX/bell.wav',
  });
  expect(Object.keys(draftGame(folder).audio_clips)).toEqual(['bell', 'hit']);
});

test('an open studio follows a folder that is added or corrected, and serves only its sounds', async () => {
  const folder = projectWith({});
  for (const [path, level] of [
    ['a', 11],
    ['old/b', 12],
  ])
    write(folder, `world/${path}.wav`, wav({ level }));
  write(folder, 'world/secret.gd', 'extends Node');
  const project = Project.open(folder);
  onTestFinished(() => project.close());
  const watcher = await watchSounds(project);
  const kinds = () =>
    (existsSync(join(folder, DRAFT)) ? Object.values(draftGame(folder).audio_clips ?? {}) : []).map(
      ({ name, kind }) => `${name} ${kind}`,
    );
  const settled = () => expect.poll(watcher.isIdle, { timeout: 20_000 }).toBe(true);
  await settled();
  await adoptSounds(folder, { world: 'sfx', 'world/old': 'none', elsewhere: 'none' });
  expect(readJson(folder, 'hatchery.json').sounds).toEqual({ world: 'sfx', 'world/old': 'none' });
  await settled();
  write(folder, 'world/c.wav', wav({ level: 13 }));
  await expect.poll(kinds, { timeout: 20_000 }).toEqual(['a sfx', 'c sfx']);
  write(folder, 'hatchery.json', JSON.stringify({ sounds: { world: 'music', 'world/old': 'none' } }));
  await expect.poll(kinds, { timeout: 20_000 }).toEqual(['a music', 'c music']);
  expect(soundPath(project, 'res://world/a.wav')).toBeDefined();
  for (const path of ['secret.gd', 'old/b.wav'])
    expect(() => soundPath(project, `res://world/${path}`)).toThrow(/outside/);
});

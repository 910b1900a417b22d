import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { encoded, OGG, wav } from '../../shared/audio/files';
import {
  copyFixture,
  DRAFT,
  hashes,
  hatchery,
  MASTER,
  projectWith,
  readJson,
  tempFolder,
  write,
} from '../../support/project';

const audio = (...args) => hatchery('audio', ...args, '--json');

describe('the audio commands', { timeout: 60_000 }, () => {
  test('the sample is in step with its folder', () => {
    const folder = copyFixture('bob');
    const before = hashes(folder);
    expect(audio('sync', folder).json.problems).toEqual([]);
    expect(audio('coverage', folder).json).toMatchObject({ unused_clips: [], missing_files: [] });
    expect(hashes(folder)).toEqual(before);
  });

  test('sync measures the clips, and writes the draft alone', () => {
    const folder = copyFixture('lighthouse');
    const master = hashes(folder)[MASTER];
    write(folder, 'assets/audio/sfx/new.wav', wav({ channels: 2 }));
    write(folder, 'assets/audio/sfx/bad.mp3', 'not sound');
    const { status, json } = audio('sync', folder);
    expect(status).toBe(0);
    expect(json.clips.at(-1)).toMatchObject({
      id: 'new',
      kind: 'sfx',
      duration_seconds: 0.1,
      sample_rate: 8000,
      channels: 2,
    });
    expect(json.clips.slice(0, 2).map((clip) => clip.duration_seconds)).toEqual([3, 2]);
    expect(json.problems).toMatchObject([{ path: 'res://assets/audio/sfx/bad.mp3', code: 'unreadable' }]);
    expect(readJson(folder, DRAFT).audio_clips.new.name).toBe('new');
    expect(hashes(folder)[MASTER]).toBe(master);
  });

  test('sync gives Godot’s length, and warns of what it lets through', () => {
    const folder = copyFixture('lighthouse');
    for (const name of ['no-header.mp3', 'streamed.wav', 'surround.ogg'])
      write(folder, `assets/audio/sfx/${name}`, encoded(name));
    write(folder, `assets/audio/sfx/${'épée'.normalize('NFD')}.wav`, wav());
    const { clips, problems, warnings } = audio('sync', folder).json;
    expect(clips.slice(-3)).toMatchObject([
      { id: 'no_header', duration_seconds: expect.closeTo(5.04, 2) },
      { id: 'surround' },
      { id: 'epee', path: 'res://assets/audio/sfx/épée.wav'.normalize('NFC'), missing: false },
    ]);
    expect(problems).toMatchObject([
      { code: 'godot_unsupported', message: expect.stringContaining('Export it again') },
    ]);
    expect(warnings).toMatchObject([{ code: 'extra_channels' }, { code: 'decomposed_name' }]);
  });

  test('resolve takes a weapon to be in the player’s hand, and an enemy to be in the dungeon', () => {
    const music = (clip) => ({ audio: { music: { mode: 'custom', clip } } });
    const folder = projectWith({
      player_configs: { hero: { sounds: { player_attack_start: { mode: 'silent' } } } },
      weapons: { oar: {} },
      enemies: { crab: music('duel'), gull: {} },
      audio_defaults: { contexts: { dungeon: music('cave').audio, restaurant: music('waltz').audio } },
    });
    const resolve = (words) => audio('resolve', folder, ...words.split(' ')).json;
    expect(resolve('player_attack_start --weapon oar').from).toBe('player_configs.hero.sounds.player_attack_start');
    expect(['music --enemy crab', 'music --enemy gull', 'music'].map((words) => resolve(words).clip)).toEqual([
      'duel',
      'cave',
      'waltz',
    ]);
  });

  test('resolve says what plays and where that is set', () => {
    const folder = copyFixture('lighthouse');
    const resolve = (words) => audio('resolve', folder, ...words.split(' '));
    expect(resolve('enemy_attack_start --enemy king_crab --attack 1').json).toMatchObject({
      mode: 'silent',
      from: 'enemies.king_crab.attacks.1.sounds.enemy_attack_start',
      variants: [],
    });
    expect(resolve('enemy_hurt --enemy king_crab --level 2').json.variants).toEqual([{ clip: 'clack_2', weight: 1 }]);
    expect(resolve('ui_confirm').json).toMatchObject({ mode: 'none', from: null });
    expect(resolve('ambience --room beach').json).toMatchObject({ from: 'biomes.shore.audio.ambience', clip: 'waves' });
    expect(resolve('music --dimension open_sea').json).toMatchObject({ mode: 'silent', clip: null });
    const refusals = ['music --enemy nobody', 'enemy_hurt --enemy gull --attack 1', 'enemy_hurt --level 2'].map(
      resolve,
    );
    expect(refusals.map(({ status, json }) => `${status} ${json.error.code}`)).toEqual([
      '1 not_found',
      '1 not_found',
      '2 usage',
    ]);
  });

  test('coverage reports as JSON and as Markdown', () => {
    const folder = copyFixture('lighthouse');
    rmSync(join(folder, 'assets/audio/sfx/bell.wav'));
    const { events, missing_files } = audio('coverage', folder).json;
    expect(events.map(({ status }) => status)).toEqual(['custom', 'none', 'none', 'silent', 'none', 'none']);
    expect(missing_files).toEqual([{ clip: 'bell', path: 'res://assets/audio/sfx/bell.wav' }]);
    expect(hatchery('audio', 'coverage', folder).stdout).toContain(
      '| `enemy_hurt` | Not set | King crab › level 2 (Custom) |',
    );
    write(folder, 'data/audio_contract.json', '{');
    expect(audio('coverage', folder).status).toBe(2);
  });

  test('import copies by content, once, and keeps what was typed since', () => {
    const [folder, bank] = [copyFixture('lighthouse'), tempFolder()];
    for (const [level, name] of ['a/Hit.wav', 'b/Hit.wav', 'bell.wav', 'z.wav'].entries())
      write(bank, name, wav({ level }));
    write(bank, 'twin.wav', wav({ level: 0 }));
    write(bank, 'other name.ogg', OGG);
    const rows = [
      'Source;Kind;id;name;tags',
      'a/Hit.wav;sfx;;;',
      'b\\Hit.wav;SFX;hit;Coup d’épée;"metal, sharp"',
      `${join(bank, 'bell.wav')};sfx;bell;;`,
      'z.wav;ambience;_z__;;',
      'twin.wav;sfx;;;',
      'other name.ogg;music;;;',
    ];
    const csv = write(bank, 'picks.csv', Buffer.from(`\ufeff${rows.join('\r\n')}`, 'utf16le'));
    const { json } = audio('import', folder, csv);
    expect(json).toMatchObject({ added: 4, skipped: 2 });
    expect(json.files.map(({ id }) => id)).toEqual(['hit_2', 'hit', 'bell_2', '_z__', 'hit_2', 'harbour_waltz']);
    expect(json.files.flatMap(({ wanted_id }) => wanted_id ?? [])).toEqual(['bell']);
    expect(readJson(folder, DRAFT).audio_clips).toMatchObject({
      hit: { name: 'Coup d’épée', tags: ['metal', 'sharp'] },
      hit_2: { name: 'Hit' },
      bell: { path: 'res://assets/audio/sfx/bell.wav' },
    });
    expect(readFileSync(join(folder, 'assets/audio/sfx/hit.wav'))).toEqual(wav({ level: 1 }));
    hatchery('set', folder, 'audio_clips.hit.name', '"Mine"');
    const before = hashes(folder);
    expect(hatchery('audio', 'import', folder, csv).stdout).toMatch(/did not get the id "bell".\n0 files added/);
    expect(hashes(folder)).toEqual(before);
  });

  test('import names every bad row, and copies nothing', () => {
    const [folder, bank] = [copyFixture('lighthouse'), tempFolder()];
    write(bank, 'good.wav', wav());
    write(bank, 'wide.wav', wav({ tag: 0xfffe }));
    const csv = write(
      bank,
      'picks.csv',
      'source,kind,id\ngood.wav,sfx,\nlost.wav,sfx,\ngood.wav,voice,\nwide.wav,sfx,\ngood.wav,sfx,../up\n',
    );
    const before = hashes(folder);
    const { status, json } = audio('import', folder, csv);
    expect(status).toBe(1);
    expect(json.error.message).toMatch(/line 3.*lost.wav.*\n.*line 4.*voice.*\n.*line 5.*extensible.*\n.*line 6.*id/);
    expect(hashes(folder)).toEqual(before);
  });
});

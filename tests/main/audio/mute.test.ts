import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { encoded, wav } from '../../shared/audio/files';
import { hatchery, projectWith, write } from '../../support/project';

const custom = (...variants) => ({ mode: 'custom', variants: variants.map((clip) => (clip.clip ? clip : { clip })) });
const DECOMPOSED = 'épée'.normalize('NFD');

function game() {
  const files = {
    good: wav(),
    empty: '',
    piped: encoded('streamed.wav'),
    cut: wav().subarray(0, 844),
    gone: wav(),
    spare: '',
    shelved: '',
    'raw/hidden': wav(),
    [DECOMPOSED]: wav(),
  };
  const id = (name) => (name === DECOMPOSED ? 'epee' : name.replace('raw/', ''));
  const events = {
    fine: custom('good', { clip: 'cut', weight: 0 }, 'epee'),
    enemy_hurt: custom('empty'),
    patchy: custom('good', 'piped'),
    lost: custom('gone', 'hidden'),
    weightless: custom({ clip: 'good', weight: 0 }),
    unlikely: { ...custom('good'), probability: 0 },
    hushed: { ...custom({ clip: 'shelved', weight: 0 }), mode: 'silent' },
  };
  const folder = projectWith({
    audio_clips: Object.fromEntries(
      Object.keys(files).map((name) => [id(name), { path: `res://assets/audio/sfx/${name}.wav` }]),
    ),
    audio_defaults: { events, contexts: { home: { music: { mode: 'custom', clip: 'good', gain_db: -80 } } } },
    enemies: { gull: { sounds: { enemy_hurt: custom('piped') } } },
  });
  for (const [name, bytes] of Object.entries(files)) write(folder, `assets/audio/sfx/${name}.wav`, bytes);
  write(folder, 'assets/audio/sfx/raw/.gdignore', '');
  rmSync(join(folder, 'assets/audio/sfx/gone.wav'));
  write(folder, 'data/audio_contract.json', {
    events: Object.fromEntries(Object.keys(events).map((event) => [event, {}])),
  });
  return folder;
}

test('whatever will be mute in the game is a warning, in check and in publish', () => {
  const folder = game();
  const { status, json } = hatchery('check', folder, '--json');
  expect(status).toBe(0);
  expect(json.findings.map(({ level, code, at }) => `${level} ${code} ${at}`).sort()).toEqual(
    [
      'missing_audio_file audio_clips.gone.path',
      'missing_audio_file audio_clips.hidden.path',
      'mute_sound audio_defaults.contexts.home.music',
      'mute_sound audio_defaults.events.unlikely',
      'mute_sound audio_defaults.events.weightless',
      'suspect_audio_file audio_clips.cut.path',
      'suspect_audio_file audio_clips.epee.path',
      'suspect_audio_file audio_clips.epee.path',
      'unusable_audio_file audio_clips.empty.path',
      'unusable_audio_file audio_clips.piped.path',
    ].map((line) => `warning ${line}`),
  );
  hatchery('set', folder, 'enemies.gull.name', '"Gull"');
  expect(hatchery('publish', folder)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('empty.wav: It is empty'),
  });
});

test('coverage gives the true cause, and counts no mute event as having a sound', () => {
  const folder = game();
  const { events, unusable_files } = hatchery('audio', 'coverage', folder, '--json').json;
  const gist = ({ mute, causes }) => [mute, ...causes.map(({ code }) => code)];
  expect(Object.fromEntries(events.map((row) => [row.event, gist(row)]))).toEqual({
    fine: [false],
    enemy_hurt: [true, 'unreadable'],
    patchy: [false, 'godot_unsupported'],
    lost: [true, 'missing', 'missing'],
    weightless: [true, 'zero_weight'],
    unlikely: [true, 'zero_probability'],
    hushed: [false],
  });
  expect(events[1].overrides.map(gist)).toEqual([[true, 'godot_unsupported']]);
  expect(unusable_files.map(({ clip }) => clip)).toEqual(['empty', 'piped', 'shelved']);
  expect(hatchery('audio', 'coverage', folder).stdout).toContain(
    'With a sound: 2. Silent on purpose: 1. Not set: 0. Mute by mistake: 6. With a faulty file: 2.',
  );
});

test('coverage agrees with check on a cut file, a silent file and music that cannot be heard', () => {
  const clip = (name) => [name, { path: `res://assets/audio/sfx/${name}.wav`, kind: 'sfx' }];
  const folder = projectWith({
    audio_clips: Object.fromEntries(['good', 'cut', 'hush'].map(clip)),
    audio_defaults: { events: { door: custom('cut'), step: custom('hush') } },
    rooms: { hall: { audio: { music: { mode: 'custom', clip: 'good', gain_db: -80 } } } },
  });
  write(folder, 'data/audio_contract.json', JSON.stringify({ events: { door: {}, step: {} } }));
  const files = { good: wav(), cut: wav().subarray(0, 844), hush: wav({ level: 0 }) };
  for (const [name, bytes] of Object.entries(files)) write(folder, `assets/audio/sfx/${name}.wav`, bytes);
  const { events, channels } = hatchery('audio', 'coverage', folder, '--json').json;
  const codes = ({ mute, causes, warnings = [] }) => [mute, ...[...causes, ...warnings].map(({ code }) => code)];
  expect([...events, ...channels].map(codes)).toEqual([
    [false, 'cut_short'],
    [true, 'silent'],
    [true, 'zero_gain'],
  ]);
  expect(hatchery('check', folder).stdout).toMatch(
    /(?=.*cut\.wav: It holds less)(?=.*hush\.wav: It holds only)(?=.*-80 dB)/s,
  );
});

import { beforeAll, expect } from 'vitest';
import { installAddon } from '../../src-main/godot/install';
import { Director } from '../../src-shared/audio/director/director';
import { Fighter } from '../../src-shared/audio/director/fighter';
import { chance } from '../shared/play/chance';
import { godot, godotTest, runGodot } from '../support/godot';
import { copyFixture, MASTER, readJson, write } from '../support/project';
import { SEED } from '../support/runs';
import { probe } from './probe';

const CONTRACT = 'data/audio_contract.json';
const AMPLITUDE = 0.5;

/** A tenth of a second of a whole number of waves, so that only a loop is still heard later. */
function tone() {
  const samples = Int16Array.from({ length: 4410 }, (_, at) => 32767 * AMPLITUDE * Math.sin((2 * Math.PI * at) / 441));
  const header = Buffer.from(
    '524946460000000057415645666d7420100000000100010044ac000088580100020010006461746100000000',
    'hex',
  );
  header.writeUInt32LE(36 + samples.byteLength, 4);
  header.writeUInt32LE(samples.byteLength, 40);
  return Buffer.concat([header, Buffer.from(samples.buffer)]);
}

const folder = copyFixture('bob');
const [data, contract] = [readJson(folder, MASTER), readJson(folder, CONTRACT)];
const custom = (clip, more) => ({ mode: 'custom', clip, ...more });
const sound = (variants, more) => ({ mode: 'custom', variants, ...more });
data.audio_clips.tone = { path: 'res://assets/audio/sfx/tone.wav' };
data.audio_clips.lost = { path: 'res://assets/audio/sfx/lost.wav' };
contract.events.hum = { bus: 'ui', loop: true, max_instances: 1 };
Object.assign(data.audio_defaults.events, {
  hum: sound([{ clip: 'tone', gain_db: -6 }]),
  unlisted: sound([{ clip: 'pop', weight: 3, pitch_max: 0.8 }, { clip: 'lost' }, { clip: 'tick', weight: 0 }], {
    probability: 0.6,
    cooldown_seconds: 0.2,
  }),
});
data.audio_defaults.contexts.intro = {};
data.audio_defaults.contexts.restaurant = {};
data.dimensions.cold_store.audio = { music: custom('bistro_waltz', { fade_seconds: 10 }), ambience: custom('lost') };
data.enemies.radish.levels[0].sounds = { enemy_hurt: { mode: 'silent' } };
data.story_scenes.humming = {
  audio: { music: custom('tone', { gain_db: -12, fade_seconds: 0.05 }) },
  steps: [
    { type: 'line', text: 'Hum.' },
    { type: 'audio', channel: 'ambience', mode: 'inherit' },
  ],
};
const STEPS = [
  { mode: 'inherit' },
  { mode: 'silent' },
  custom('bob_gallop'),
  custom('down_the_cellar', { gain_db: -2 }),
];
data.story_scenes.cues = { steps: STEPS.map((each) => ({ type: 'audio', channel: 'music', ...each })) };

function randomCalls(seed) {
  const { pick, maybe, upTo, below, random } = chance(seed);
  const one = (collection) => pick(...Object.keys(data[collection]));
  const event = () => {
    const source = {
      enemy: one('enemies'),
      level: pick(1, 2),
      attack: below(2),
      weapon: one('weapons'),
      player: 'chef',
    };
    return [
      'play_event',
      pick(pick(...Object.keys(contract.events)), 'hum', 'unlisted', 'enemy_hurt'),
      pick('a', 'b'),
      source,
    ];
  };
  const place = () => ({
    context: maybe(0.1, () => pick('home', 'intro')),
    room: maybe(0.7, () => one('rooms')),
    dimension: one('dimensions'),
    enemies: upTo(2, () => one('enemies')),
    customers: upTo(2, () => one('customer_profiles')),
  });
  const makers = [
    () => [event()],
    () =>
      Array(7)
        .fill([event(), ['wait', 0.0625]])
        .flat(),
    () => [['wait', pick(0.125, 0.25, 1 + Math.round(random() * 64) / 8)]],
    () => [['set_place', place()]],
    () => [['begin_scene_audio', pick('humming', one('story_scenes'))]],
    () => [['set_scene_channel', pick('music', 'ambience'), ['story_scenes', 'cues', 'steps', below(STEPS.length)]]],
    () => [['end_scene_audio'], ['wait', pick(0.125, 0.5)]],
    () => [['release', pick('a', 'b')]],
    () => [
      pick(
        ['appear'],
        ['begin_attack', below(2)],
        ['strike', below(2)],
        ['end_attack'],
        ['take', pick('wounds', 'immune', 'dodged', 'shielded', 'kills')],
      ),
    ],
  ];
  return Array.from({ length: 50 }, () => pick(...makers)()).flat();
}

function studioRecording({ seed, calls }, durations) {
  let now = 0;
  const output = { start() {}, setGain() {}, stop() {} };
  const durationOf = (clip) => durations[clip];
  const director = new Director({
    data: () => data,
    contract: () => contract,
    durationOf,
    now: () => now,
    seed,
    output,
  });
  const fighter = new Fighter(director, contract, 'enemy', 'foe', { enemy: 'bob_the_horse', level: 2 });
  const methods = {
    wait(seconds) {
      now += seconds;
      director.update();
    },
    play_event: (...args) => director.play(...args),
    set_place: (place) => director.setPlace(place),
    begin_scene_audio: (scene) => director.beginScene(scene),
    set_scene_channel: (channel, path) => director.setSceneChannel(channel, path),
    end_scene_audio: () => director.endScene(),
    release: (emitter) => director.release(emitter),
    begin_attack: (line) => fighter.beginAttack(line),
    end_attack: () => fighter.endAttack('end'),
  };
  for (const [name, ...args] of calls) (methods[name] ?? fighter[name].bind(fighter))(...args);
  return director.log.map(({ time, asked, outcome, from, voice }) => {
    const { gainDb, fadeSeconds, pitch, offset, ...rest } = voice ?? {};
    const close = { pitch: expect.closeTo(pitch ?? 0, 9), offset: expect.closeTo(offset ?? 0, 9) };
    const cue = voice ? { ...rest, ...close, gain_db: gainDb, fade_seconds: fadeSeconds } : {};
    return { time, asked, outcome, from: from?.join('.') ?? '', voice: cue };
  });
}

const scripts = Array.from({ length: 24 }, (_, rank) => ({
  seed: (rank - 9) * 99_991 + SEED,
  calls: randomCalls(SEED * 100 + rank),
}));
let found = {};

beforeAll(async () => {
  if (!godot) return;
  write(folder, MASTER, data);
  write(folder, CONTRACT, contract);
  write(folder, 'assets/audio/sfx/tone.wav', tone());
  await installAddon(folder);
  runGodot(['--path', folder, '--import']);
  found = probe(folder, 'sound', { scripts, seed: SEED });
}, 100_000);

godotTest('the recorder agrees with the studio’s on the same scripts', () => {
  for (const [rank, script] of scripts.entries())
    expect(found.recordings[rank], `script ${rank}`).toEqual(studioRecording(script, found.durations));
  const entries = found.recordings.flat();
  expect(new Set(entries.map(({ outcome }) => outcome)).size).toBe(7);
  expect(entries.filter(({ voice }) => voice.offset > 0).length).toBeGreaterThan(3);
  expect(found.stderr).toContain('the clip "lost" has no imported file');
});

godotTest(
  'a sound is heard at its gain times the player’s volume, and a loop dies with its emitter, place or scene',
  () => {
    const at = (gainDb, volume = 1) => expect.closeTo(AMPLITUDE * volume * 10 ** (gainDb / 20), 2);
    expect(found.peaks).toEqual({
      loop: at(-6),
      half: at(-6, 0.5),
      other_emitter: at(-6, 0.5),
      emitter_gone: 0,
      place_left: 0,
      scene_left: 0,
      scene_music: at(-12),
      scene_over: 0,
      restored: 'tone',
    });
  },
);

godotTest('volumes last to the next launch, and muting the master leaves the others', () => {
  const full = [1, false];
  expect(probe(folder, 'sound', { volumes: true }).volumes).toEqual({
    Master: [1, true],
    Music: full,
    Ambience: full,
    SFX: full,
    UI: [0.5, false],
  });
});

godotTest('forty draws of the game are the same with and without sound', () => {
  const [quiet, noisy] = found.draws;
  expect(noisy).toEqual(quiet);
  expect(new Set(quiet.map(([number]) => number)).size).toBe(40);
  expect(new Set(quiet.map(([, room]) => room)).size).toBe(2);
});

import { Director } from '../../../src-shared/audio/director/director';
import { SEED } from '../../support/runs';

export const SILENT = { mode: 'silent' };
export const plays = (...clips) => ({ mode: 'custom', variants: clips.map((clip) => ({ clip })) });
export const piece = (clip, fade_seconds) => ({ mode: 'custom', clip, fade_seconds });
const line = { type: 'line', text: 'Hm.' };
const step = (setting) => ({ type: 'audio', channel: 'music', ...setting });

export const GAME = {
  audio_defaults: {
    events: {
      enemy_attack_start: plays('default'),
      enemy_hurt: plays('default'),
      player_attack_start: plays('default'),
      player_hurt: plays('default'),
      dungeon_room_cleared: plays('default'),
      stove: plays('sizzle'),
    },
    contexts: {
      home: { music: piece('title') },
      restaurant: { music: piece('waltz', 10), ambience: piece('murmur') },
      dungeon: { music: piece('depths') },
    },
  },
  dimensions: { one: { order: 1, biome: 'cave' }, two: { order: 2, audio: { music: piece('tango') } } },
  biomes: { cave: { audio: { ambience: piece('drips') }, sounds: { dungeon_room_cleared: plays('echo') } } },
  rooms: {
    hall: { dimension: 'one' },
    variant: { replaces: { dimension: 'one' } },
    crypt: { dimension: 'one', audio: { music: piece('organ') }, sounds: { dungeon_room_cleared: SILENT } },
  },
  enemies: {
    rat: {},
    crab: { audio: { music: piece('shanty') } },
    bob: {
      audio: { music: piece('gallop'), ambience: piece('never') },
      sounds: { enemy_attack_start: plays('neigh', 'snort'), enemy_hurt: { mode: 'inherit' } },
      levels: [{ level: 2, audio: { music: piece('never') }, sounds: { enemy_attack_start: plays('roar') } }],
      attacks: [
        { pattern: 'kick', sounds: { enemy_attack_start: plays('hooves'), enemy_hurt: plays('never') } },
        { pattern: 'kick', sounds: { enemy_attack_start: SILENT } },
        { pattern: 'kick' },
      ],
    },
  },
  attack_patterns: { kick: { sounds: { enemy_attack_start: plays('never') } } },
  weapons: { ladle: {}, egg: { sounds: { player_attack_start: plays('pop'), player_hurt: plays('never') } } },
  player_configs: { chef: { sounds: { player_attack_start: plays('hup'), player_hurt: plays('ouch') } } },
  customer_profiles: { bob: { audio: { music: piece('banjo') } } },
  story_scenes: {
    chat: { steps: [line] },
    duel: { audio: { music: piece('gallop', 0.5) }, steps: [line] },
    hush: { audio: { music: SILENT }, steps: [line] },
    fork: {
      audio: { music: piece('theme') },
      steps: [
        line,
        { type: 'choice', options: [{ goto: 'sad' }, {}] },
        step(piece('happy')),
        line,
        { type: 'end' },
        { type: 'label', name: 'sad' },
        step(SILENT),
        line,
        step({ mode: 'inherit' }),
        line,
      ],
    },
  },
};

const DEEDS =
  'spawn attack_start attack_strike attack_end attack_interrupt attack_refused hurt death shield_block immune_hit';
export const CONTRACT = {
  events: {
    ...Object.fromEntries(
      ['enemy', 'player'].flatMap((side) => DEEDS.split(' ').map((deed) => [`${side}_${deed}`, {}])),
    ),
    dungeon_room_cleared: {},
    stove: { loop: true },
    ui_confirm: { bus: 'UI', cooldown_seconds: 0.5, max_instances: 2 },
  },
};

/** A director’s output with a clock to set by hand. Every clip lasts 60 s, but `gone`. */
export function bench(data = GAME, seed = SEED) {
  const clock = { time: 0 };
  const [started, stopped, gains] = [[], [], []];
  const directorContext = {
    data: () => data,
    contract: () => CONTRACT,
    durationOf: (clip) => (clip === 'gone' ? undefined : 60),
    now: () => clock.time,
    seed,
    output: {
      start: (voice) => started.push(voice),
      stop: ({ clip }, fade) => stopped.push([clip, fade]),
      setGain: ({ clip }, gain) => gains.push([clip, gain]),
    },
  };
  const music = () => started.filter(({ bus }) => bus === 'Music').map(({ clip }) => clip);
  return { directorContext, director: new Director(directorContext), clock, started, stopped, gains, music };
}

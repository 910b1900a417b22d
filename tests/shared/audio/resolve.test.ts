import { expect, test } from 'vitest';
import { coverageMarkdown, coverageOf } from '../../../src-shared/audio/coverage';
import { drawVariant, randomSource, sharesOf } from '../../../src-shared/audio/director/draw';
import { channelChainAt, soundChainAt } from '../../../src-shared/audio/owners';
import { channelPaths, eventPaths, resolveChannel, resolveSound } from '../../../src-shared/audio/resolve';
import { filterRows, rowsOf } from '../../../src-shared/audio/rows';
import { validate } from '../../../src-shared/checks/validate';
import { EMPTY_CONTEXT } from '../../../src-shared/data/project-context';
import { translators } from '../../../src-shared/messages/language';
import { SEED } from '../../support/runs';
import { CONTRACT, GAME, plays } from './game';

const said = ({ mode, winner }) =>
  mode === 'custom' ? (winner.setting.clip ?? winner.setting.variants.map(({ clip }) => clip).join()) : mode;

test.each([
  ['the attack line comes first', 'enemy_attack_start', { enemy: 'bob', level: 2, attack: 0 }, 'hooves'],
  ['silence stops the search', 'enemy_attack_start', { enemy: 'bob', attack: 1 }, 'silent'],
  ['then the level', 'enemy_attack_start', { enemy: 'bob', level: 2, attack: 2 }, 'roar'],
  ['only that very level', 'enemy_attack_start', { enemy: 'bob', level: 3 }, 'neigh,snort'],
  ['never the pattern, and variants never merge', 'enemy_attack_start', { enemy: 'bob', attack: 2 }, 'neigh,snort'],
  ['then the defaults', 'enemy_attack_start', { enemy: 'rat' }, 'default'],
  ['a state owes nothing to the line', 'enemy_hurt', { enemy: 'bob', attack: 0 }, 'default'],
  ['the weapon comes first', 'player_attack_start', { weapon: 'egg', player: 'chef' }, 'pop'],
  ['then the player', 'player_attack_start', { weapon: 'ladle', player: 'chef' }, 'hup'],
  ['a wound owes nothing to the weapon', 'player_hurt', { weapon: 'egg', player: 'chef' }, 'ouch'],
  ['the room comes first', 'dungeon_room_cleared', { room: 'crypt' }, 'silent'],
  ['then its dimension’s biome', 'dungeon_room_cleared', { room: 'hall' }, 'echo'],
  ['for a variant too', 'dungeon_room_cleared', { room: 'variant' }, 'echo'],
  ['nothing set is none', 'ui_confirm', { enemy: 'bob' }, 'none'],
  ['any id is an id', 'constructor', { enemy: '__proto__' }, 'none'],
])('%s', (_, event, source, expected) => {
  expect(said(resolveSound(GAME, eventPaths(GAME, event, source)))).toBe(expected);
});

test.each([
  ['music', { room: 'crypt', enemies: ['crab'] }, 'duel', 'gallop'],
  ['music', { room: 'crypt', enemies: ['rat', 'crab', 'bob'] }, 'chat', 'shanty'],
  ['music', { room: 'crypt', customers: ['bob'] }, undefined, 'organ'],
  ['music', { room: 'hall', dimension: 'two' }, undefined, 'depths'],
  ['ambience', { room: 'hall', enemies: ['bob'] }, 'duel', 'drips'],
  ['music', { dimension: 'two', customers: ['bob'] }, 'hush', 'silent'],
  ['music', { dimension: 'two', customers: ['bob'] }, undefined, 'banjo'],
  ['music', { dimension: 'two', enemies: ['bob'] }, undefined, 'tango'],
  ['ambience', { dimension: 'one' }, undefined, 'murmur'],
  ['music', { context: 'home' }, undefined, 'title'],
  ['music', { context: 'intro' }, undefined, 'none'],
])('%s at %j under the scene %s is %s', (channel, place, scene, expected) => {
  expect(said(resolveChannel(GAME, channelPaths(GAME, channel, place, scene)))).toBe(expected);
});

test('a form offers only what the game reads there', () => {
  const sound = (...path) => soundChainAt(GAME, path)?.map((layer) => layer[0]);
  expect(sound('weapons', 'egg', 'sounds', 'player_attack_start')).toEqual([
    'weapons',
    'player_configs',
    'audio_defaults',
  ]);
  expect(sound('weapons', 'egg', 'sounds', 'player_hurt')).toBeUndefined();
  expect(sound('enemies', 'bob', 'attacks', 0, 'sounds', 'enemy_hurt')).toBeUndefined();
  expect(channelChainAt(GAME, ['enemies', 'bob', 'audio', 'ambience'], 'ambience')).toBeUndefined();
  expect(channelChainAt(GAME, ['enemies', 'bob', 'levels', 0, 'audio', 'music'], 'music')).toBeUndefined();
});

test('an empty custom list, a path outside the project and misplaced audio block publishing', () => {
  const data = {
    ...GAME,
    audio_clips: { far: { path: 'C:/bank/far.wav' } },
    weapons: { egg: { sounds: { a: plays() } } },
  };
  const errors = validate(data, EMPTY_CONTEXT).filter(({ level }) => level === 'error');
  expect(errors.map(({ code, path }) => `${code} ${path[0]}`)).toEqual(
    expect.arrayContaining([
      'empty_custom_sound weapons',
      'path_outside_project audio_clips',
      'misplaced_audio attack_patterns',
      'misplaced_audio enemies',
    ]),
  );
});

const at = (name) => `res://assets/audio/${name}.wav`;
const data = {
  ...GAME,
  audio_clips: {
    pop: { path: at('sfx/pop'), tags: ['egg'] },
    ouch: { path: at('sfx/ouch') },
    spare: { name: '<b>Été|[x](y)', path: at('music/spare') },
  },
};
const projectContext = { ...EMPTY_CONTEXT, contract: CONTRACT, soundFiles: [at('sfx/pop'), at('music/spare')] };

test('coverage counts only the overrides that can play, and keeps names as text', () => {
  const coverage = coverageOf(data, projectContext, () => undefined);
  const { events, unusedClips, missingFiles } = coverage;
  expect(events.find(({ event }) => event === 'player_hurt')).toMatchObject({
    event: 'player_hurt',
    status: 'custom',
    overrides: [{ path: ['player_configs', 'chef', 'sounds', 'player_hurt'], mode: 'custom' }],
  });
  expect([unusedClips, missingFiles]).toEqual([['spare'], ['ouch']]);
  expect(coverageMarkdown(data, coverage, undefined, translators.en)).toContain('- \\<b\\>Été\\|\\[x\\](y)');
});

test.each([
  [{ kind: 'music' }, ['spare']],
  [{ tag: 'egg' }, ['pop']],
  [{ text: 'ETE' }, ['spare']],
  [{ state: 'unused' }, ['spare']],
  [{ state: 'missing' }, ['ouch']],
  [{ state: 'problem' }, [at('sfx/bad')]],
  [{ state: 'duplicate' }, ['spare', 'pop']],
  [{ state: 'unheard' }, ['spare', 'pop']],
])('the catalogue filters by %j', (filter, keys) => {
  const files = [
    ...projectContext.soundFiles.map((path) => ({ path, hash: 'h' })),
    { path: at('sfx/bad'), problem: {} },
  ];
  const rows = rowsOf(data, projectContext, files, 'en');
  expect(filterRows(rows, filter, new Set()).map(({ key }) => key)).toEqual(keys);
  expect(filterRows(rows, { state: 'unheard' }, new Set('h'))).toEqual([]);
});

test.each([
  [
    'two clips alternate',
    [
      ['a', 3],
      ['b', 1],
    ],
  ],
  [
    'a heavy clip waits its turn',
    [
      ['a', 6],
      ['b', 1],
      ['c', 2],
      ['d', 0],
    ],
  ],
  [
    'two variants of one clip count as one',
    [
      ['a', 1],
      ['a', 3],
      ['b', 1],
      ['c', 1],
    ],
  ],
  [
    'a lone clip repeats',
    [
      ['a', 1],
      ['a', 3],
      ['b', 0],
    ],
  ],
])('shares are what is heard when repeats are avoided: %s', (_name, pairs) => {
  const variants = pairs.map(([clip, weight]) => ({ clip, weight }));
  const [heard, random] = [variants.map(() => 0), randomSource(SEED)];
  for (let [draw, last] = [0, undefined]; draw < 40_000; draw++) {
    last = drawVariant(variants, last?.clip, random);
    heard[variants.indexOf(last)] += 1 / 40_000;
  }
  for (const [index, share] of sharesOf({ variants, avoid_repeat: true }).entries())
    expect(Math.abs(share - heard[index])).toBeLessThan(0.01);
});

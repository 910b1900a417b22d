import { beforeAll, expect } from 'vitest';
import { godot, godotTest } from '../support/godot';
import { ROOT, read, write } from '../support/project';
import { gameWith, probe } from './probe';

const line = (text, more) => ({ type: 'line', text, ...more });
const STYLED = '[b]Bold [i]both[/b] italic[/i] [color=#7fd4ff]{fact.name}[/color] {hero}';
const options = [
  { text: '[b]Yes[/b], [color=orange]do[/color]', speaker: 'ada', markup: true, steps: [line('Good.')] },
  { text: '[b]No' },
];
const GAME = {
  schema_version: 94,
  world: { open: true },
  facts: { name: { type: 'string', default: '[img]x[/img]' } },
  characters: { ada: { name: { en: 'Ada', zh_CN: 'Simplified', zh_TW: 'Traditional' } } },
  story_scenes: {
    styled: {
      started_by_game: {},
      steps: [line(STYLED, { markup: true, speaker_name: '[b]{fact.name}' }), { type: 'choice', options }],
    },
    plain: { started_by_game: {}, steps: [line('One.'), line('Two.')] },
  },
};
const unknown = [
  ...[
    'talk',
    'enter',
    'use',
    'fight',
    'start_scene',
    'play_scene',
    'speak',
    'report_kill',
    'move_to',
    'act',
    'layout',
    'play_event',
  ].map((call) => [call, 'smiht']),
  ['act', 'hire smiht'],
  ['act', 'game fact.smiht 1'],
  ['set_value', 'fact.smiht', 1],
  ['record', 'items', 'smiht'],
  ['name_of', 'quests', 'smiht'],
  ['value', 'fact.smiht'],
];

let found = {};
beforeAll(async () => {
  if (!godot) return;
  const folder = await gameWith(GAME);
  write(folder, 'hatchery.json', { languages: ['en', 'zh_CN', 'zh_TW'] });
  write(folder, 'data/audio_contract.json', { events: { bell: {} } });
  const picture = process.env.HATCHERY_BOX_PICTURE;
  found = probe(folder, 'box', { unknown, picture }, { window: picture !== undefined, flags: ['--verbose'] });
}, 100_000);

godotTest('styles come from ranges, and no value or name becomes BBCode', () => {
  expect(found.styled).toEqual([
    ['Bold both italic [img]x[/img] [color=red]Sam', false],
    ['Ada: Yes, do', false],
  ]);
  expect(found.plain).toEqual(['[b][img]x[/img]', 'Ada: Yes, do', '[b]No']);
});

godotTest('with the game’s time stopped, a line is typed and an option can be chosen', () => {
  expect(found).toMatchObject({ typing: [true, false], chosen: ['Good.'] });
});

godotTest('a click on the game’s own button reaches it, and one on its backdrop goes on', () => {
  expect(found).toMatchObject({ menu_presses: 1, after_menu: ['One.'], after_backdrop: ['Two.'] });
});

godotTest('the release of the key that closed a dialogue does not reach the game, and the next one does', () => {
  expect(found.releases).toEqual([0, false, 1, true]);
  expect(found.after_tap).toEqual([]);
});

godotTest('a locale takes the language that Godot ranks closest', () => {
  expect(found.locales).toEqual({
    ...{ zh_HK: 'Traditional', zh_Hant: 'Traditional', zh_TW: 'Traditional' },
    ...{ zh_CN: 'Simplified', zh_SG: 'Simplified', zh: 'Simplified', de: 'Ada' },
  });
});

godotTest('an unknown id in any call is a failure, which a call that only reads tells once', () => {
  expect(found.failures).toEqual(unknown.map(() => expect.stringContaining('smiht')));
});

godotTest('the buses are added without add_bus(), which silences a web export, and nothing leaks at exit', () => {
  expect(found.buses).toEqual(['Master', 'Music', 'Ambience', 'SFX', 'UI']);
  expect(read(ROOT, 'addons/hatchery/sound/mixer.gd')).not.toContain('AudioServer.add_bus(');
  expect(found.stderr).not.toMatch(/leaked|still in use/);
});

import { expect, test } from 'vitest';
import { changeEvents } from '../../../src-main/audio/contract';
import { Project } from '../../../src-main/project/project';
import { hatchery, projectWith, read, readJson, tempFolder, write } from '../../support/project';

const CONTRACT = 'data/audio_contract.json';

test('a new project has a starter contract, unless the folder had one', () => {
  const [fresh, adopted] = [tempFolder(), tempFolder()];
  write(adopted, CONTRACT, '{"events": {"mine": {}}}');
  for (const folder of [fresh, adopted]) hatchery('init', folder);
  expect(hatchery('check', fresh, '--json').json).toMatchObject({ findings: [], notices: [] });
  expect(hatchery('audio', 'coverage', fresh, '--json').json.events).toContainEqual(
    expect.objectContaining({ event: 'ui_confirm', status: 'none' }),
  );
  expect(read(adopted, CONTRACT)).toBe('{"events": {"mine": {}}}');
});

test('a change to an event keeps the rest of the file to the byte, and a bad one writes nothing', async () => {
  const folder = projectWith({});
  const text =
    '{\r\n\t"version": 1.0,\r\n\t"events": {\r\n\t\t"hit": {"bus": "SFX", "owner": "Ana", "loop": true}\r\n\t}\r\n}';
  write(folder, CONTRACT, text);
  const change = (...changes) => changeEvents(Project.open(folder), changes);
  await change({ action: 'change', event: 'hit', fields: { bus: 'UI', loop: null } });
  const changed = text.replace('SFX', 'UI').replace(', "loop": true', '');
  expect(read(folder, CONTRACT)).toBe(changed);
  for (const [event, fields, words] of [
    ['hit', {}, /"hit" already/],
    ['a.b', {}, /no dot/],
    ['far', { max_instances: -1 }, /max_instances/],
  ])
    await expect(change({ action: 'add', event, fields })).rejects.toThrow(words);
  expect(read(folder, CONTRACT)).toBe(changed);
  await change({ action: 'add', event: 'constructor', fields: { loop: true } });
  expect(await change({ action: 'remove', event: 'hit' })).toEqual({ hit: { bus: 'UI', owner: 'Ana' } });
  expect(readJson(folder, CONTRACT)).toEqual({ version: 1, events: { constructor: { loop: true } } });
  for (const broken of ['{"events": ', '{"events": ["hit"]}']) {
    write(folder, CONTRACT, broken);
    await expect(change({ action: 'add', event: 'door', fields: {} })).rejects.toThrow(/contract/);
    expect(read(folder, CONTRACT)).toBe(broken);
  }
});

test('the events that scripts play are compared with the contract, both ways', () => {
  const folder = projectWith({});
  const listed = ['ui_confirm', 'enemy_hurt', 'step_grass', 'in_a_table', 'only_in_a_comment', 'forgotten'];
  write(folder, CONTRACT, { events: Object.fromEntries(listed.map((event) => [event, {}])) });
  const compared = () => hatchery('audio', 'coverage', folder, '--json').json;
  expect(compared()).toMatchObject({ unlisted_events: [], unplayed_events: [] });
  const player = [
    'const JUMP: StringName = &"player_jump" # A constant',
    '## play_event("only_in_a_comment")',
    'var sounds = {"#": "in_a_table"}',
    'func play_event(event: String) -> void:',
    '\tSound.play_event("ui_confirm")',
    '\tSound.play_event(',
    "\t\t&'door_open', self)",
    '\tSound.play_event(JUMP)',
    '\tSound.play_event(side + "_hurt")',
    '\tSound.play_event("step_%s" % ground)',
    '\tSound.play_event("step_" + ground)',
    '\tSound.call_deferred("play_event", "door_open")',
  ];
  write(folder, 'scripts/player.gd', `\ufeff${player.join('\r\n')}`);
  write(folder, 'Shop.cs', '/* PlayEvent("no")\n*/ sound.Call("play_event", "coin"); // PlayEvent("nor")');
  write(
    folder,
    'hut.tscn',
    '[gd_scene]\nname = "forgotten"\nscript/source = "extends Node\nfunc f(): play_event(\\"creak\\")\n"',
  );
  for (const hidden of ['.godot/a.gd', 'old/a.gd']) write(folder, hidden, 'play_event("hidden")');
  write(folder, 'old/.gdignore', '');
  const { unlisted_events: unlisted, unplayed_events: unplayed } = compared();
  expect(Object.fromEntries(unlisted.map(({ event, places }) => [event, places]))).toEqual({
    coin: ['res://Shop.cs:2'],
    creak: ['res://hut.tscn:4'],
    door_open: ['res://scripts/player.gd:6', 'res://scripts/player.gd:12'],
    player_jump: ['res://scripts/player.gd:8'],
  });
  expect(unplayed).toEqual(['only_in_a_comment', 'forgotten']);
});

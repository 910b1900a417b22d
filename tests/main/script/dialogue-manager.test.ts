import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dialogueGame, MARTA } from '../../support/dialogue-game';
import { draftGame, hashes, hatchery, projectWith, readJson, tempFolder, write } from '../../support/project';

const openWorld = () => projectWith({ schema_version: 94, world: { open: true } });
const imported = (folder, ...paths) => hatchery('script', 'import', folder, ...paths, '--json');

test('a game’s files come in with their translations, play, and are only read', () => {
  const game = dialogueGame({ 'a.dtl': 'x', 'b.ink': 'x' });
  const before = hashes(game);
  const folder = openWorld();
  const { status, json } = imported(folder, game);
  expect(status).toBe(0);
  expect(json).toMatchObject({
    files: 2,
    added: 4,
    never_shown: [{ file: join(game, 'talk/marta.dialogue'), line: 12 }],
    unexpressed: [{ line: 14, message: expect.stringContaining('"key" in Bag.things') }],
    unread: [expect.stringContaining('Dialogic, which is not supported'), expect.stringContaining('b.ink')],
  });
  expect(hashes(game)).toEqual(before);
  expect(readJson(folder, 'hatchery.json').languages).toEqual(['en', 'de', 'fr']);
  const { facts, story_scenes } = draftGame(folder);
  expect(facts.State_gold).toMatchObject({ type: 'int', default: 5, set_by_game: true, bound_to: 'State.gold' });
  expect(facts.State_trust.set_by_game).toBeUndefined();
  const [line, menu] = story_scenes.marta_start.steps;
  expect(line).toMatchObject({ id: 'CLOSED', comment: 'She is tired.', tags: ['cross'] });
  expect(line.text.fr).toBe('[b]Fermé[/b], {fact.State_hero}.');
  expect(menu.options[0].steps[3].text).toEqual({ en: '{fact.State_gold} left.', de: 'Noch {fact.State_gold}.' });
  const actions = write(tempFolder(), 'a.json', ['start marta_start', 'choose 0', 'continue', 'answer false']);
  const { said } = hatchery('play', folder, '--draft', '--actions', actions, '--json').json;
  expect(said.map(({ text }) => text)).toEqual(['We are closed, Ann. Go.', 'Thanks.', 'Come in.', '2 left.']);
  expect(imported(folder, game).json).toMatchObject({ added: 0, changed: 0, created: [] });
});

test('a second import keeps line ids and scenes through a rewording and a move, and follows the autoload', () => {
  const game = dialogueGame();
  const folder = game;
  hatchery('adopt', game);
  imported(folder, game);
  expect(imported(folder, game).json).toMatchObject({ changed: 0, never_shown: [{ line: 12 }] });
  const [{ id }] = draftGame(folder).story_scenes.marta_friend.steps;
  write(game, 'talk/marta.dialogue', MARTA.replace('So you are.', 'So you are, dear.'));
  renameSync(join(game, 'talk/marta.dialogue'), join(game, 'marta.dialogue'));
  write(game, 'state.gd', 'var gold := 7\nvar trust = 0\nvar hero = "Ann"\nfunc gift():\n\ttrust += 9\n');
  expect(imported(folder, join(game, 'marta.dialogue')).json).toMatchObject({ files: 2, added: 0, never_shown: [] });
  const { facts, story_scenes } = draftGame(folder);
  expect(story_scenes.marta_friend.steps[0].id).toBe(id);
  expect(JSON.stringify(story_scenes.marta_friend)).toContain('dear');
  expect(facts).toMatchObject({ State_gold: { default: 7 }, State_trust: { bound_to: 'State.trust' } });
});

test('a second import keeps the scenes that were edited here, until told to replace them', () => {
  const text = '~ one\nAnn: First.\n=> two\n~ two\nAnn: Second.\n=> three\n~ three\nAnn: Third.\n=> END\n';
  const folder = openWorld();
  const file = write(tempFolder(), 'a.dialogue', text);
  const words = () => Object.values(draftGame(folder).story_scenes).map(({ steps }) => steps[0].text);
  imported(folder, file);
  hatchery('rename', folder, 'story_scenes:a_two', 'middle');
  for (const scene of ['middle', 'a_three']) hatchery('set', folder, `story_scenes.${scene}.steps.0.text`, '"Ours."');
  writeFileSync(file, text.replace('First.', 'First!').replace('Third.', 'Third!'));
  expect(imported(folder, file).json).toMatchObject({
    changed: 1,
    warnings: [],
    kept: [
      { line: 4, message: 'middle was edited in Hatchery.' },
      { line: 7, message: expect.stringContaining('both in Hatchery and in this file') },
    ],
  });
  expect(words()).toEqual(['First!', 'Ours.', 'Ours.']);
  expect(imported(folder, file, '--replace-edited').json).toMatchObject({ changed: 2, kept: [] });
  expect(words()).toEqual(['First!', 'Second.', 'Third!']);
});

test('a file with a mistake is left out with those that import it, and adopt names the rest', () => {
  const game = dialogueGame({
    'talk/common.dialogue': '~ thanks\n=> nowhere\n',
    'bob.dialogue': '~ start\nBob: Hi.\n',
    'cat.yarn': 'title: Cat\n---\nMiaow.\n===\n',
  });
  const { status, json } = imported(openWorld(), game);
  expect(status).toBe(1);
  expect(json).toMatchObject({ files: 2, added: 2 });
  expect(json.skipped.slice(0, 2)).toMatchObject([
    { line: 2, message: 'No cue is named “nowhere”.' },
    { line: 2, message: expect.stringContaining('res://talk/common.dialogue') },
  ]);
  const { stdout } = hatchery('adopt', game);
  expect(stdout).toContain(
    'Dialogue: 2 lines in 1 .dialogue file and 1 .yarn file. Import it with: hatchery script import',
  );
  expect(stdout).toContain('skipped talk/common.dialogue, line 2: No cue');
});

import { describe, expect, test } from 'vitest';
import { readGame } from '../../../src-shared/data/game';
import { OPEN_GAME } from '../../../src-shared/data/new-game';
import { autoloadVariables } from '../../../src-shared/dialogue-manager/autoloads';
import { importDialogue } from '../../../src-shared/dialogue-manager/import';
import { playThrough } from '../../../src-shared/play/playthrough';
import { playReport } from '../../../src-shared/play/report';
import { exportYarn } from '../../../src-shared/script/yarn-export';
import { importYarn } from '../../../src-shared/script/yarn-import';
import { compile } from '../../../src-shared/story/compile';

const STATE = 'var gold := 7\nvar met = false\nvar title = "Sir"\nvar luck: float = 2\n';
const godot = {
  version: undefined,
  autoloads: new Map([['State', autoloadVariables(STATE, new Set())]]),
  shortcuts: ['State'],
  translations: new Map(),
  countOf: () => 1,
  has: () => true,
  locate: (link) => link.replace('res://', ''),
};
const contextOf = (data) => ({ data, language: 'en', languages: [] });

function importFiles(files, data = OPEN_GAME) {
  const dialogues = Object.entries(files).map(([path, text]) => ({ name: path, path, text }));
  return importDialogue(contextOf(data), { godot: () => godot, dialogues, yarns: [] });
}

const imported = (body) => importFiles({ 'a.dialogue': `~ start\n${body}` });

function said(body, ...actions) {
  const report = playReport(playThrough(compile(readGame(imported(body).data)), ['start a_start', ...actions]), 'en');
  expect(report.refused).toBeNull();
  return report.said.map(({ text }) => text).join('|');
}

const PLAYS = [
  ['a cue runs on into the next', 'A\n~ next\nB', [], 'A|B'],
  ['a jump keeps the way back', '=>< b\nBack\n=> END\n~ b\nB\n=> c\n~ c\nC\n=> END\nNo', [], 'B|C|Back'],
  ['END! gives it up', '=>< b\nBack\n~ b\nB\n=> END!', [], 'B'],
  ['responses go on past a blank line', 'Q\n- a\n\tA\n\n- b\n\tB\nEnd', ['choose 1'], 'Q|B|End'],
  ['a menu may end a response', '- a\n\t- x\n\t- y\n- b\n\tB', ['choose 1'], 'B'],
  ['a response may loop', 'Q\n- a => start\n- b', ['choose 0', 'choose 1'], 'Q|Q'],
  ['a blank line parts two groups', '% A\n%2 B\n\n% C\n%\n\tD\n\tE', ['roll 1', 'roll 1'], 'B|D|E'],
  ['an indented cue is a label', '=> in\nif false\n\t~ in\n\tA\nB', [], 'A|B'],
  ['while', 'while gold < 9\n\tset gold += 1\n\t{{gold}}\nDone', [], '8|9|Done'],
  ['match', 'match gold:\n\twhen 1, 2\n\t\tA\n\twhen > 6:\n\t\tB\n\telse\n\t\tC', [], 'B'],
  ['match asks once', 'match rank()\n\twhen 1\n\t\tA\n\twhen 2\n\t\tB', ['answer 2'], 'B'],
  ['and binds like or', 'if true or met and met\n\tA\nelse\n\tB', [], 'B'],
  ['a text holds unless it is empty', 'if title and not met\n\tA', [], 'A'],
  ['whole numbers divide whole', '{{gold / 2}} {{gold / 2.0}} {{-gold / 2}} {{met}}', [], '3 3.5 -3 false'],
  ['picks and conditions in a text', '[[a|5% "{{title}}"]] [if met]b[else]c[/if]', ['answer 2'], '5% "Sir" c'],
  ['signs stay text', '-> #1 // <<x>> {y} [E] \\[b\\] a\\: b\\nc', [], '-> #1 // <<x>> {y} [E] [b] a: b\nc'],
  ['markers keep their spaces', 'A[wait=1] [color=#f00][i]b[/color][next]\n\tc', [], 'A b\nc'],
  ['a name that is only shown is the game’s', 'Hi {{player_name}}', [], 'Hi {player_name}'],
  ['our own words are the game’s', 'if has("x") and round(1) > 0\n\tA', ['answer true', 'answer 1'], 'A'],
  ['a jump by a value', 'set title = "b"\n=> {{title}}\nNo\n~ b\nB', [], 'B'],
];

test.each(PLAYS)('%s', (_, body, actions, expected) => expect(said(body, ...actions)).toBe(expected));

test('a second import, and an export with its import, change nothing', () => {
  const files = Object.fromEntries(PLAYS.map(([, body], rank) => [`talk/${rank}.dialogue`, `~ start\n${body}`]));
  const { data } = importFiles(files);
  expect(importFiles(files, data).data).toEqual(data);
  const { text } = exportYarn(contextOf(data));
  expect(importYarn(contextOf(data), [{ name: 'all.yarn', text }]).changed).toBe(0);
});

test('cues of one name in two files are two scenes, and keep them when a namesake comes', () => {
  const text = '~ start\nHi';
  const { data } = importFiles({ 'inn/talk/a.dialogue': text });
  const both = importFiles({ 'cave/talk/a.dialogue': text, 'inn/talk/a.dialogue': text }, data);
  expect(Object.keys(both.data.story_scenes)).toEqual(['a_start', 'cave_a_start']);
  expect(both.data.story_scenes.a_start).toEqual(data.story_scenes.a_start);
});

describe('what plays differently is listed by line', () => {
  test.each([
    ['if item == null\n\tA', 'Play asks'],
    ['do walk(Vector2(1, 2))', 'Vector2(1, 2)'],
    ['set gold = "many"', 'sent these words'],
    ['A [do shake()] b', 'after the line'],
    ['{{luck}}', '2.0'],
    ['[[[b]a[/b]|b]]', 'left out'],
    ['- a [if met]', 'If none holds'],
    ['if met and ready()\n\tA', 'ready()'],
    ['A [#two words]', 'two_words'],
    [`if ${'('.repeat(5000)}\n\tA`, 'Play asks'],
  ])('%.40s', (body, words) => {
    const [first] = imported(body).unexpressed;
    expect(first).toMatchObject({ line: 2, words: { en: expect.stringContaining(words) } });
  });
});

test.each([
  ['=> lost', 'line 2: No cue is named “lost”'],
  ['A\n~ start', 'line 3: An earlier cue'],
  ['if met\nA', 'line 2: Nothing is indented'],
  ['A\n\t- b', 'line 3: Only more words'],
  [Array.from({ length: 40 }, (_, depth) => `${'\t'.repeat(depth)}if met`).join('\n'), '20 levels'],
])('a mistake names its line: %.20s', (body, words) => expect(() => imported(body)).toThrow(words));

test('an empty file is refused by its name, and a speaker is one however the accent was saved', () => {
  expect(() => importFiles({ 'a.dialogue': '' })).toThrow('a.dialogue, line 1');
  expect(Object.keys(imported('Zo\u00e9: A\nZoe\u0301: B').data.characters)).toHaveLength(1);
});

test('a project in schema 93 moves to 94, and one in 92 is told to upgrade', () => {
  const files = { 'a.dialogue': '~ start\n{{title}} [[a|b]]' };
  expect(importFiles(files, { schema_version: 93 }).data.schema_version).toBe(94);
  expect(() => importFiles(files, { schema_version: 92 })).toThrow('Upgrade the project');
});

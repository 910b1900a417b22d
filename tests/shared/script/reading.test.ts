import { describe, expect, test } from 'vitest';
import { dotted } from '../../../src-shared/change/path';
import { readGame } from '../../../src-shared/data/game';
import { differences } from '../../../src-shared/data/review';
import { playThrough } from '../../../src-shared/play/playthrough';
import { playReport } from '../../../src-shared/play/report';
import { printScript, readScript } from '../../../src-shared/script/read-script';
import { createNames } from '../../../src-shared/script/unknown-names';
import { compile } from '../../../src-shared/story/compile';

const game = (version, steps = []) => ({
  schema_version: version,
  facts: { a: {}, b: {}, c: {}, gold: { type: 'int' } },
  characters: { ann: { name: 'Ann' }, g1: { name: 'Guard' }, g2: { name: 'Guard' } },
  key_items: { key: { name: 'Old key' } },
  story_scenes: { s: { name: 'The gate', steps } },
});
const contextOf = (data) => ({ data, language: 'en', languages: ['en', 'fr'] });
const read = (text, version = 93) => readScript(text, contextOf(game(version)), { scene: 's' });

function said(text, { actions = [], values = {}, version = 93 } = {}) {
  const { steps, errors } = read(text, version);
  expect(errors).toEqual([]);
  const rules = compile(readGame(game(version, steps)));
  const slots = new Map(
    Object.entries(values).flatMap(([id, value]) =>
      rules.slotOf.has(`fact.${id}`) ? [[rules.slotOf.get(`fact.${id}`), value]] : [],
    ),
  );
  return playReport(playThrough(rules, actions, { scene: 0, values: slots }), 'en').said.map(({ text }) => text);
}

describe('a script means what it does in Yarn', () => {
  test.each([
    ['$a or $b and $c', (a, b, c) => (a || b) && c],
    ['$a && $b || !$c', (a, b, c) => (a && b) || !c],
    ['not ($a and ($b or not $c))', (a, b, c) => !(a && (b || !c))],
    ['$a xor $b', (a, b) => a !== b],
    ['not ($a ^ $b) and $c is false', (a, b, c) => a === b && !c],
    ['($a or $b) == false', (a, b) => !(a || b)],
    ['2 * 3 gt $gold and $a neq true', (a) => !a],
    ['false or visited("The gate")', () => false],
  ])('%s', (condition, holds) => {
    for (let bits = 0; bits < 8; bits++) {
      const [a, b, c] = [bits & 1, (bits >> 1) & 1, bits >> 2];
      expect(said(`Yes <<if ${condition}>>`, { values: { a, b, c } })).toEqual(holds(a, b, c) ? ['Yes'] : []);
    }
  });

  test('once, else, set and values in a text', () => {
    const text =
      '<<label top>>\n<<once>>\nHello\n<<else>>\nAgain {$gold}\n<<endonce>>\n<<set $gold to $gold + 2>>\n-> More\n  <<goto top>>';
    expect(said(text, { actions: ['choose 0', 'choose 0'] })).toEqual(['Hello', 'Again 2', 'Again 4']);
  });

  test('escapes, comments, tags and times', () => {
    expect(read('// why\nAnn: \\#1 \\{x\\} http:\\/\\/a #sad #line:x // aside\nAt 12:30\\: go').steps).toMatchObject([
      {
        id: 'x',
        speaker: 'ann',
        text: { en: '#1 \\{x} http://a' },
        tags: ['sad'],
        comment: 'why',
        comment_beside: 'aside',
      },
      { text: { en: 'At 12:30: go' } },
    ]);
  });

  test('a blank line parts two menus, and a line group picks one line with its body', () => {
    expect(read('-> A\n-> B\n\n-> C').steps.map(({ options }) => options.length)).toEqual([2, 1]);
    expect(said('=> Ann: One\n=> Ann: Two\n    And more\nDone', { actions: ['roll 1'], version: 94 })).toEqual([
      'Two',
      'And more',
      'Done',
    ]);
  });

  test('a command is the game’s unless it names one of our records', () => {
    const { steps, warnings } = read('<<give "Old key">>\n<<give sword 2>>\n<<wait 0.5 "a b">>');
    expect(steps).toEqual([
      { type: 'set_value', address: 'key_items.key.owned', op: 'add', value: 1 },
      { type: 'command', name: 'give', args: ['sword', 2] },
      { type: 'command', name: 'wait', args: [0.5, 'a b'] },
    ]);
    expect(warnings.map(({ line }) => line)).toEqual([2]);
  });
});

test.each([
  ['<<set $gold to >>', /stops short/],
  ['<<call $gold>>', /call name/],
  ['<<wait {$gold>>', /\{ is not closed/],
  ['<<case Pear>>', /No <<enum>>/],
  ['Hi <<if $a == .Pear>>', /No enum has/],
  ['<<declare $x = 1 as Fruit>>', /no type/],
  [`{${'('.repeat(50)}1${')'.repeat(50)}}`, /nests 40/],
  ['<<if $a>>', /not closed/],
  ['<<else>>', /No <<if>>/],
  ['Guard: Halt', /@g1, @g2/],
  ['We are #1 here', /plain #/],
])('%s is refused on its line', (text, cause) => {
  expect(read(`Fine\n${text}`).errors).toEqual([
    { line: 2, words: { en: expect.stringMatching(cause), fr: expect.any(String) } },
  ]);
});

test('unknown names are listed once, and created with the type that their use gives', () => {
  const text = 'Old Tom: Hi\nOld Tom: {$mugs}\n<<set $met to true>>\n<<set $debt -= 1>>';
  const data = createNames(contextOf(game(93)), read(text).unknown);
  expect(data.facts).toMatchObject({ mugs: { type: 'int' }, met: { type: 'bool' }, debt: { min: -1e9 } });
  expect(readScript(text, contextOf(data))).toMatchObject({ unknown: [], steps: [{ speaker: 'old_tom' }, {}, {}, {}] });
});

describe('schema 92', () => {
  const NESTED =
    '-> A\n    Ann: a\n    -> A1 <<if $a>>\n        Ann: a1\n    Ann: after\n-> B\n-> C\n    <<goto last>>\nAnn: end\n<<label last>>\nAnn: last';

  test('bodies are stored as labels and gotos, and shown nested again', () => {
    const { steps } = read(NESTED, 92);
    expect(JSON.stringify(steps)).not.toContain('"steps"');
    expect(printScript(steps, contextOf(game(92)))).toBe(NESTED);
  });

  test.each([
    [['choose 0'], 0],
    [['choose 0', 'choose 0'], 1],
    [['choose 1'], 0],
    [['choose 2'], 0],
  ])('they play as bodies do: %j', (actions, a) => {
    expect(said(NESTED, { actions, values: { a }, version: 92 })).toEqual(said(NESTED, { actions, values: { a } }));
  });

  test.each([
    '<<if $a>>\n<<endif>>',
    '-> A <<if $a or $b>>',
    '=> A',
    '<<jump s>>',
    'A <<once>>',
    '{$gold}',
    '<<wait 1>>',
  ])('%j says that it needs 93', (text) => {
    expect(read(text, 92).errors[0].words.en).toMatch(/Schema 92 cannot hold/);
  });
});

describe('in a text edited elsewhere, ids, translations and unknown fields follow their lines', () => {
  const line = (id, en) => ({ type: 'line', id, text: { en, fr: `${id} en français` }, mood: id });
  const steps = [line('a', 'The mill has stopped'), line('b', 'Nobody knows why'), line('c', 'Go and look')];
  const edited = (text) => readScript(text, contextOf(game(93, steps)), { scene: 's', previous: steps }).steps;

  test('one edited line changes one value', () => {
    const after = edited('The mill has stopped\nNobody here knows why\nGo and look');
    expect(differences(game(93, steps), game(93, after)).map(({ path }) => dotted(path))).toEqual([
      'story_scenes.s.steps.1.text.en',
    ]);
  });

  test('through a move, an edit and a new line at once', () => {
    const after = edited('Go and look\nA new line\n<<if $a>>\nThe mill has stopped again\n<<endif>>\nNobody knows why');
    expect(after).toMatchObject([
      steps[2],
      { id: expect.stringMatching(/^s_/) },
      { branches: [{ steps: [{ id: 'a', mood: 'a' }] }] },
      steps[1],
    ]);
  });
});

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringifyJson } from '../../../src-shared/change/json';
import { OPERATIONS } from '../../../src-shared/data/values/operations';
import { Failure } from '../../../src-shared/messages/failure';
import { printScript, readScript } from '../../../src-shared/script/read-script';
import { exportYarn } from '../../../src-shared/script/yarn-export';
import { importYarn } from '../../../src-shared/script/yarn-import';
import { MASTER, ROOT, readJson } from '../../support/project';
import { runs, SEED } from '../../support/runs';
import { randomGame } from '../play/random-game';
import { randomGame93 } from '../play/random-game-93';
import { randomGame94 } from '../play/random-game-94';

const contextOf = (data, languages = ['en', 'fr']) => ({ data, language: 'en', languages });

function expectRoundTrip(data) {
  const context = contextOf(data);
  for (const [scene, { steps = [] }] of Object.entries(data.story_scenes ?? {})) {
    const reading = readScript(printScript(steps, context), context, { scene, previous: steps });
    expect(reading.errors).toEqual([]);
    expect(stringifyJson(reading.steps)).toBe(stringifyJson(steps));
  }
  const { text } = exportYarn(context);
  expect(importYarn(context, [{ name: 'all.yarn', text }]).data).toBe(data);
  return text;
}

const SIGNS = [
  ...'ab :#{}\\/<>-=["$@\n\t\r é',
  '[br/]',
  '{fact.gold}',
  '{name}',
  '//',
  '<<',
  '->',
  '===',
  '\u2028',
  ']',
  '[b]',
  '[/b]',
  '{sum}',
];
const words = fc.array(fc.constantFrom(...SIGNS), { maxLength: 8 }).map((signs) => signs.join(''));
const text = fc.oneof(words, fc.record({ en: words, fr: words }, { requiredKeys: [], noNullPrototype: true }));
const partial = (shape, ...requiredKeys) => fc.record(shape, { requiredKeys, noNullPrototype: true });
const ADDRESSES = [
  'fact.gold',
  'fact.met',
  'fact.12',
  'fact.gone',
  'quests.q.state',
  'quests.q.reached.a',
  'player.coins',
  'items.Iron Sword.owned',
  'weapons.bow.owned',
  'story_scenes.A b.times_played',
  'nonsense',
];
const rule = (...ops) =>
  partial(
    {
      address: fc.constantFrom(...ADDRESSES),
      op: fc.constantFrom(...ops),
      value: fc.oneof(fc.boolean(), fc.integer({ min: -2, max: 3 })),
    },
    'address',
    'op',
    'value',
  );
const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(true, 2, -0.5, 1e-9, { address: 'fact.gold' }, { address: 'fact.met' }, { scene: 'A b' }),
    words,
    fc.constantFrom(...ADDRESSES.map((address) => ({ address })), { enum: 'Food', case: 'Fig' }),
    partial({ op: fc.constantFrom(...OPERATIONS), args: fc.array(tie('expression'), { maxLength: 3 }) }, 'op', 'args'),
    partial(
      { function: fc.constantFrom('has', 'min', 'a b'), args: fc.array(tie('expression'), { maxLength: 2 }) },
      'function',
      'args',
    ),
  ),
}));
const wording = { markup: fc.boolean(), speaker_name: words, values: partial({ sum: expression }) };
const few = (item) => fc.array(item, { maxLength: 3 });
const comparison = rule('==', '!=', '<', '<=', '>', '>=');
const conditions = few(
  fc.oneof(
    comparison,
    expression.map((holds) => ({ holds })),
    few(few(comparison)).map((any) => ({ any })),
  ),
);
const shared = {
  conditions,
  comment: words,
  tags: few(words),
  mood: fc.jsonValue({ maxDepth: 1 }).map((value) => JSON.parse(JSON.stringify(value))),
};
const spendable = { id: fc.oneof(words, fc.uuid()), once: fc.boolean() };
const typed = (type, shape) => partial({ type: fc.constant(type), ...shape, ...shared }, 'type');
const { steps: anySteps } = fc.letrec((tie) => {
  const body = { steps: tie('steps'), ...spendable, ...shared };
  return {
    steps: few(tie('step')),
    step: fc.oneof(
      { maxDepth: 3, depthSize: 'small' },
      typed('line', {
        speaker: fc.constantFrom('ann', 'twin', 'twin_2', 'odd', 'Nobody', 'Ann'),
        text,
        ...spendable,
        ...wording,
      }),
      fc.tuple(typed('set_value', {}), rule('set', 'add')).map(([step, effect]) => ({ ...step, ...effect })),
      typed('assign', { address: fc.constantFrom(...ADDRESSES), to: expression }),
      typed('call', { expression }),
      typed('detour', { scene: fc.constant('plain'), scene_named: expression }),
      typed('group', { options: few(partial(body)) }),
      typed('label', { name: words }),
      typed('goto', { label: words, scene: fc.constantFrom('A b', 'plain') }),
      typed('command', {
        name: fc.oneof(words, fc.constantFrom('give', 'wait', 'if')),
        args: few(fc.oneof(words, fc.integer(), fc.constant([1]))),
        values: wording.values,
      }),
      typed('audio', {
        mode: fc.constantFrom('silent', 'custom'),
        clip: fc.constant('theme'),
        fade_seconds: fc.constant(0.5),
      }),
      fc.constantFrom({ type: 'end' }, { type: 'return' }, { type: 'dance' }, 7, null),
      typed('choice', { options: few(partial({ text, goto: words, ...body, ...wording })) }),
      typed('if', { branches: few(partial(body)) }),
      typed('random', { options: few(partial({ weight: fc.nat(3), ...body })) }),
    ),
  };
});

const gameWith = (version, steps) => ({
  schema_version: version,
  world: { inventory: ['items'] },
  facts: { gold: { type: 'int' }, met: {}, 12: { name: 'Times asked', type: 'int' } },
  quests: { q: { name: 'The "Q"', stages: [{ id: 'a' }] } },
  items: { 'Iron Sword': {} },
  weapons: { bow: { name: 'Bow' } },
  audio_clips: { theme: {} },
  ...(version === 94 && { story_enums: { Food: { cases: [{ id: 'Fig' }] } }, story_functions: { has: {} } }),
  characters: { ann: { name: 'Ann' }, twin: { name: 'Twin' }, twin_2: { name: 'Twin' }, odd: { name: '-> A: #1' } },
  story_scenes: { 'A b': { name: { en: 'One // two', fr: 'Un' }, steps, mood: 1 }, plain: {} },
});

describe('a scene, printed and read back, is the same data', () => {
  test.each(['bob', 'village', 'ferry', 'lighthouse', 'night-train'])(
    'in the sample %s, where no step needs JSON',
    (name) => {
      const data = readJson(`${ROOT}/fixtures/${name}`, MASTER);
      const text = expectRoundTrip(data);
      expect(text).not.toContain('<<raw');
      const { story_scenes, ...rest } = data;
      expect(importYarn(contextOf(rest), [{ name: 'all.yarn', text }]).data).toEqual(data);
    },
  );

  test.each([92, 93, 94])('whatever it holds, in schema %i', (version) => {
    fc.assert(
      fc.property(anySteps, (steps) => void expectRoundTrip(gameWith(version, steps))),
      { numRuns: runs(100, { quick: 50 }) },
    );
  });

  test('a text says the same words with no help from the stored scene', () => {
    const plain = words.filter((one) => !/[\r\u2028{]/.test(one));
    fc.assert(
      fc.property(plain, fc.constantFrom(92, 93, 94), (text, version) => {
        const context = contextOf(gameWith(version, []), []);
        const steps = [
          { type: 'line', text },
          { type: 'line', speaker: 'odd', text },
          { type: 'choice', options: [{ text }] },
        ];
        expect(readScript(printScript(steps, context), context).steps).toMatchObject(steps);
      }),
      { numRuns: runs(250) },
    );
  });

  test('in generated games', () => {
    for (let seed = SEED * 100; seed < SEED * 100 + 40; seed++)
      for (const make of [randomGame, randomGame93, randomGame94]) expectRoundTrip(make(seed, seed % 2 === 0));
  });
});

test('the parser takes any text: it gives errors by line, or steps that print and read back', () => {
  const PIECES = [
    '\n',
    '\n',
    '\n    ',
    '-> ',
    '=> ',
    '<<',
    '>>',
    '<<if $met>>',
    '<<else>>',
    '<<endif>>',
    '<<once>>',
    '<<set $gold to ',
    '<<give "Bow">>',
    '<<goto a>>',
    '<<jump ',
    '<<declare $x = ',
    ...['<<enum E>>', '<<case A', '<<endenum>>', '<<detour ', '<<call ', '<<return>>', '<<say ', '<<endonce>>'],
    ...[
      '[b]',
      '[/b]',
      '[',
      ']',
      '[plural value=',
      '/]',
      '.A',
      'E.A',
      'f(',
      'dice(',
      ' + ',
      ' / ',
      ' == ',
      '0.5',
      ' as ',
    ],
    ...['{$met}', '{$gold * 2}', ' #weight:2', ' #shadow:a', '===\ntitle: T\nwhen: '],
    'Ann: ',
    'hello',
    ' and ',
    'not ',
    '(',
    ')',
    '1',
    '$gold',
    '{',
    '}',
    '"',
    '#line:a',
    ' // c',
    '\\',
    '===',
    'title: T\n---\n',
  ];
  const script = fc.array(
    fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...PIECES) }, fc.string({ unit: 'binary', maxLength: 3 })),
    { maxLength: 14 },
  );
  fc.assert(
    fc.property(script, fc.constantFrom(92, 93, 94), (pieces, version) => {
      const [text, context] = [pieces.join(''), contextOf(gameWith(version, []))];
      const { errors, steps } = readScript(text, context);
      for (const { line } of errors) expect(line).toBeLessThanOrEqual(text.split(/\r\n?|\n/).length);
      if (errors.length === 0) expectRoundTrip(gameWith(version, steps));
      try {
        importYarn(context, [{ name: 'a.yarn', text: `title: T\n---\n${text}\n===` }]);
      } catch (error) {
        expect(error).toBeInstanceOf(Failure);
      }
    }),
    { numRuns: runs(500) },
  );
});

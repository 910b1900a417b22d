import fc from 'fast-check';
import { expect, test } from 'vitest';
import { followItems, followPath } from '../../../src-shared/change/follow';
import { renumberStages } from '../../../src-shared/data/journal';
import { renameLabel } from '../../../src-shared/data/labels';
import { joinCopied, splitPasted } from '../../../src-shared/data/sheet/clipboard';
import { readNumber } from '../../../src-shared/data/sheet/numbers';

test.each([
  ['1 200', 1200],
  ['1\u202f200,5', 1200.5],
  ['1,200,000', 1200000],
  ['1.200', 1.2],
  ['0,125', 0.125],
  ['1,2000', 1.2],
  ['−55 %', -0.55],
  ['１２．５', 12.5],
  ['١٢٫٥', 12.5],
  ['۱۲', 12],
  ['+76 561 190 000 000 001', 76561190000000001n],
  ['1,200', { text: '1,200', whole: 1200, decimal: 1.2 }],
  ['1 20', undefined],
  ['10²', undefined],
  ['-', undefined],
])('%j reads as %s', (text, number) => {
  expect(readNumber(text)).toEqual(number);
});

test.each([
  ['"Run!" she said.\n"Why?"\nNo idea.\n', [['"Run!" she said.'], ['"Why?"'], ['No idea.']]],
  [
    '"two\r\nlines"\t1\r\n"""Why?"""\t\r\n',
    [
      ['two\nlines', '1'],
      ['"Why?"', ''],
    ],
  ],
  ['"open\nstill', [['"open'], ['still']]],
  ['', [['']]],
])('pasted %j is split as its author meant', (text, rows) => {
  expect(splitPasted(text)).toEqual(rows);
});

test('whatever is copied is pasted back the same', () => {
  const cell = fc.string({ unit: fc.constantFrom('"', '\t', '\n', 'a', ' '), maxLength: 5 });
  fc.assert(
    fc.property(fc.array(fc.array(cell, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 }), (rows) => {
      expect(splitPasted(joinCopied(rows))).toEqual(rows);
    }),
    { numRuns: 2000 },
  );
});

test('an item is followed as its id is typed, and is not taken for one that replaces it', () => {
  const other = { id: 'z', text: 'Z' };
  expect(followItems([{ id: 'a', text: 'A' }, other], [{ id: 'ab', text: 'A' }, other])).toEqual([0, 1]);
  expect(followItems([{ id: 'a', text: 'A' }, other], [{ id: 'b', text: 'B' }, other])).toEqual([-1, 1]);
});

test('a path follows its items at every depth', () => {
  const [yes, no, hello] = [{ text: 'Yes' }, { text: 'No' }, { type: 'line', text: 'Hello' }];
  const before = { steps: [{ type: 'choice', options: [yes, no] }] };
  const after = { steps: [hello, { type: 'choice', options: [no] }] };
  expect(followPath(before, after, ['steps', 0, 'options', 1, 'text'])).toEqual(['steps', 1, 'options', 0, 'text']);
  expect(followPath(before, after, ['steps', 0, 'options', 0, 'text'])).toBeUndefined();
});

test('renumbering a journal reaches a team’s own rules, and spares sums from no known stage, other quests and stages past the end', () => {
  const rule = (op, value, quest = 'q') => ({ address: `quests.${quest}.stage`, op, value });
  const game = (first, second) => ({
    story_triggers: {
      t: { conditions: [rule('<', first), rule('>=', 3), rule('==', 1, 'r')], on_fired: [rule('add', 1)] },
    },
    shops: { inn: { opens: { when: [rule('>=', second)] } } },
  });
  expect(renumberStages(game(1, 2), {}, 'q', [2, 1])).toEqual(game(2, 1));
});

test('a stage that an expression compares or assigns is renumbered, and one that it computes with is not', () => {
  const stage = { address: 'quests.q.stage' };
  const game = (value) => {
    const args = [
      { op: '>=', args: [stage, value] },
      { op: '==', args: [value, stage] },
      { op: '==', args: [{ op: '+', args: [stage, 1] }, 1] },
    ];
    const steps = [{ type: 'assign', ...stage, to: value, conditions: [{ holds: { op: 'xor', args } }] }];
    return { schema_version: 94, quests: { q: {} }, story_scenes: { s: { steps } } };
  };
  expect(renumberStages(game(1), {}, 'q', [2, 1])).toEqual(game(2));
});

test('an effect that adds to a known stage still leads to its entry', () => {
  const rule = (op, value) => ({ address: 'quests.q.stage', op, value });
  const game = (start, step) => ({
    story_triggers: { t: { conditions: [rule('==', start)], on_fired: [rule('add', step)] } },
    characters: { ann: { dialogues: [{ scene: 's', conditions: [rule('==', start)] }] } },
    story_scenes: { s: { steps: [{ type: 'set_value', ...rule('add', step) }] } },
  });
  expect(renumberStages(game(1, 1), {}, 'q', [2, 4])).toEqual(game(2, 2));
  expect(renumberStages(game(0, 1), {}, 'q', [2, 1])).toEqual(game(0, 2));
});

test('renumbering a journal reaches rules under `any`, and steps under `if`', () => {
  const game = (value) => {
    const conditions = [{ any: [[{ any: [[{ address: 'quests.q.stage', op: '==', value }]] }]] }];
    const steps = [{ type: 'set_value', address: 'quests.q.stage', op: 'set', value, conditions }];
    return { schema_version: 93, story_scenes: { s: { steps: [{ type: 'if', branches: [{ conditions, steps }] }] } } };
  };
  expect(renumberStages(game(1), {}, 'q', [2, 1])).toEqual(game(2));
});

test('jumps follow a label from any depth and from other scenes', () => {
  const game = (name) => ({
    schema_version: 93,
    story_scenes: {
      a: {
        steps: [
          { type: 'label', name },
          { type: 'if', branches: [{ steps: [{ type: 'choice', options: [{ goto: name }] }] }] },
          { type: 'goto', scene: 'b', label: 'old' },
        ],
      },
      b: {
        steps: [
          { type: 'label', name: 'old' },
          { type: 'goto', label: 'old' },
          { type: 'goto', scene: 'a', label: name },
        ],
      },
    },
  });
  expect(renameLabel(game('old'), ['story_scenes', 'a', 'steps', 0, 'name'], 'new')).toEqual(game('new'));
});

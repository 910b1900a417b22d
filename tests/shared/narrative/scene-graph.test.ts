import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CELL, detourOf, ROOM } from '../../../src-renderer/data/map/route';
import { boundsOf, overlap, pointBox } from '../../../src-shared/narrative/board/boxes';
import { linkScenes } from '../../../src-shared/narrative/scenes/link-scenes';
import { sceneGraph, unsaidLines } from '../../../src-shared/narrative/scenes/scene-graph';
import { is, rulesOf, set, step } from '../play/games';

const say = { type: 'line', text: 'Words.' };
const jump = (scene) => ({ type: 'goto', scene });
const choice = (...bodies) => ({ type: 'choice', options: bodies.map((steps) => ({ text: 'Go', steps })) });
const story = (scenes) => ({
  schema_version: 94,
  world: { open: true },
  quests: { q: {} },
  facts: { key: {} },
  story_scenes: Object.fromEntries(
    Object.entries(scenes).map(([id, steps], rank) => [id, { steps, ...(rank === 0 && { started_by_game: {} }) }]),
  ),
});
const graphOf = (data) => sceneGraph(rulesOf(data), [...rulesOf(data).scenes.keys()]);
const arrows = (data) => graphOf(data).links.map(({ from, to }) => `${from}>${to}`);

const TALE = story({
  gate: [{ type: 'detour', scene: 'aside' }, choice([jump('hall')], [say, jump('yard')])],
  aside: [say],
  hall: [choice([jump('gate')], [jump('won')], [say])],
  yard: [say, { type: 'end' }, say],
  won: [step(set('quests.q.state', 2))],
});

test('scenes have their starts, endings and ways back', () => {
  const boxes = [...graphOf(TALE).scenes.values()];
  expect(arrows(TALE).sort()).toEqual(['gate>aside', 'gate>hall', 'gate>yard', 'hall>won']);
  expect(Object.fromEntries(boxes.map(({ id, ...box }) => [id, Object.values(box).flat()]))).toEqual({
    gate: [true, 'never'],
    aside: [false, 'never'],
    hall: [false, 'sometimes', 'gate'],
    yard: [false, 'always'],
    won: [false, 'always', 'succeeds'],
  });
});

test('lines are counted as never said after an end, and behind what a proof rules out', () => {
  const counts = (proof) => [...unsaidLines(rulesOf(TALE), [0, 1, 2, 3, 4], proof).values()];
  expect(counts()).toEqual([0, 0, 0, 1, 0]);
  const proof = { unreachable_scenes: [], unreachable_options: ['story_scenes.gate.steps.1.options.1'] };
  expect(counts(proof)).toEqual([1, 0, 0, 2, 0]);
});

test.each([
  ['stops', [say], ['a>c']],
  ['ends', [say, { type: 'end' }], ['a>c']],
  ['jumps', [jump('b')], ['a>b', 'a>c']],
  ['offers a choice', [choice([jump('b')])], ['a>b', 'a>c']],
])('a scene that %s is linked once, and keeps where it led', (_, a, expected) => {
  const linked = linkScenes(story({ a, b: [], c: [] }), 'a', 'c', String);
  expect(arrows(linked)).toEqual(expected);
  expect(linkScenes(linked, 'a', 'c', String)).toBe(linked);
});

test('a link that could never be taken is refused', () => {
  const a = [{ type: 'if', branches: [{ conditions: [is('fact.key')], steps: [jump('b')] }, { steps: [jump('b')] }] }];
  expect(() => linkScenes(story({ a, b: [], c: [] }), 'a', 'c', String)).toThrow('already leaves it');
});

test('on a full map, an exit between rooms that are not neighbours passes behind none', () => {
  const cell = fc.record({ column: fc.nat(5), row: fc.nat(5) });
  const rooms = Array.from({ length: 36 }, (_, i) => ({ x: (i % 6) * CELL.x, y: Math.floor(i / 6) * CELL.y, ...ROOM }));
  fc.assert(
    fc.property(cell, cell, (from, to) => {
      fc.pre(Math.max(Math.abs(from.column - to.column), Math.abs(from.row - to.row)) > 1);
      // Two across and one down, a straight line passes between the rows.
      fc.pre(Math.abs(from.column - to.column) !== 2 || Math.abs(from.row - to.row) !== 1);
      const points = detourOf(from, to, () => true);
      const lines = points.slice(1).map((point, rank) => boundsOf([point, points[rank]].map(pointBox)));
      expect(lines.filter((line) => rooms.some((room) => overlap(room, line)))).toEqual([]);
    }),
  );
});

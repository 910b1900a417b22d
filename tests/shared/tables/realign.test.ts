import { expect, test } from 'vitest';
import { movedRows } from '../../../src-shared/tables/realign';

const wave = (note) => ({ enemy: 'rat', count: 3, note });
const boss = { enemy: 'king', count: 1, note: 'Last' };
const moves = (before, after) => Object.fromEntries(movedRows({ ...before }, { ...after }, 'place'));

test('an open row that was edited elsewhere is followed, unless a new one is as like it', () => {
  expect(moves([wave('Easy'), boss], [wave('Fair'), boss])).toEqual({});
  expect(moves([boss, wave('Easy')], [{ enemy: 'bat' }, boss, wave('Fair')])).toEqual({ 0: '1', 1: '2' });
  const [few, many] = [2, 7].map((count) => ({ ...wave('Easy'), count }));
  expect(moves([wave('Easy'), boss], [few, many, boss])).toStrictEqual({ 0: undefined, 1: '2' });
});

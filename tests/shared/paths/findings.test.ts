import { expect, test } from 'vitest';
import { LayoutChecker } from '../../../src-shared/paths/findings';

test('each point that the entrance does not reach is a warning, for as long as that lasts', () => {
  const points = [
    { name: 'Well', x: 0, y: 1 },
    { name: 'Shop', x: 2, y: 0 },
  ];
  const layout = { width: 4, height: 2, entrance: { x: 0, y: 0 }, points };
  const checker = new LayoutChecker();
  const found = (change) =>
    checker
      .check({ yard: { layout: { ...layout, ...change } }, bare: {} })
      .map(({ level, path, words }) => `${level} ${path.join('.')} ${words.en}`);
  const cutOff = ['warning rooms.yard.layout.points.1 No path joins Shop (2,0) to the entrance.'];
  expect(found({})).toEqual(cutOff);
  expect(found({ paths: [{ x: 1, y: 0 }] })).toEqual([]);
  expect(found({})).toEqual(cutOff);
  expect(found({ entrance: undefined })).toEqual(Array(2).fill(expect.stringContaining('has no entrance')));
  expect(found({ width: 0 })).toEqual([]);
});

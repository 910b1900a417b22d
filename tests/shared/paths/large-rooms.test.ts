import fc from 'fast-check';
import { expect, test } from 'vitest';
import { equal, stringifyJson } from '../../../src-shared/change/json';
import { merge } from '../../../src-shared/change/merge';
import { apply, diff, invert } from '../../../src-shared/change/patch';
import { validate } from '../../../src-shared/checks/validate';
import { EMPTY_CONTEXT } from '../../../src-shared/data/project-context';
import { differences } from '../../../src-shared/data/review';
import { packUnsaved, unpackUnsaved } from '../../../src-shared/project/unsaved';

const tile = (cell, material = 'dirt') => ({ material, x: cell % 100, y: Math.floor(cell / 100) });
const tiles = (count) => Array.from({ length: count }, (_, cell) => tile(cell));
const withTiles = (paths) => ({ rooms: { hall: { layout: { width: 100, height: 100, paths } } } });
const faultsOf = (paths) =>
  validate(withTiles(paths), EMPTY_CONTEXT)
    .filter(({ code }) => code === 'invalid_value')
    .map(({ path }) => path.slice(4).join('.'));

test('any edits of a long list make a patch that applies, inverts and leaves its source alone', () => {
  const edits = fc.array(
    fc.tuple(fc.constantFrom('remove', 'add', 'change', 'move', 'repeat'), fc.nat(280), fc.nat(280)),
  );
  for (const before of [tiles(300), Array.from({ length: 300 }, (_, i) => i % 7)]) {
    Object.freeze(before);
    fc.assert(
      fc.property(edits, (steps) => {
        const after = [...before];
        for (const [kind, at, to] of steps) {
          if (kind === 'remove') after.splice(at, 1);
          else if (kind === 'change') after[at] = tile(at, 'gravel');
          else
            after.splice(
              to,
              0,
              kind === 'add' ? tile(900 + at) : kind === 'repeat' ? after[at] : after.splice(at, 1)[0],
            );
        }
        const [a, b] = [withTiles(before), withTiles(Object.freeze(after))];
        expect(equal(apply(a, diff(a, b)), b, true)).toBe(true);
        expect(equal(apply(b, invert(diff(a, b))), a, true)).toBe(true);
      }),
    );
  }
});

test('a few changes in a long list stay few, and a stale one is refused', () => {
  const before = tiles(300);
  const [a, b] = [withTiles(before), withTiles([...before.with(200, tile(200, 'pavers')).toSpliced(5, 1), tile(400)])];
  expect(diff(a, b).map(({ path }) => path.slice(4).join('.'))).toEqual(['5', '199.material', '299']);
  expect(differences(a, b).map(({ kind }) => kind)).toEqual(['removed', 'changed', 'added']);
  expect(() => apply(b, diff(a, b))).toThrow(/has changed since/);
});

test('a fault brought into a large sound layout is found at its place, and goes when it is mended', () => {
  const sound = tiles(300);
  for (const [paths, faults] of [
    [[...sound, tile(7)], ['300']],
    [sound.with(3, tile(250)), ['250']],
    [sound.with(9, tile(9, 'lava')), ['9.material']],
    [sound.with(4, tile(10_000)), ['4']],
    [[...sound.slice(1), tile(0)], []],
  ]) {
    expect(faultsOf([...sound])).toEqual([]);
    expect(faultsOf(paths)).toEqual(faults);
    expect(faultsOf([...paths, tile(500)])).toEqual(faults);
  }
});

test('the recovery copy of a huge room holds the stroke alone, and merges with others’ work, even twice', () => {
  const before = tiles(5000);
  const stroke = (paths) => [...paths.with(10, tile(10, 'gravel')).toSpliced(20, 1), tile(6000)];
  const work = packUnsaved(withTiles(before), withTiles(stroke(before)));
  expect(stringifyJson(work).length).toBeLessThan(1000);
  const theirs = before.with(3000, tile(3000, 'pavers'));
  for (const latest of [theirs, stroke(theirs)].map(withTiles)) {
    const { base, value } = unpackUnsaved(work, latest);
    const merged = merge(base, value, latest);
    expect(merged.conflicts).toEqual([]);
    expect(equal(merged.value, withTiles(stroke(theirs)))).toBe(true);
  }
  const clashing = withTiles(before.with(10, tile(10, 'pavers')));
  const { base, value } = unpackUnsaved(work, clashing);
  expect(merge(base, value, clashing).conflicts).toHaveLength(1);
});

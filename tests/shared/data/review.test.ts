import fc from 'fast-check';
import { expect, test } from 'vitest';
import { equal, keysOf } from '../../../src-shared/change/json';
import { dotted } from '../../../src-shared/change/path';
import { differences, dropDifference } from '../../../src-shared/data/review';
import { teamFieldOf, withTeamFields } from '../../../src-shared/data/team-fields';
import { renameRecord, usesOf } from '../../../src-shared/data/uses';
import { jsonObject, someEdits } from '../../support/json-values';

test('a review has one entry for each changed value, and one for each added or removed record', () => {
  const before = { rooms: { a: { level: 1, waves: [1] }, b: {}, c: {} } };
  const after = { rooms: { c: {}, a: { level: 2, waves: [1, 2] } }, facts: { f: { name: 'F' } } };
  expect(differences(before, after).map(({ kind, path }) => `${kind} ${dotted(path)}`)).toEqual([
    'reordered rooms',
    'changed rooms.a.level',
    'added rooms.a.waves.1',
    'removed rooms.b',
    'added facts.f',
  ]);
});

test('dropping one change leaves the others, and puts a removed record back in its place', () => {
  const before = { rooms: { a: { level: 1 }, b: {}, c: {} } };
  const after = { rooms: { a: { level: 2 }, c: {} } };
  const dropped = dropDifference(before, after, differences(before, after)[1]);
  expect(keysOf(dropped.rooms)).toEqual(['a', 'b', 'c']);
  expect(dropped.rooms.a.level).toBe(2);
});

test('dropping the changes one by one, in any order, leads back to the master', () => {
  fc.assert(
    fc.property(jsonObject, someEdits, fc.nat(), (records, edit, pick) => {
      const before = { things: records };
      let after = { things: edit(records) };
      for (
        let list = differences(before, after), round = 0;
        list.length > 0 && round < 200;
        list = differences(before, after), round++
      ) {
        after = dropDifference(before, after, list[pick % list.length]);
      }
      expect(equal(after, before)).toBe(true);
    }),
    { numRuns: 1000 },
  );
});

const read = (address) => ({ address, op: '>=', value: 1 });
const game = (id) => ({
  ingredients: { first: {}, [id]: { name: 'egg' }, egg_white: {} },
  facts: { egg: {} },
  recipes: {
    omelette: {
      ingredients: { [id]: 2, egg_white: 1 },
      conditions: [read(`ingredients.${id}.owned`), read('fact.egg')],
      note: 'ingredients.egg.owned',
    },
  },
  pets: { hen: { lays: [id], likes: 'egg', when: [read(`ingredients.${id}.owned`)] } },
});
const schemas = {
  pets: {
    type: 'object',
    properties: { lays: { type: 'array', items: { type: 'string', 'x-reference': 'ingredients' } } },
  },
};
const egg = { collection: 'ingredients', id: 'egg' };

test('uses are found in fields, keys, addresses and the team’s own collections', () => {
  expect(usesOf(game('egg'), schemas, egg).map(({ path }) => dotted(path))).toEqual([
    'recipes.omelette.ingredients.egg',
    'recipes.omelette.conditions.0.address',
    'pets.hen.lays.0',
    'pets.hen.when.0.address',
  ]);
});

test('renaming rewrites every use and nothing else, and keeps the order', () => {
  const { $renames, ...renamed } = renameRecord(game('egg'), schemas, egg, 'ovum');
  expect(equal(renamed, game('ovum'), true)).toBe(true);
  expect(Object.values($renames)).toEqual([{ collection: egg.collection, from: 'egg', to: 'ovum' }]);
  expect(() => renameRecord(game('egg'), schemas, egg, 'first')).toThrow('already taken');
  expect(() => renameRecord(game('egg'), schemas, egg, 'An Egg')).toThrow('no valid id');
});

test('defining fields keeps what a hand-written schema says', () => {
  const schema = {
    type: 'object',
    additionalProperties: { type: 'object', required: ['legs'], properties: { legs: { type: 'integer', maximum: 8 } } },
  };
  const legs = teamFieldOf('legs', 'Legs', { kind: 'number' });
  const changed = withTeamFields(schema, {
    title: 'Pets',
    fields: [legs, teamFieldOf('tame', 'Tame', { kind: 'boolean' })],
    was: [legs],
    language: 'en',
  });
  expect(changed.additionalProperties).toEqual({
    type: 'object',
    required: ['legs'],
    properties: { legs: { type: 'integer', maximum: 8 }, tame: { title: 'Tame', type: 'boolean' } },
  });
});

import { expect, test } from 'vitest';
import { offerOf } from '../../../src-shared/adopting/offer';

const offer = (files, game = {}) =>
  offerOf(new Map(Object.entries(files)), { game: { schema_version: 93, ...game }, sources: [] });
const summary = (files, game) =>
  offer(files, game).map(({ name, under, id, firstIds }) => [name, under?.join('.'), id, firstIds.join()]);
const references = (files) =>
  offer(files).flatMap(({ name, references: found }) =>
    found.map(({ field, collection, except }) => [`${name}.${field}`, collection, ...except]),
  );

test.each([
  ['an object by id', { Rat: { hp: 1 }, Bat: { hp: 2 } }, [undefined, undefined, 'Rat,Bat']],
  ['one that repeats its keys', { 4: { ID: 4 }, 9: { ID: 9 } }, [undefined, 'ID', '4,9']],
  ['one with a comment', { _note: 'x', $schema: 'y', a: { hp: 1 } }, [undefined, undefined, 'a']],
  ['records made of objects', { a: { s: { hp: 1 } }, b: { s: { hp: 2 } } }, [undefined, undefined, 'a,b']],
  ['a list', [{ id: 'a' }, { id: 'b' }], [undefined, 'id', 'a,b']],
  ['a list that starts with null', [null, { id: 1 }, { id: 2 }], [undefined, 'id', '1,2']],
  [
    'an id named after the table',
    [
      { hp: 1, foeId: 8 },
      { hp: 1, foeId: 3 },
    ],
    [undefined, 'foeId', '8,3'],
  ],
  [
    'an id of any name',
    [
      { tag: 'ab-1', hp: 1 },
      { tag: 'ab-2', hp: 1 },
    ],
    [undefined, 'tag', 'ab-1,ab-2'],
  ],
  [
    'numbers of any name',
    [
      { dex: 1, name: 'A a' },
      { dex: 4, name: 'B b' },
    ],
    [undefined, 'dex', '1,4'],
  ],
  ['repeated and missing ids', [{ id: 'a' }, { id: 'a' }, {}, { id: 'b' }], [undefined, 'id', 'a,a~2,~1']],
  [
    'no id',
    [
      { text: 'Hi there', n: 1 },
      { text: 'Bye now', n: 2 },
    ],
    [undefined, undefined, '0,1'],
  ],
  ['numbers that are no id', [{ hp: 1 }, { hp: 2 }], [undefined, undefined, '0,1']],
  ['an empty list', [], [undefined, 'id', '']],
  ['a list under a key', { version: 2, data: [{ id: 5 }] }, ['data', 'id', '5']],
  ['an object under a key', { foes: { a: { hp: 1 } } }, ['foes', undefined, 'a']],
  ['a list two keys down', { game: { foes: [{ id: 'a' }] } }, ['game.foes', 'id', 'a']],
  ['one beside settings', { meta: { v: 1 }, foes: { a: { hp: 1 }, b: { hp: 2 } } }, ['foes', undefined, 'a,b']],
])('it finds %s', (_what, value, expected) => {
  expect(summary({ 'data/foes.json': value })).toEqual([['foes', ...expected]]);
});

test.each([
  ['settings', { audio: { volume: 1 }, video: { width: 2 } }],
  ['words', { hello: 'Salut' }],
  ['a grid', [[1, 2], [3]]],
  ['a Tiled map', { tiledversion: '1.10', layers: [{ id: 1 }] }],
  ['a sprite sheet', { frames: [{ x: 1 }], meta: { app: 'aseprite' } }],
])('%s is no table', (_what, value) => {
  expect(offer({ 'a.json': value })).toEqual([]);
});

test('every table gets a name of its own, and none of the master’s', () => {
  const list = [{ id: 'a' }];
  const files = {
    'a/shop.json': { items: list },
    'b/Items.json': list,
    'c/items.json': list,
    'all.json': { swords: list, bows: list },
    'world.json': list,
    'pets.json': list,
    '表.json': list,
  };
  expect(offer(files, { pets: {} }).map(({ name }) => name)).toEqual(
    'shop items c_items swords bows team_world pets_2 table'.split(' '),
  );
});

test('a table with one of our names is ours only if it has our fields, and no error as such', () => {
  const nameOf = (enemies, more) => offer({ 'enemies.json': enemies, ...more })[0].name;
  const biting = { rat: { health: 3, attacks: [{ pattern: 'nip', damage: 1 }] } };
  expect(nameOf({ 'Big-Rat': { health: 3 } })).toBe('enemies');
  expect(nameOf({ rat: { name: 'Rat', hp: 3 } })).toBe('team_enemies');
  expect(nameOf({ rat: { health: 'low' } })).toBe('team_enemies');
  expect(nameOf([{ health: 3 }, { health: 3 }])).toBe('team_enemies');
  expect(nameOf([{ id: 'rat', ...biting.rat }])).toBe('team_enemies');
  expect(nameOf([{ id: 'rat', ...biting.rat }], { 'attack_patterns.json': [{ id: 'nip' }] })).toBe('enemies');
});

test('references are found at any depth, in lists and in keys, and what names nothing is excepted', () => {
  const items = { axe: { sprite: 'axe', makes: 'log' }, log: { sprite: 'log', makes: '' } };
  const shops = [
    { id: 's', stock: ['axe'], deals: [{ what: 'log', n: 1 }], cost: { axe: 1, log: 2 }, item: 'axe', mood: 'glad' },
    { id: 't', stock: [], deals: null, cost: {}, item: 'gone', mood: 'sad' },
  ];
  expect(references({ 'items.json': items, 'shops.json': shops })).toEqual([
    ['items.makes', 'items', ''],
    ['shops.stock', 'items'],
    ['shops.deals.what', 'items'],
    ['shops.cost', 'items'],
    ['shops.item', 'items', 'gone'],
  ]);
});

test('a number is a reference only where its field says so', () => {
  const skills = [{ id: 1 }, { id: 2 }];
  const heroes = [
    { id: 10, level: 1, skills: 2, skill: 2, skillIds: [1, 2] },
    { id: 11, level: 2, skills: 1, skill: -1, skillIds: [] },
  ];
  expect(references({ 'skills.json': skills, 'heroes.json': heroes })).toEqual([
    ['heroes.skill', 'skills', -1],
    ['heroes.skillIds', 'skills'],
  ]);
});

test('a field that names another table’s records is no id, though it never repeats', () => {
  const files = { 'items.json': [{ id: 'a' }, { id: 'b' }], 'loot.json': [{ item_id: 'a' }, { item_id: 'b' }] };
  expect(summary(files)[1]).toEqual(['loot', undefined, undefined, '0,1']);
  expect(references(files)).toEqual([['loot.item_id', 'items']]);
});

import { describe, expect, test } from 'vitest';
import { setAt } from '../../../src-shared/change/path';
import { validate } from '../../../src-shared/checks/validate';
import { defineFields } from '../../../src-shared/data/define-fields';
import { partOf, tiedUnits } from '../../../src-shared/data/draft/part';
import { dropSchema } from '../../../src-shared/data/draft/schema-needs';
import { contextOf, schemasOf } from '../../../src-shared/data/draft/schemas';
import { fieldsOfCollection } from '../../../src-shared/data/infer';
import { EMPTY_CONTEXT } from '../../../src-shared/data/project-context';
import { createRecord } from '../../../src-shared/data/records';
import { startCollection } from '../../../src-shared/data/sheet/new-collection';
import { teamFieldOf } from '../../../src-shared/data/team-fields';

const master = { boats: { petrel: { crew: '12', sails: 2 }, tern: { crew: 'many', sails: 1 }, raft: { sails: 0 } } };

/** `changes` has what differs in each field, by its old key; null removes one. */
function define(data, changes, published = {}, reading = undefined) {
  const was = [...fieldsOfCollection(data, schemasOf(data, published), 'boats')]
    .filter(([key]) => key !== 'id')
    .map(([key, field]) => teamFieldOf(key, key, field));
  const added = Object.keys(changes).filter((key) => !was.some((field) => field.key === key));
  const fields = [...was, ...added.map((key) => ({ ...teamFieldOf(key, key, { kind: 'string' }), from: '' }))]
    .filter(({ key }) => changes[key] !== null)
    .map((field) => ({ ...field, ...changes[field.key] }));
  return defineFields(data, published, { collection: 'boats', title: 'Boats', fields, was, language: 'en', reading });
}

describe('a migration', () => {
  test('to a number asks about 1,200, and takes yes and no for 1 and 0', () => {
    const game = { boats: { a: { crew: '1,200', armed: true }, b: { crew: 'no', armed: false } } };
    const numbers = { crew: { type: 'number' }, armed: { type: 'number' } };
    expect(define(game, numbers).doubts).toEqual([{ text: '1,200', whole: 1200, decimal: 1.2 }]);
    expect(define(game, numbers, {}, 'whole').data.boats).toEqual({
      a: { crew: 1200, armed: 1 },
      b: { crew: 0, armed: 0 },
    });
  });

  test('that renames the name has a new record take the new key', () => {
    const { data } = define({ boats: { a: { name: 'Tern', port: 'Brest' } } }, { name: { key: 'called' } });
    const made = createRecord(data, schemasOf(data, {}), { collection: 'boats', id: 'b' }, { name: 'Petrel' });
    expect(made.boats.b).toEqual({ called: 'Petrel' });
  });

  test('swaps two keys, each in its place', () => {
    const { data, misfits } = define(master, { crew: { key: 'sails' }, sails: { key: 'crew' } });
    expect([JSON.stringify(data.boats.petrel), misfits]).toEqual(['{"sails":"12","crew":2}', []]);
  });

  test('lists the values that a renamed field replaces, and converts those that it finds', () => {
    const { data, misfits } = define(master, { crew: { key: 'sails' }, sails: null });
    expect(data.boats).toEqual({ petrel: { sails: '12' }, tern: { sails: 'many' }, raft: { sails: '0' } });
    expect(misfits.map(({ value }) => value)).toEqual([2, 1]);
  });

  test('keeps numbers, and the one that means none, in a reference to a numbered table', () => {
    const game = { ports: { 7: {} }, boats: { a: { port: 7 }, b: { port: -1 }, c: { port: 8 } } };
    const { data, misfits } = define(game, { port: { type: 'reference', collection: 'ports', isNumeric: true } });
    expect([data.boats, misfits.length]).toEqual([{ a: { port: 7 }, b: { port: -1 }, c: {} }, 1]);
    expect(validate(data, contextOf(data, EMPTY_CONTEXT))).toEqual([]);
  });

  test('keeps what a schema written by hand says, under the new key', () => {
    const properties = { id: { type: 'string' }, sails: { type: 'integer', maximum: 9, description: 'Set ones' } };
    const published = { boats: { type: 'array', items: { properties, required: ['id', 'sails'] } } };
    const { items } = schemasOf(define(master, { sails: { key: 'masts' } }, published).data, published).boats;
    expect(items).toMatchObject({
      properties: { id: properties.id, masts: properties.sails },
      required: ['id', 'masts'],
    });
    expect(Object.keys(items.properties)).toEqual(['id', 'masts', 'crew']);
  });
});

describe('publishing part', () => {
  const check = (data) => validate(data, contextOf(data, EMPTY_CONTEXT));
  const going = (draft, unit) => [...partOf({ master, draft, schemas: {}, only: [unit], check }).units].sort();

  test.each([{ type: 'number' }, { key: 'hands' }])('a change of %j goes whole, with no other edit', (change) => {
    const draft = setAt(define(master, { crew: change }).data, ['boats', 'raft', 'sails'], 5);
    for (const unit of ['$schemas:boats', 'boats:petrel', 'boats:tern'])
      expect(going(draft, unit)).toEqual(['$schemas:boats', 'boats:petrel', 'boats:tern']);
    expect(going(draft, 'boats:raft')).toEqual(['boats:raft']);
    const request = { master, draft, schemas: {} };
    expect([...tiedUnits(request, 'boats:tern')].sort()).toEqual(going(draft, 'boats:tern'));
    expect(JSON.stringify(dropSchema(request, 'boats'))).toBe(
      JSON.stringify(setAt(master, ['boats', 'raft', 'sails'], 5)),
    );
  });

  test('a value takes its new field along, and a new field takes no value', () => {
    const draft = setAt(define(master, { flag: {} }).data, ['boats', 'raft', 'flag'], 'red');
    expect(going(draft, 'boats:raft')).toEqual(['$schemas:boats', 'boats:raft']);
    expect(going(draft, '$schemas:boats')).toEqual(['$schemas:boats']);
    expect([...tiedUnits({ master, draft, schemas: {} }, 'boats:raft')]).toEqual(['boats:raft']);
  });
});

describe('a collection started from a file', () => {
  const start = (text) =>
    startCollection({}, {}, { text, file: 'f.csv', collection: 'boats', languages: ['en', 'fr'] }).data.boats;

  test.each([
    ['id,name,top_speed,code,armed\npetrel,Petrel,7.5,007,true\ntern,Tern,,12,false'],
    ['\ufeffBoats, 2024\r\n\r\nNom;Top speed;Code;Armed\r\nPetrel;7,5;007;oui\r\nTern;;12;non\r\n;;;\r\n'],
    ['id, name, top_speed, code, armed\npetrel, Petrel, 7.5, 007, true\ntern, Tern, , 12, false'],
    ['NAME\tID\tTOP SPEED\tCODE\tARMED\nPetrel\tpetrel\t7.5\t007\tyes\nTern\ttern\t\t12\tno\n'],
  ])('gives each column the type of all its cells: %j', (text) => {
    expect(start(text)).toEqual({
      petrel: { name: 'Petrel', top_speed: 7.5, code: '007', armed: true },
      tern: { name: 'Tern', code: '12', armed: false },
    });
  });

  test('reads an export back, and a bare list of names', () => {
    expect(start('id,name.en,name.fr,stats.hp,tags\ntern,Tern,Sterne,3,"[""a""]"')).toEqual({
      tern: { name: { en: 'Tern', fr: 'Sterne' }, stats: { hp: 3 }, tags: ['a'] },
    });
    expect(Object.keys(start('Name\nTern\n"Tern, the second"\nTern'))).toEqual(['tern', 'tern_the_second', 'tern_2']);
  });

  test.each([
    ['', /is empty/],
    ['id,Crew,crew\na,1,2', /line 1.*"crew" stands twice/],
    ['"name,crew"\n"Tern,3"', /line 1: the whole row is in one cell/],
    ['id,name;\ntern,Tern;\n', /line 1: the whole row is in one cell/],
    ['id,name\na,A\n"tern,""Tern, big"""\n', /line 3: the whole row is in one cell/],
  ])('refuses %j', (text, cause) => {
    expect(() => start(text)).toThrow(cause);
  });
});

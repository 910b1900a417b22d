import { expect, test } from 'vitest';
import * as z from 'zod';
import { COLLECTIONS, SETTINGS, WORLD } from '../../../src-shared/data/collections';
import { fieldFromJsonSchema, fieldFromZod } from '../../../src-shared/data/fields';
import { conditionList } from '../../../src-shared/data/schema/rules';
import { inventoryItem } from '../../../src-shared/data/schema/story';

/** Steps and conditions hold themselves, so they are followed twice. */
function spelt(field, nesting = 2) {
  const left = field.role === 'steps' || field.role === 'conditions' ? nesting - 1 : nesting;
  const members = (map) => map && [...map].map(([key, inner]) => [key, spelt(inner, left)]);
  const item = field.item && left >= 0 ? spelt(field.item, left) : undefined;
  return { ...field, item, fields: members(field.fields), cases: members(field.cases) };
}

const sections = Object.entries({ ...COLLECTIONS, ...SETTINGS, world: WORLD }).map(([name, { schema }]) => [
  name,
  schema,
]);

test.each([...sections, ['an item', inventoryItem], ['conditions', conditionList]])(
  'the fields of %s are those of its whole JSON Schema',
  (_name, schema) => {
    const whole = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
    expect(spelt(fieldFromZod(schema))).toEqual(spelt(fieldFromJsonSchema(whole)));
  },
);

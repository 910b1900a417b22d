import { Batch } from '../change/batch';
import { asObject, entriesOf, equal, isList, isObject, type Json, type JsonObject, own } from '../change/json';
import type { Path } from '../change/path';
import { Failure } from '../project/failure';
import type { Field } from './fields';
import { formatOf } from './format';
import { isText } from './infer';
import { recordField } from './project-context';
import { cellOf, readCell } from './sheet/cells';

export interface Conversion {
  readonly data: JsonObject;
  /** The values that the new type cannot hold, and that are cleared. */
  readonly misfits: readonly { readonly path: Path; readonly value: Json }[];
}

/** A value as a field of another type holds it: read as a spreadsheet's cell would be. Undefined if it does not fit. */
function converted(value: Json, field: Field, data: JsonObject): Json | undefined {
  if (field.kind === 'any' && !isText(field)) return value;
  if (field.kind === 'list') {
    const items = (isList(value) ? value : [value]).map((item) => converted(item, field.item, data));
    return items.every((item) => item !== undefined) ? items : undefined;
  }
  if (isList(value)) return value.length === 1 && value[0] !== undefined ? converted(value[0], field, data) : undefined;
  if (isObject(value)) {
    const texts = entriesOf(value).map(([, words]) => words);
    if (!texts.every((words) => typeof words === 'string')) return undefined;
    return isText(field) ? value : texts.length === 1 ? converted(texts[0] ?? '', field, data) : undefined;
  }
  try {
    const read = readCell(cellOf(value), field, data, typeof value === 'number' ? '.' : undefined);
    if (field.kind === 'choice' && !field.options.some((option) => option.value === read)) return undefined;
    const isDangling =
      field.kind === 'reference' && own(asObject(own(data, field.collection)), String(read)) === undefined;
    return isDangling ? undefined : read;
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

/** Converts these fields of every record of a collection to the types that `schemas` now give them. */
export function convertFields(
  data: JsonObject,
  schemas: JsonObject,
  collection: string,
  keys: readonly string[],
): Conversion {
  const [batch, record] = [new Batch(data), recordField(collection, schemas, formatOf(data))];
  const misfits: { path: Path; value: Json }[] = [];
  for (const [id, stored] of entriesOf(asObject(own(data, collection)))) {
    for (const key of keys) {
      const [value, field] = [
        own(asObject(stored), key),
        record.kind === 'object' ? record.fields.get(key) : undefined,
      ];
      if (value === undefined || !field) continue;
      const next = value === null ? undefined : converted(value, field, data);
      const isBlank = value === null || value === '' || equal(value, []);
      if (next === undefined && !isBlank) misfits.push({ path: [collection, id, key], value });
      if (!equal(next, value)) batch.set([collection, id, key], next);
    }
  }
  return { data: batch.result(), misfits };
}

import { asObject, entriesOf, isObject, type Json, type JsonObject, keysOf, own } from '../../change/json';
import { childOf } from '../../change/path';
import { type Field, memberField } from '../fields';
import { fieldsOfCollection, inferField, isText } from '../infer';
import { fold } from '../names';
import { unguardFormula } from './cells';

export interface SheetColumn {
  /** The dotted path inside a record, in the data's own spelling. */
  readonly name: string;
  readonly field: Field | undefined;
  /** For one language of a text. */
  readonly isLanguage: boolean;
}

function loosely(name: string): string {
  return fold(name).replace(/[\s_-]+/g, '');
}

/** The key that a word of a header means: itself, or a known key or label in another case or spacing. */
function keyFor(word: string, field: Field | undefined, values: readonly Json[], isRecased: boolean): string {
  const known = field?.kind === 'object' ? [...field.fields] : [];
  const keys = [...known.map(([key]) => key), ...new Set(values.flatMap((value) => keysOf(asObject(value))))];
  const byLabel = known.find(
    ([, { label }]) => label && [label.en, label.fr].map(loosely).includes(loosely(word)),
  )?.[0];
  return (
    keys.find((key) => key === word) ??
    keys.find((key) => loosely(key) === loosely(word)) ??
    byLabel ??
    (isRecased ? word.toLowerCase() : word)
  );
}

/** Reads a header's cell against a collection. `isRecased` says that the header's case was changed, as in `ID;NAME`. */
export function columnReader(
  data: JsonObject,
  schemas: JsonObject,
  collection: string,
  isRecased: boolean,
): (heading: string) => SheetColumn {
  const records = entriesOf(asObject(own(data, collection))).map(([, record]) => record);
  const root: Field = { kind: 'object', fields: fieldsOfCollection(data, schemas, collection) };
  return (heading) => {
    const whole = unguardFormula(heading).trim();
    const words = root.fields.has(whole) ? [whole] : whole.split('.').map((word) => word.trim());
    let [values, isLanguage]: [Json[], boolean] = [records, false];
    let field: Field | undefined = root;
    const keys = words.map((word) => {
      const key = keyFor(word, field, values, isRecased);
      isLanguage = isText(field);
      field = isLanguage ? { kind: 'string' } : memberField(field, values[0], key);
      values = values.flatMap((value) => {
        const member = childOf(value, isObject(value) ? key : Number(key));
        return member === undefined ? [] : [member];
      });
      if (!field || field.kind === 'variant') field = inferField(values);
      return key;
    });
    return { name: keys.join('.'), field, isLanguage };
  };
}

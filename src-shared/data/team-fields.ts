import {
  asList,
  asObject,
  type Entry,
  entriesOf,
  isObject,
  type Json,
  type JsonObject,
  objectOf,
  own,
  withKey,
} from '../change/json';
import { type Phrase, phrase } from '../messages/language';
import { type Field, labelFromKey } from './fields';
import { formatOf } from './format';
import { fieldsOfCollection, isText } from './infer';
import { recordField, recordSchemaIn } from './record-fields';
import type { Wording } from './words';

export const TEAM_TYPES = ['text', 'translated', 'number', 'boolean', 'choice', 'reference', 'other'] as const;
/** `other` is a part of a schema written by hand, which the studio leaves as it is. */
export type TeamType = (typeof TEAM_TYPES)[number];

export const TYPE_NAMES: Readonly<Record<TeamType, Phrase>> = {
  text: phrase('Text', 'Texte'),
  translated: phrase('Translated text', 'Texte traduit'),
  number: phrase('Number', 'Nombre'),
  boolean: phrase('Yes or no', 'Oui ou non'),
  choice: phrase('Choice', 'Choix'),
  reference: phrase('Reference', 'Référence'),
  other: phrase('Anything', 'Libre'),
};

/** One field of a team's own collection, as a designer defines it. */
export interface TeamField {
  readonly key: string;
  /** The key that it had. Empty for a new field. */
  readonly from: string;
  readonly label: string;
  readonly type: TeamType;
  readonly isList: boolean;
  readonly choices: readonly string[];
  readonly collection: string;
  /** For a reference: whether its ids are written as numbers, and the values that name no record. */
  readonly isNumeric: boolean;
  readonly except: readonly Json[];
}

function typeOf(field: Field): TeamType {
  if (isText(field)) return 'translated';
  if (field.kind === 'string') return 'text';
  return field.kind === 'number' || field.kind === 'boolean' || field.kind === 'choice' || field.kind === 'reference'
    ? field.kind
    : 'other';
}

export function teamFieldOf(key: string, label: string, field: Field): TeamField {
  const inner = field.kind === 'list' ? field.item : field;
  return {
    key,
    from: key,
    label,
    type: typeOf(inner),
    isList: field.kind === 'list',
    choices: inner.kind === 'choice' ? inner.options.map(({ value }) => String(value)) : [],
    collection: inner.kind === 'reference' ? inner.collection : '',
    isNumeric: inner.kind === 'reference' && inner.isNumeric === true,
    except: (inner.kind === 'reference' && inner.except) || [],
  };
}

/** A collection's fields, less the `name` that forms offer to records which do without one. */
export function fieldsInUse({ data, schemas, t }: Wording, collection: string): TeamField[] {
  const records = entriesOf(asObject(own(data, collection))).map(([, record]) => asObject(record));
  const isNameless =
    recordField(collection, schemas, formatOf(data)).kind !== 'object' &&
    records.length > 0 &&
    records.every(({ name }) => name === undefined);
  return [...fieldsOfCollection(data, schemas, collection)]
    .filter(([key]) => key !== 'name' || !isNameless)
    .map(([key, field]) => teamFieldOf(key, t(field.label ?? labelFromKey(key)), field));
}

function valueSchema({ type, choices, collection, isNumeric, except }: TeamField): JsonObject {
  switch (type) {
    case 'text':
      return { type: 'string' };
    case 'translated':
      return {
        anyOf: [{ type: 'string' }, { type: 'object', additionalProperties: { type: 'string' } }],
        'x-role': 'text',
      };
    case 'choice':
      return { type: 'string', enum: choices };
    case 'reference':
      return {
        type: isNumeric ? 'integer' : 'string',
        'x-reference': collection,
        ...(except.length > 0 && { 'x-except': except }),
      };
    case 'other':
      return {};
    default:
      return { type };
  }
}

export function hasSameShape(a: TeamField, b: TeamField): boolean {
  return (
    a.type === b.type &&
    a.isList === b.isList &&
    a.collection === b.collection &&
    a.isNumeric === b.isNumeric &&
    a.choices.join('\n') === b.choices.join('\n')
  );
}

export function isRenamed({ from, key }: TeamField): boolean {
  return from !== '' && from !== key;
}

export function propertyOf(field: TeamField): JsonObject {
  return { title: field.label, ...(field.isList ? { type: 'array', items: valueSchema(field) } : valueSchema(field)) };
}

/** A collection's fields as a designer leaves them, and as they `was` shown, with labels in `language`. */
export interface TeamFields {
  readonly title: string;
  readonly fields: readonly TeamField[];
  readonly was: readonly TeamField[];
  readonly language: string;
}

/** What a field's part of a schema says whatever its type. */
const WORDS = ['title', 'description', 'x-title-fr', 'x-description-fr'];

/** The JSON Schema of a record with these fields. What `schema` says beyond them, and of a field left as it `was`, is kept. */
export function withTeamFields(
  schema: JsonObject | undefined,
  { title, fields, was, language }: TeamFields,
): JsonObject {
  const root = schema ?? { $schema: 'https://json-schema.org/draft/2020-12/schema', title, type: 'object' };
  const record = recordSchemaIn(root);
  const defined = fields.map((field): Entry => {
    const [earlier, written] = [
      was.find(({ key }) => key === field.from),
      own(asObject(record.properties), field.from),
    ];
    if (!earlier || !isObject(written)) return [field.key, propertyOf(field)];
    const words = entriesOf(written).filter(([key]) => WORDS.includes(key));
    const shaped = hasSameShape(earlier, field) ? written : { ...propertyOf(field), ...objectOf(words) };
    const titleKey = language === 'fr' && written['x-title-fr'] !== undefined ? 'x-title-fr' : 'title';
    const isLabelKept = earlier.label === field.label && (!isRenamed(field) || written.title !== undefined);
    return [field.key, isLabelKept ? shaped : withKey(shaped, titleKey, field.label)];
  });
  // What the designer was not shown, such as `id` or a bound on one of the studio's fields, stays in its place.
  const isUnseen = (key: Json): boolean => ![...was, ...fields].some((field) => field.key === key);
  const properties = entriesOf(asObject(record.properties)).reduce(
    (all, entry, index) => (isUnseen(entry[0]) ? all.toSpliced(index, 0, entry) : all),
    defined,
  );
  const required =
    record.required &&
    asList(record.required).flatMap(
      (key) => fields.find(({ from }) => from === key)?.key ?? (isUnseen(key) ? [key] : []),
    );
  const changed = withKey(withKey(record, 'properties', objectOf(properties)), 'required', required);
  const replace = (part: JsonObject): JsonObject =>
    part === record
      ? changed
      : objectOf(
          entriesOf(part).map(
            ([key, value]) =>
              [key, value === record || key === 'patternProperties' ? replace(asObject(value)) : value] as const,
          ),
        );
  return replace(root);
}

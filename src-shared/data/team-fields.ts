import { asList, asObject, entriesOf, type JsonObject, objectOf, own, withKey } from '../change/json';
import type { Field } from './fields';
import { isText } from './infer';
import { recordSchemaIn } from './project-context';

/** `other` is a part of a schema written by hand, which the studio leaves as it is. */
export type TeamType = 'text' | 'translated' | 'number' | 'boolean' | 'choice' | 'reference' | 'other';

/** One field of a team's own collection, as a designer defines it. */
export interface TeamField {
  readonly key: string;
  readonly label: string;
  readonly type: TeamType;
  readonly isList: boolean;
  readonly choices: readonly string[];
  readonly collection: string;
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
    label,
    type: typeOf(inner),
    isList: field.kind === 'list',
    choices: inner.kind === 'choice' ? inner.options.map(({ value }) => String(value)) : [],
    collection: inner.kind === 'reference' ? inner.collection : '',
  };
}

function valueSchema({ type, choices, collection }: TeamField): JsonObject {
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
      return { type: 'string', 'x-reference': collection };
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
    a.choices.join('\n') === b.choices.join('\n')
  );
}

/** The JSON Schema of a record with these fields. What `schema` says beyond them, and of a field left as it `was`, is kept. */
export function withTeamFields(
  schema: JsonObject | undefined,
  title: string,
  fields: readonly TeamField[],
  was: readonly TeamField[],
): JsonObject {
  const root = schema ?? { $schema: 'https://json-schema.org/draft/2020-12/schema', title, type: 'object' };
  const record = recordSchemaIn(root);
  const properties = fields.map((field) => {
    const [earlier, written] = [was.find(({ key }) => key === field.key), own(asObject(record.properties), field.key)];
    if (earlier && written !== undefined && hasSameShape(earlier, field)) {
      return [
        field.key,
        earlier.label === field.label ? written : withKey(asObject(written), 'title', field.label),
      ] as const;
    }
    return [
      field.key,
      { title: field.label, ...(field.isList ? { type: 'array', items: valueSchema(field) } : valueSchema(field)) },
    ] as const;
  });
  const required =
    record.required && asList(record.required).filter((key) => fields.some((field) => field.key === key));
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

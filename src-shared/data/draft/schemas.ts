import { asObject, entriesOf, equal, isObject, type JsonObject, keysOf, own, withKey } from '../../change/json';
import { memoize } from '../../change/memo';
import { type Conflict, type Merged, merge, type Side } from '../../change/merge';
import { Failure, messageOf } from '../../messages/failure';
import { phrase } from '../../messages/language';
import { SCHEMAS_KEY } from '../collections';
import type { ProjectContext } from '../project-context';
import { isScripted, teamChecker } from '../record-fields';

/** What a file's name cannot hold on one system or another. */
const NO_FILE_NAME = /^$|^\.|[/\\:*?"<>|\p{Cc}]/u;

/** Why this cannot be written as `NAME.schema.json`, if it cannot. */
export function schemaRefusal(name: string, schema: unknown): Failure | undefined {
  const refusal = (en: string, fr: string): Failure => new Failure('invalid_schema', phrase(en, fr), { refusal: true });
  if (NO_FILE_NAME.test(name))
    return refusal(
      `"${name}" cannot have a schema: no file can be named after it.`,
      `« ${name} » ne peut pas avoir de schéma : aucun fichier ne peut porter ce nom.`,
    );
  if (!isObject(schema))
    return refusal(
      `${SCHEMAS_KEY}.${name}.schema must be a JSON Schema, between { and }.`,
      `${SCHEMAS_KEY}.${name}.schema doit être un schéma JSON, entre { et }.`,
    );
  if (isScripted(schema))
    return refusal(
      `The fields of "${name}" are the exports of ${schema['x-script']}: change them there.`,
      `Les champs de « ${name} » sont les exports de ${schema['x-script']} : modifiez-les là.`,
    );
  try {
    teamChecker(schema);
    return undefined;
  } catch (error) {
    return refusal(
      `That of "${name}" is no usable JSON Schema: ${messageOf(error)}`,
      `Le schéma JSON de « ${name} » est inutilisable : ${messageOf(error)}`,
    );
  }
}

/** By collection: the `schema` that a draft gives it, and the published one that this was made from, as `before`. */
export function draftedSchemas(data: JsonObject): JsonObject {
  return asObject(own(data, SCHEMAS_KEY));
}

function withDrafted(data: JsonObject, drafted: JsonObject): JsonObject {
  return withKey(data, SCHEMAS_KEY, keysOf(drafted).length > 0 ? drafted : undefined);
}

/** The game alone, as the master holds it. */
export function withoutSchemas(data: JsonObject): JsonObject {
  return own(data, SCHEMAS_KEY) === undefined ? data : withDrafted(data, {});
}

/** The draft without the drafted schemas that have just been published. */
export function withoutSchemasOf(draft: JsonObject, published: JsonObject): JsonObject {
  const gone = keysOf(draftedSchemas(published));
  return gone.reduce((data, name) => withDrafted(data, withKey(draftedSchemas(data), name, undefined)), draft);
}

/** Gives a collection this schema in the draft. */
export function withSchema(data: JsonObject, published: JsonObject, name: string, schema: JsonObject): JsonObject {
  const before = own(published, name);
  const refusal = schemaRefusal(name, isScripted(before) ? before : schema);
  if (refusal) throw refusal;
  const entry = equal(before, schema, true) ? undefined : withKey({ schema }, 'before', before);
  return withDrafted(data, withKey(draftedSchemas(data), name, entry));
}

/** A drafted schema takes in what its file has gained since, from git or a text editor. */
function mergedSchema(drafted: JsonObject, published: JsonObject, name: string, keep?: Keep): Merged {
  const { before, schema } = asObject(own(drafted, name));
  const file = own(published, name);
  if (!isObject(file) || equal(before, file, true)) return { value: asObject(schema), conflicts: [] };
  const placed = (conflict: Conflict): Conflict => ({ ...conflict, path: [SCHEMAS_KEY, name, ...conflict.path] });
  const { value, conflicts } = merge(asObject(before), asObject(schema), file, keep && ((one) => keep(placed(one))));
  return { value, conflicts: conflicts.map(placed) };
}

type Keep = (conflict: Conflict) => Side;

const overlaid = memoize((published: JsonObject) =>
  memoize((drafted: JsonObject) =>
    entriesOf(drafted).reduce((schemas, [name, entry]) => {
      const { value } = mergedSchema(drafted, published, name);
      const isUsable = !schemaRefusal(name, asObject(entry).schema) && !schemaRefusal(name, value);
      return isUsable ? withKey(schemas, name, value) : schemas;
    }, published),
  ),
);

/** The team's schemas as this data has them: the published ones, and over them those that it drafts. */
export function schemasOf(data: JsonObject, published: JsonObject): JsonObject {
  const drafted = own(data, SCHEMAS_KEY);
  return isObject(drafted) ? overlaid(published)(drafted) : published;
}

const contexts = memoize((published: ProjectContext) => memoize((schemas: JsonObject) => ({ ...published, schemas })));

export function contextOf(data: JsonObject, published: ProjectContext): ProjectContext {
  const schemas = schemasOf(data, published.schemas);
  return schemas === published.schemas ? published : contexts(published)(schemas);
}

/** Where a schema's file and the draft have each changed the same thing. */
export function schemaClashes(data: JsonObject, published: JsonObject): Conflict[] {
  const drafted = draftedSchemas(data);
  return keysOf(drafted).flatMap((name) => mergedSchema(drafted, published, name).conflicts);
}

export function settleSchemas(data: JsonObject, published: JsonObject, keep: Keep): JsonObject {
  const names = new Set(schemaClashes(data, published).map(({ path }) => String(path[1])));
  return [...names].reduce(
    (result, name) =>
      withSchema(result, published, name, mergedSchema(draftedSchemas(data), published, name, keep).value),
    data,
  );
}

import { Batch } from '../change/batch';
import { asList, asObject, equal, type JsonObject, own, withKey } from '../change/json';
import { laterParts } from '../checks/latest-schema';
import { BASE_SCHEMA, BRANCHING_SCHEMA, formatOf, LATEST_SCHEMA } from '../data/format';
import type { EnumDeclaration } from './declarations';
import { gameLessScenes } from './names';
import type { ParsedScript } from './parse';
import type { VariableTypes } from './variable-types';

/**
 * A working copy in which what was added since `before` is read. Only its version changes, so `withSchemaNeeded` must
 * still make the move, from the version of `before`.
 */
export function readableCopy(data: JsonObject, before: JsonObject): JsonObject {
  const needsLatest =
    data !== before && formatOf(data).version === BRANCHING_SCHEMA && laterParts(data, before).length > 0;
  return needsLatest ? withKey(data, 'schema_version', LATEST_SCHEMA) : data;
}

/** The reverse of `readableCopy`. */
export function inVersionOf(before: JsonObject, data: JsonObject): JsonObject {
  return data.schema_version === before.schema_version ? data : withKey(data, 'schema_version', before.schema_version);
}

/** The game with these enums. A case that it has already keeps its other fields. */
export function withEnums(data: JsonObject, enums: readonly EnumDeclaration[]): JsonObject {
  let batch: Batch | undefined;
  for (const { name, cases } of enums) {
    const stored = asObject(own(asObject(data.story_enums), name));
    const earlier = new Map(asList(stored.cases).map((item) => [asObject(item).id, asObject(item)]));
    const wanted = cases.map(({ id, value }) => withKey(earlier.get(id) ?? { id }, 'value', value));
    if (equal(wanted, stored.cases)) continue;
    batch ??= new Batch(data);
    batch.set(['story_enums', name], withKey(stored, 'cases', wanted));
  }
  return batch?.result() ?? data;
}

function redeclared(data: JsonObject, id: string, fields: JsonObject): JsonObject {
  const stored = asObject(own(asObject(data.facts), id));
  const { type = 'bool' } = stored;
  // A declaration does not tell whole numbers from decimals, unless it starts at a decimal.
  const isStillNumber =
    (type === 'number' && fields.type === 'int') ||
    (type === 'int' &&
      fields.type === 'number' &&
      fields.computed === undefined &&
      Number.isInteger(fields.default ?? 0));
  let fact = stored;
  const set = (key: string, isSame = equal(stored[key], fields[key])): void => {
    if (!isSame) fact = withKey(fact, key, fields[key]);
  };
  const isRetyped = type !== fields.type && !isStillNumber;
  set('type', !isRetyped);
  if (fields.type === 'enum' || type === 'enum') set('enum');
  if (fields.computed !== undefined || gameLessScenes(data).facts.get(id)?.computed !== undefined) set('computed');
  const [firstCase] = gameLessScenes(data).story_enums.get(String(fields.enum))?.cases ?? [];
  const startOf = ({ default: start = firstCase?.id }: JsonObject): string | number =>
    typeof start === 'string' && start !== '' ? start : Number(start ?? 0);
  if (fields.computed === undefined)
    set('default', startOf(stored) === startOf(fields) && !(isRetyped && stored.default === ''));
  const needsFloor = stored.min === undefined && (Number(fields.default) < 0 || isRetyped);
  if (fields.type === 'int' && needsFloor && formatOf(data).version !== BASE_SCHEMA) set('min');
  return fact;
}

/** Gives the facts that exist the type and the start that their `<<declare>>` says, where they differ. */
export function withDeclarations(
  data: JsonObject,
  declarations: ParsedScript['declarations'],
  types: () => VariableTypes,
): JsonObject {
  let batch: Batch | undefined;
  for (const { fact } of declarations) {
    const stored = own(asObject(data.facts), fact.id);
    const wanted = fact.exists ? redeclared(data, fact.id, types().factFields(fact.id)) : undefined;
    if (!wanted || equal(wanted, asObject(stored))) continue;
    batch ??= new Batch(data);
    batch.set(['facts', fact.id], wanted);
  }
  return batch?.result() ?? data;
}

import { asList, asObject, entriesOf, equal, type JsonObject, keysOf, objectOf, own } from '../../change/json';
import { matchItems } from '../../change/match';
import { weave } from '../../change/merge';
import { getAt, type Path, setAt } from '../../change/path';
import { Failure } from '../../project/failure';
import { phrase } from '../../project/language';
import { SCHEMAS_KEY, sectionOf } from '../collections';
import { type Finding, isError } from '../finding';
import { formatOf } from '../format';
import { fieldsOfCollection } from '../infer';
import type { Link } from '../links';
import { recordSchemaIn } from '../project-context';
import { renamesIn } from '../renames';
import { type Difference, differences } from '../review';
import { surveySections } from '../section-survey';
import { hasSameShape, teamFieldOf } from '../team-fields';
import { isRecord } from './changes';
import { draftedSchemas, schemasOf, withoutSchemas } from './schemas';

/**
 * What is published, or held back, as a whole: a record, as `COLLECTION:ID`, a schema, as `$schemas:COLLECTION`, or by its name alone a top-level
 * setting or the order of a collection.
 */
export function unitOf([name, id]: Path): string {
  const isWhole = typeof id !== 'string' || name === 'world' || !isRecord([String(name), id]);
  return isWhole ? String(name) : `${name}:${id}`;
}

export interface Part {
  /** The published game with these units of the draft. */
  readonly data: JsonObject;
  readonly units: ReadonlySet<string>;
  /** Each unit that was not asked for, with the one that needs it. */
  readonly neededBy: ReadonlyMap<string, string>;
}

export interface PartRequest {
  readonly master: JsonObject;
  readonly draft: JsonObject;
  /** The published ones. */
  readonly schemas: JsonObject;
  readonly only: readonly string[];
  check(data: JsonObject): readonly Finding[];
}

function withUnits(
  { master, draft }: PartRequest,
  units: ReadonlySet<string>,
  sections: ReadonlySet<string>,
): JsonObject {
  return [...sections].reduce((data, name) => {
    if (![...units].some((unit) => unit === name || unit.startsWith(`${name}:`))) return data;
    const [was, now] = [
      new Map(entriesOf(asObject(own(master, name)))),
      new Map(entriesOf(asObject(own(draft, name)))),
    ];
    const hasRecords = was.size + now.size > 0 && unitOf([name, 'id']) !== name;
    if (!hasRecords) return setAt(data, [name], own(draft, name));
    const records = (units.has(name) ? weave(now, was) : weave(was, now)).flatMap((id) => {
      const record = (units.has(`${name}:${id}`) ? now : was).get(id);
      return record === undefined ? [] : [[id, record] as const];
    });
    return setAt(data, [name], objectOf(records));
  }, master);
}

/** Whether an entry of a quest's journal has come, gone or moved, which changes what a stage's number means. */
function hasOtherJournal({ master, draft }: PartRequest, quest: string): boolean {
  const [was = [], now = []] = [master, draft].map((data) => asList(getAt(data, ['quests', quest, 'stages'])));
  return was.length !== now.length || matchItems(was, now).some((from, to) => from !== to);
}

/** The keys of a collection's fields that its drafted schema adds, removes or gives another type. */
function redefinedKeys({ master, draft, schemas }: PartRequest, name: string): string[] {
  const drafted = schemasOf(draft, schemas);
  const written = (all: JsonObject): JsonObject => asObject(recordSchemaIn(asObject(own(all, name))).properties);
  const [was, now] = [fieldsOfCollection(master, schemas, name), fieldsOfCollection(draft, drafted, name)];
  return [...new Set([...was.keys(), ...now.keys()])].filter((key) => {
    const [old, fresh] = [was.get(key), now.get(key)];
    if (!old || !fresh) return true;
    const isRewritten = !equal(own(written(schemas), key), own(written(drafted), key));
    return isRewritten && !hasSameShape(teamFieldOf(key, '', old), teamFieldOf(key, '', fresh));
  });
}

/** A value needs the definition of its field, and a definition needs the published values that were converted to it. */
function schemaNeeds(request: PartRequest, list: readonly Difference[]): [unit: string, needed: string][] {
  const { master, draft, schemas } = request;
  return keysOf(draftedSchemas(draft)).flatMap((name) => {
    const [schema, keys] = [unitOf([SCHEMAS_KEY, name]), redefinedKeys(request, name)];
    const isNew = own(master, name) === undefined && own(schemas, name) === undefined && !sectionOf(name);
    const needs: [string, string][] = [];
    for (const { path } of list.filter((difference) => difference.path[0] === name && difference.path.length > 1)) {
      const touched = keys.filter((key) => path.length === 2 || path[2] === key);
      const holds = (data: JsonObject): boolean =>
        touched.some((key) => getAt(data, [...path.slice(0, 2), key]) !== undefined);
      if (isNew || holds(draft) || (holds(master) && path.length > 2)) needs.push([unitOf(path), schema]);
      if (holds(master)) needs.push([schema, unitOf(path)]);
    }
    for (const [key, field] of fieldsOfCollection(draft, schemasOf(draft, schemas), name)) {
      const { collection } = teamFieldOf(key, '', field);
      if (
        collection !== '' &&
        (own(master, collection) ?? own(schemas, collection) ?? sectionOf(collection)) === undefined
      )
        needs.push([schema, unitOf([SCHEMAS_KEY, collection])]);
    }
    return needs;
  });
}

/** For each changed unit, the changed units without which it would mean something else, or nothing. */
function needsOf(
  request: PartRequest,
  list: readonly Difference[],
  changed: ReadonlySet<string>,
  links: readonly (readonly Link[])[],
): Map<string, string[]> {
  const { master, draft } = request;
  const needs = new Map<string, string[]>();
  const need = (unit: string, other: string): void => {
    if (!needs.get(unit)?.push(other)) needs.set(unit, [other]);
  };
  for (const [unit, other] of schemaNeeds(request, list)) need(unit, other);
  for (const [side, found] of links.entries()) {
    for (const { path, collection, id, address } of found) {
      const [user, used] = [unitOf(path), unitOf([collection, id])];
      const isRenumbered = address?.form === 'quests.*.stage' && hasOtherJournal(request, id);
      const isInMaster = side === 0;
      if (getAt(isInMaster ? draft : master, [collection, id]) !== undefined && !isRenumbered) continue;
      // A deletion needs those that named the record to stop, and a new name needs its record.
      if (isInMaster) need(used, user);
      else need(user, used);
    }
  }
  for (const collection of keysOf(withoutSchemas(draft))) {
    for (const [from, to] of renamesIn(master, draft, collection)) {
      need(unitOf([collection, from]), unitOf([collection, to]));
      need(unitOf([collection, to]), unitOf([collection, from]));
    }
  }
  if (!equal({ ...formatOf(master) }, { ...formatOf(draft) }))
    for (const unit of changed) for (const setting of ['schema_version', 'world']) need(unit, setting);
  return needs;
}

/** Some of a draft's changes, with the others that they need. */
export function partOf(request: PartRequest): Part {
  const { master, draft, schemas, only, check } = request;
  const list = differences(master, draft);
  const paths = list.map(({ path }) => path);
  const [changed, sections] = [new Set(paths.map(unitOf)), new Set(paths.map(([name]) => String(name)))];
  const unknown = only.find((unit) => !changed.has(unit));
  if (unknown !== undefined) {
    throw new Failure(
      'not_found',
      phrase(
        `The draft has no change to "${unknown}". Nothing was published.`,
        `Le brouillon ne modifie pas « ${unknown} ». Rien n’a été publié.`,
      ),
    );
  }
  const links = [master, draft].map((data) =>
    surveySections(data, schemasOf(data, schemas)).flatMap((survey) =>
      survey.links.filter(
        ({ path, collection, id }) => changed.has(unitOf([collection, id])) && changed.has(unitOf(path)),
      ),
    ),
  );
  const needs = needsOf(request, list, changed, links);
  const [units, neededBy] = [new Set(only), new Map<string, string>()];
  const add = (unit: string, by: string): void => {
    if (units.has(unit) || !changed.has(unit)) return;
    units.add(unit);
    neededBy.set(unit, by);
  };
  for (;;) {
    for (const unit of units) for (const other of needs.get(unit) ?? []) add(other, unit);
    const [data, count] = [withUnits(request, units, sections), units.size];
    // What is left is subtler, such as a jump to a new label, or a fact that has changed type. An error shows it.
    const faulty = new Set(
      check(data)
        .filter(isError)
        .map(({ path }) => unitOf(path)),
    );
    for (const { path, collection, id } of links.flat()) {
      const [user, used] = [unitOf(path), unitOf([collection, id])];
      if (faulty.has(user) && units.has(user)) add(used, user);
      else if (faulty.has(user) && units.has(used)) add(user, used);
    }
    for (const path of paths.filter((one) => faulty.has(unitOf(one)))) {
      const [record, schema] = [unitOf(path), unitOf([SCHEMAS_KEY, String(path[0])])];
      if (units.has(record)) add(schema, record);
      else if (units.has(schema)) add(record, schema);
    }
    if (units.size === count) return { data, units, neededBy };
  }
}

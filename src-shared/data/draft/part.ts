import { asObject, entriesOf, equal, type JsonObject, objectOf, own } from '../../change/json';
import { unionInOrder } from '../../change/merge';
import { append } from '../../change/multimap';
import { getAt, type Path, setAt } from '../../change/path';
import { Failure } from '../../messages/failure';
import { phrase } from '../../messages/language';
import { SCHEMAS_KEY } from '../collections';
import { type Finding, isError } from '../finding';
import { formatOf } from '../format';
import { isRearranged, journalOf } from '../journal';
import type { Link } from '../links';
import { isRecord } from '../merge/merge-games';
import { type Difference, differences } from '../review';
import { surveySections } from '../section-survey';
import { withSentMarksOf } from '../sent-marks';
import { renameNeeds, withRenamesOf } from './rename-needs';
import { type Drafted, schemaNeeds } from './schema-needs';
import { schemasOf } from './schemas';

/**
 * What is published, or held back, as a whole: a record, as `COLLECTION:ID`, a schema, as `$schemas:COLLECTION`, or by its name alone a top-level
 * setting or the order of a collection.
 */
export function unitOf([name, id]: Path): string {
  const isWhole = typeof id !== 'string' || name === 'world' || (name !== SCHEMAS_KEY && !isRecord([String(name), id]));
  return isWhole ? String(name) : `${name}:${id}`;
}

export interface Part {
  /** The published game with these units of the draft. */
  readonly data: JsonObject;
  readonly units: ReadonlySet<string>;
  /** Each unit that was not asked for, with the one that needs it. */
  readonly neededBy: ReadonlyMap<string, string>;
}

export interface PartRequest extends Drafted {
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
    const records = (units.has(name) ? unionInOrder(now, was) : unionInOrder(was, now)).flatMap((id) => {
      const record = (units.has(`${name}:${id}`) ? now : was).get(id);
      return record === undefined ? [] : [[id, record] as const];
    });
    return setAt(data, [name], objectOf(records));
  }, master);
}

/** For each changed unit, the changed units without which it would mean something else, or nothing. */
function needsOf(
  request: Drafted,
  list: readonly Difference[],
  changed: ReadonlySet<string>,
  links: readonly (readonly Link[])[],
): Map<string, string[]> {
  const { master, draft } = request;
  const needs = new Map<string, string[]>();
  const need = (unit: string, other: string): void => append(needs, unit, other);
  for (const [unit, other] of schemaNeeds(request, list)) need(unitOf(unit), unitOf(other));
  for (const [side, found] of links.entries()) {
    for (const { path, collection, id, address } of found) {
      const [user, used] = [unitOf(path), unitOf([collection, id])];
      const isRenumbered =
        address?.form === 'quests.*.stage' && isRearranged(journalOf(master, id), journalOf(draft, id));
      const isInMaster = side === 0;
      if (getAt(isInMaster ? draft : master, [collection, id]) !== undefined && !isRenumbered) continue;
      // A deletion needs those that named the record to stop, and a new name needs its record.
      if (isInMaster) need(used, user);
      else need(user, used);
    }
  }
  for (const [unit, other] of renameNeeds(request)) need(unitOf(unit), unitOf(other));
  if (!equal({ ...formatOf(master) }, { ...formatOf(draft) }))
    for (const unit of changed) for (const setting of ['schema_version', 'world']) need(unit, setting);
  return needs;
}

/** The links from one changed unit to another: the master's, then the draft's. */
function linksAmong({ master, draft, schemas }: Drafted, changed: ReadonlySet<string>): Link[][] {
  return [master, draft].map((data) =>
    surveySections(data, schemasOf(data, schemas)).flatMap((survey) =>
      survey.links.filter(
        ({ path, collection, id }) => changed.has(unitOf([collection, id])) && changed.has(unitOf(path)),
      ),
    ),
  );
}

/** A record that a rename touched counts even where it reads the same, as when two alike swap their ids. */
function changedUnits(request: Drafted, list: readonly Difference[]): Set<string> {
  return new Set([...list.map(({ path }) => path), ...renameNeeds(request).flat()].map(unitOf));
}

function reachedFrom(start: string, edges: ReadonlyMap<string, readonly string[]>): Set<string> {
  const reached = new Set([start]);
  for (const unit of reached) for (const next of edges.get(unit) ?? []) reached.add(next);
  return reached;
}

/** A unit and those that both need it and are needed by it, as in a rename or a conversion. They go or stay together. */
export function tiedUnits(request: Drafted, unit: string): ReadonlySet<string> {
  const list = differences(request.master, request.draft);
  const changed = changedUnits(request, list);
  const needs = needsOf(request, list, changed, linksAmong(request, changed));
  const users = new Map<string, string[]>();
  for (const user of reachedFrom(unit, needs)) for (const used of needs.get(user) ?? []) append(users, used, user);
  return reachedFrom(unit, users);
}

/** Some of a draft's changes, with the others that they need. */
export function partOf(request: PartRequest): Part {
  const { master, draft, only, check } = request;
  const list = differences(master, draft);
  const paths = list.map(({ path }) => path);
  const changed = changedUnits(request, list);
  const sections = new Set([...paths, ...renameNeeds(request).flat()].map(([name]) => String(name)));
  const unknown = only.find((unit) => !changed.has(unit));
  if (unknown !== undefined) {
    throw new Failure(
      'not_found',
      phrase(
        `The draft has no change to "${unknown}". Nothing was published.`,
        `Le brouillon ne modifie pas « ${unknown} ». Rien n’a été publié.`,
      ),
    );
  }
  const links = linksAmong(request, changed);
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
    // Other dependencies, such as a jump to a new label or a fact's new type, are found by the errors that they cause.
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
    if (units.size > count) continue;
    const marked = withSentMarksOf(data, draft, ({ collection, id }) => units.has(unitOf([collection, id])));
    return { data: withRenamesOf(marked, request, (path) => units.has(unitOf(path))), units, neededBy };
  }
}

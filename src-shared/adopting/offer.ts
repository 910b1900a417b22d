import {
  asObject,
  entriesOf,
  equal,
  isList,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  objectOf,
  own,
} from '../change/json';
import { startsWith } from '../change/path';
import { validate } from '../checks/validate';
import { COLLECTIONS, isCollectionName } from '../data/collections';
import { fieldFromZod } from '../data/fields';
import { isError } from '../data/finding';
import { formatOf } from '../data/format';
import { slug } from '../data/names';
import { EMPTY_CONTEXT, NO_SCHEMAS } from '../data/project-context';
import { isCollection } from '../data/record-fields';
import type { TableSource } from '../project/config';
import type { OfferedTable } from '../tables/api';
import { type FoundTable, findTables } from '../tables/find';
import { guessIdField, idChoices, namedIdField } from '../tables/guess-id';
import { isReservedName } from '../tables/names';
import { findReferences, type Target } from '../tables/references';
import { readTable, type Table } from '../tables/table';
import { subjectOf } from '../tables/words';

const IDS_SHOWN = 3;
/** Keys that say nothing of what is under them. */
const VAGUE = /^(data|list|entries|records|rows|values|table|all|content|results?|lines)$/;

/** What the project has already. */
export interface Known {
  readonly game: JsonObject;
  readonly sources: readonly TableSource[];
}

interface Candidate extends FoundTable {
  readonly file: string;
  /** The names that suit it, best first. */
  readonly names: readonly [string, ...string[]];
}

interface Read extends Candidate {
  readonly table: Table;
}

export function isSamePlace(a: Omit<TableSource, 'name'>, b: Omit<TableSource, 'name'>): boolean {
  return a.file === b.file && equal(a.under ?? [], b.under ?? []);
}

function candidatesIn(file: string, value: Json, { sources }: Known): Candidate[] {
  const steps = file
    .replace(/\.json$/i, '')
    .split('/')
    .map(slug);
  const [stem, folder] = [steps.at(-1) || 'table', steps.at(-2) ?? ''];
  const taken = sources.filter((source) => source.file === file).map(({ under = [] }) => under);
  const all = findTables(value);
  return all
    .filter(({ under }) => !taken.some((other) => startsWith(under, other) || startsWith(other, under)))
    .map((found): Candidate => {
      const key = slug(found.under.at(-1) ?? '');
      if (key === '' || key === stem || (all.length === 1 && VAGUE.test(key)))
        return { ...found, file, names: folder ? [stem, `${folder}_${stem}`] : [stem] };
      return { ...found, file, names: all.length === 1 ? [key, stem, `${stem}_${key}`] : [key, `${stem}_${key}`] };
    });
}

function readAll(candidates: readonly Candidate[], ids: readonly TableSource[]): Read[] {
  const sure = candidates.map(({ stored, names }) => readTable(stored, namedIdField(stored, names[0])));
  return candidates.map((candidate, index) => {
    const isForeign = (field: string, keys: ReadonlySet<string>): boolean =>
      sure.some(
        ({ records, idKind }, other) =>
          other !== index &&
          idKind !== 'place' &&
          (idKind === 'text' || subjectOf(field) === subjectOf(candidates[other]?.names[0] ?? '')) &&
          [...keys].every((key) => own(records, key) !== undefined),
      );
    const { stored, names, file, under } = candidate;
    const chosen = ids.find((source) => isSamePlace(source, { file, under: [...under] }));
    return {
      ...candidate,
      table: readTable(stored, chosen ? chosen.id : guessIdField(stored, { name: names[0], isForeign })),
    };
  });
}

/** Whether most of a table's fields are those of the studio's collection of that name. Every table may have a name and a description. */
function hasOurFields(name: string, { records, idKind }: Table): boolean {
  const ours = isCollectionName(name) ? fieldFromZod(COLLECTIONS[name].schema) : undefined;
  if (ours?.kind !== 'object' || idKind === 'place') return false;
  const fields = [...new Set(entriesOf(records).flatMap(([, record]) => keysOf(asObject(record))))].filter(
    (key) => !['id', 'name', 'description'].includes(key),
  );
  return fields.length === 0 || fields.filter((key) => ours.fields.has(key)).length > fields.length / 2;
}

/** The tables that can be the studio's own collections: they have their name and their fields, and then no error. */
function ownCollections(all: readonly Read[], { game }: Known): Map<string, Read> {
  const ours = new Map<string, Read>();
  for (const read of all) {
    const [name] = read.names;
    if (!ours.has(name) && own(game, name) === undefined && hasOurFields(name, read.table)) ours.set(name, read);
  }
  // Leaving one out may break the references of another.
  for (let hasFaults = ours.size > 0; hasFaults; ) {
    const data = objectOf([
      ...entriesOf(game),
      ...[...ours].map(([name, { table }]) => [name, table.records] as const),
    ]);
    hasFaults =
      validate(data, EMPTY_CONTEXT).filter((found) => isError(found) && ours.delete(String(found.path[0]))).length > 0;
  }
  return ours;
}

function nameAll(all: readonly Read[], known: Known): Map<Read, string> {
  const names = new Map([...ownCollections(all, known)].map(([name, read]) => [read, name]));
  const taken = new Set([...keysOf(known.game), ...names.values()]);
  const isFree = (name: string): boolean => !taken.has(name) && !isCollectionName(name) && !isReservedName(name);
  // When two tables want one name, a table that is a whole file gets it before one that is nested in a file.
  for (const read of all.toSorted((a, b) => a.under.length - b.under.length).filter((each) => !names.has(each))) {
    const [first, ...others] = read.names;
    const wanted = isCollectionName(first) || isReservedName(first) ? [`team_${first}`, ...others] : read.names;
    let name = wanted.find(isFree);
    for (let n = 2; name === undefined; n++) name = [`${wanted[0]}_${n}`].find(isFree);
    taken.add(name);
    names.set(read, name);
  }
  return names;
}

/** The collections of a game, as what a reference may name. */
export function targetsIn(game: JsonObject): Target[] {
  return entriesOf(game).flatMap(([name, records]) =>
    isObject(records) && isCollection(name, records, NO_SCHEMAS, formatOf(game))
      ? [{ name, table: { records, idKind: 'text' as const } }]
      : [],
  );
}

/** The tables in a folder's JSON files, each with a free name, its likely id and its likely references. */
export function offerOf(
  files: ReadonlyMap<string, Json>,
  known: Known,
  ids: readonly TableSource[] = [],
): OfferedTable[] {
  const all = readAll(
    [...files].flatMap(([file, value]) => candidatesIn(file, value, known)),
    ids,
  );
  const names = nameAll(all, known);
  const named = all.map((read) => ({ ...read, name: names.get(read) ?? '' }));
  const targets = [...targetsIn(known.game), ...named];
  return named.map(({ name, file, under, stored, table, names: [wanted] }) => ({
    name,
    file,
    under: under.length > 0 ? [...under] : undefined,
    id: table.idField,
    count: table.rows.size,
    isList: isList(stored),
    idChoices: idChoices(stored),
    firstIds: keysOf(table.records).slice(0, IDS_SHOWN),
    standIns: table.standIns.length,
    insteadOf: isCollectionName(wanted) && name !== wanted ? wanted : undefined,
    references: isCollectionName(name) ? [] : findReferences({ name, table }, targets).references,
  }));
}

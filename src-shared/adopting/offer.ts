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
import { groupBy } from '../change/multimap';
import { startsWith } from '../change/path';
import { validate } from '../checks/validate';
import { COLLECTIONS, isCollectionName } from '../data/collections';
import { fieldFromZod } from '../data/fields';
import { isError } from '../data/finding';
import { formatOf } from '../data/format';
import { slug } from '../data/names';
import { EMPTY_CONTEXT, NO_SCHEMAS } from '../data/project-context';
import { isCollection } from '../data/record-fields';
import { filePatternOf, isFileOf, type TableSource } from '../project/config';
import type { Doubt, OfferedTable } from '../tables/api';
import { idsOfFiles } from '../tables/file-ids';
import { type FoundTable, findTables } from '../tables/find';
import { guessIdField, idChoices, namedIdField } from '../tables/guess-id';
import { isReservedName } from '../tables/names';
import { findReferences, type Target, targetsFor } from '../tables/references';
import { readTable, type Table } from '../tables/table';
import { plural, singular, subjectOf, wordsOf } from '../tables/words';
import { doubtAbout } from './doubts';
import { findRecordFolders, folderOf } from './folders';

const IDS_SHOWN = 3;
/** Keys that say nothing of what is under them. */
const VAGUE = /^(data|list|entries|records|rows|values|table|all|content|results?|lines)$/;

/** What the project has already. */
export interface Known {
  readonly game: JsonObject;
  readonly sources: readonly TableSource[];
}

/** The resources of one script. */
export interface FoundClass {
  readonly name: string;
  readonly script: string;
  readonly files: readonly string[];
}

interface Candidate extends FoundTable, Pick<TableSource, 'file' | 'script' | 'except'> {
  /** The names that suit it, best first. */
  readonly names: readonly [string, ...string[]];
}

interface Read extends Candidate {
  readonly table: Table;
  readonly doubt: Doubt | undefined;
}

export function isSamePlace(a: Omit<TableSource, 'name'>, b: Omit<TableSource, 'name'>): boolean {
  return a.file === b.file && equal(a.under ?? [], b.under ?? []);
}

/** `Mods/Core/Items/Items` is `items`, or else `core_items`. */
function namesOfPath(path: string): [string, ...string[]] {
  const steps = path.split('/').map(slug);
  const stem = steps.at(-1) || 'table';
  const folder = steps.slice(0, -1).findLast((step) => singular(step) !== singular(stem));
  return folder ? [stem, `${folder}_${stem}`] : [stem];
}

function candidatesIn(file: string, value: Json, taken: readonly TableSource[]): Candidate[] {
  const names = namesOfPath(file.replace(/\.json$/i, ''));
  const [stem] = names;
  const all = findTables(value);
  return all
    .filter(({ under }) => !taken.some(({ under: other = [] }) => startsWith(under, other) || startsWith(other, under)))
    .map((found): Candidate => {
      const key = slug(found.under.at(-1) ?? '');
      if (key === '' || key === stem || (all.length === 1 && VAGUE.test(key))) return { ...found, file, names };
      return { ...found, file, names: all.length === 1 ? [key, stem, `${stem}_${key}`] : [key, `${stem}_${key}`] };
    });
}

function jsonCandidates(all: ReadonlyMap<string, Json>, { sources }: Known): Candidate[] {
  const patterns = sources.filter(filePatternOf).map(isFileOf);
  const files = new Map([...all].filter(([file]) => !patterns.some((takes) => takes(file))));
  const taken = groupBy(sources, ({ file }) => file);
  const folders = findRecordFolders(files, new Set(taken.keys())).map(({ folder, stored, except }): Candidate => {
    const file = `${folder && `${folder}/`}*.json`;
    return { file, under: [], stored, names: namesOfPath(folder), ...(except.length > 0 && { except: [...except] }) };
  });
  const inFiles = [...files].flatMap(([file, value]) => candidatesIn(file, value, taken.get(file) ?? []));
  return [...inFiles, ...folders.filter(({ file }) => !taken.has(file))];
}

/** Its pattern takes all of a top folder, so that a resource which is added in Godot is found. */
function classCandidate({ name, script, files }: FoundClass): Candidate {
  const tops = new Set(files.map((file) => file.slice(0, file.indexOf('/') + 1)));
  const stem = plural(wordsOf(name).join('_')) || 'resources';
  return {
    file: `${tops.size === 1 ? [...tops].join() : ''}**/*.tres`,
    script,
    under: [],
    stored: objectOf(idsOfFiles(files).map((id) => [id, {}] as const)),
    names: [stem, ...namesOfPath(`${folderOf(script)}/${stem}`).slice(1)],
  };
}

function readAll(candidates: readonly Candidate[], ids: readonly TableSource[]): Read[] {
  const sure = candidates.map(({ stored, names: [name] }) => ({
    name,
    table: readTable(stored, namedIdField(stored, name)),
  }));
  const kindOf = ({ file, under }: Candidate): string => JSON.stringify([folderOf(file), under]);
  const kinds = new Map<string, number>();
  for (const candidate of candidates) kinds.set(kindOf(candidate), (kinds.get(kindOf(candidate)) ?? 0) + 1);
  const folders = new Map(
    candidates.filter(({ file }) => file.endsWith('*.json')).map((each) => [folderOf(each.file), isFileOf(each)]),
  );
  return candidates.map((candidate, index) => {
    const isForeign = (field: string, keys: ReadonlySet<string>): boolean =>
      targetsFor(sure, '', field, [...keys].slice(0, 1)).some(
        (other) =>
          other !== sure[index] &&
          (other.table.idKind === 'text' || subjectOf(field) === subjectOf(other.name)) &&
          [...keys].every((key) => own(other.table.records, key) !== undefined),
      );
    const { stored, names, file, under } = candidate;
    const chosen = ids.find((source) => isSamePlace(source, { file, under: [...under] }));
    const table = readTable(stored, chosen ? chosen.id : guessIdField(stored, { name: names[0], isForeign }));
    const isRepeated = table.idKind === 'place' && (kinds.get(kindOf(candidate)) ?? 0) > 1;
    const isLayout = /^(chunks|cells|layers|frames)$/i.test(under.at(-1) ?? '');
    const isPart = under.length > 0 && (isRepeated || isLayout || folders.get(folderOf(file))?.(file) === true);
    return { ...candidate, table, doubt: doubtAbout(file, table, isPart) };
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
  // What Hatchery writes in its own collections must suit the file. An empty table does not say that it would.
  for (const read of all.filter(({ doubt, file }) => !doubt && !file.includes('*'))) {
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
  const counts = new Map<string, number>();
  // When two want one name, it goes to a plain table, then to one that is a whole file, then to the larger.
  const order = (a: Read, b: Read): number =>
    Number(!b.doubt) - Number(!a.doubt) || a.under.length - b.under.length || b.table.rows.size - a.table.rows.size;
  for (const read of all.toSorted(order).filter((each) => !names.has(each))) {
    const [first, ...others] = read.names;
    const wanted = isCollectionName(first) || isReservedName(first) ? [`team_${first}`, ...others] : read.names;
    let name = wanted.find(isFree);
    while (name === undefined) {
      counts.set(first, (counts.get(first) ?? 1) + 1);
      name = [`${wanted[0]}_${counts.get(first)}`].find(isFree);
    }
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

/** The tables in a folder's JSON files and resources, each with a free name, its likely id and its likely references. */
export function offerOf(
  files: ReadonlyMap<string, Json>,
  known: Known,
  ids: readonly TableSource[] = [],
  classes: readonly FoundClass[] = [],
): OfferedTable[] {
  const all = readAll(
    [
      ...classes.map(classCandidate).sort((a, b) => keysOf(b.stored).length - keysOf(a.stored).length),
      ...jsonCandidates(files, known),
    ],
    ids,
  );
  const names = nameAll(all, known);
  const named = all.map((read) => ({ ...read, name: names.get(read) ?? '' }));
  const targets = [...targetsIn(known.game), ...named.filter(({ doubt }) => !doubt)];
  return named.map(({ name, file, script, except, doubt, under, stored, table, names: [wanted] }) => ({
    name,
    file,
    script,
    except,
    doubt,
    under: under.length > 0 ? [...under] : undefined,
    id: table.idField,
    count: table.rows.size,
    isList: isList(stored),
    idChoices: idChoices(stored),
    firstIds: keysOf(table.records).slice(0, IDS_SHOWN),
    standIns: table.standIns.length,
    insteadOf: isCollectionName(wanted) && name !== wanted ? wanted : undefined,
    references: isCollectionName(name) || doubt === 'level' ? [] : findReferences({ name, table }, targets).references,
  }));
}

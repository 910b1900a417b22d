import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import {
  asObject,
  type Entry,
  entriesOf,
  equal,
  isObject,
  type JsonObject,
  objectOf,
  own,
  stringifyJson,
} from '../../src-shared/change/json';
import { fieldLikeness, shareMostFields } from '../../src-shared/change/likeness';
import { byName } from '../../src-shared/change/memo';
import { type Rename, renamesIn } from '../../src-shared/data/renames';
import { Failure } from '../../src-shared/messages/failure';
import { type Phrase, phrase } from '../../src-shared/messages/language';
import { filePatternOf, isFileOf, type TableSource } from '../../src-shared/project/config';
import { fileIdFault, fileOfId, idsOfFiles } from '../../src-shared/tables/file-ids';
import { itemOf, readTable, type Table } from '../../src-shared/tables/table';
import { gameFiles } from '../godot/game-files';
import { ownPathTest } from '../project/config';
import { readFailure } from '../project/disk';
import type { Project } from '../project/project';
import type { FileWrite } from '../project/replace-files';
import { isSameFiles, type StoredTables, type TableFormat } from './format';
import { formerFiles } from './former-files';
import { mentionsOf } from './mentions';
import { TextContent, textFilesOf } from './text-files';

/** The file of each record: by collection, then by id. */
export type Places = ReadonlyMap<string, ReadonlyMap<string, string>>;

/** A record that is to be published. */
export interface Planned {
  readonly source: TableSource;
  readonly id: string;
  readonly label: string;
  /** As its file is to hold it. */
  readonly item: JsonObject;
  readonly isChanged: boolean;
  /** Its present file, perhaps under another name. Undefined for a new record. */
  readonly from: TextContent | undefined;
  /** For a deleted record that comes back, the file that it had. */
  readonly former: TextContent | undefined;
  /** For a new record, that file, or else the file of the one that is most like it. */
  readonly model: TextContent | undefined;
}

/** How one record is kept in a file of its own. */
export interface RecordCodec {
  /** Whether all that it has read besides the records' files is as it was. */
  isCurrent(): boolean;
  /** The files that each table has, of those that its pattern takes. */
  select(
    candidates: ReadonlyMap<TableSource, readonly TextContent[]>,
  ): ReadonlyMap<TableSource, readonly TextContent[]>;
  reader(places: Places): {
    read(file: TextContent): JsonObject;
    schemas?(tables: ReadonlyMap<string, Table>): JsonObject;
  };
  /** The bytes of each record's file, in order. Undefined where they stay as they are. */
  write(plan: readonly Planned[]): (Buffer | undefined)[];
}

export function refusal({ en, fr }: Phrase): Failure {
  return new Failure('invalid_value', phrase(`${en} Nothing was published.`, `${fr} Rien n’a été publié.`), {
    refusal: true,
  });
}

/** The files that each table's pattern takes. One that an unfinished publishing has removed is still there. */
function candidatesOf(
  project: Project,
  sources: readonly TableSource[],
  extension: string,
): Map<TableSource, TextContent[]> {
  const names = new RegExp(`\\.${extension}$`);
  const under = byName((folder) => {
    const found = gameFiles(project.resolve(folder), names).map((label) => (folder ? `${folder}/${label}` : label));
    const listed = project.journal.labels();
    return listed.length === 0 ? found : [...new Set([...found, ...listed])].sort();
  });
  const isOwn = extension === 'json' ? ownPathTest(project.folder, project.config.paths) : () => false;
  const read = byName((label) => (isOwn(label) ? false : (textFilesOf(project)(label).read() ?? false)));
  return new Map(
    sources.map((source) => [
      source,
      under(filePatternOf(source)?.folder ?? '')
        .filter(isFileOf(source))
        .flatMap((label) => read(label) || []),
    ]),
  );
}

/** Whose file a new record's is laid out like. */
function mostAlike({ rows }: Table, record: JsonObject): string | undefined {
  let best: { id: string; shared: number } | undefined;
  for (const [id, row] of rows) {
    const shared = fieldLikeness(record, row.record);
    if (!best || shared >= best.shared) best = { id, shared };
  }
  return best?.id;
}

type Reading = Pick<StoredTables, 'tables'> & {
  readonly places: Places;
  readonly files: ReadonlyMap<string, TextContent>;
};

/** A renamed record stays in its folder, a deleted one comes back to its own, and a new one goes in that of the record above it. */
function planOf(
  source: TableSource,
  { tables, places, files }: Reading,
  before: JsonObject,
  game: JsonObject,
  formerOf: (source: TableSource, id: string, item: JsonObject) => TextContent | undefined,
): Planned[] {
  const table = tables.get(source.name);
  const labels = places.get(source.name) ?? new Map<string, string>();
  const { folder = '', isDeep = false } = filePatternOf(source) ?? {};
  if (!table) return [];
  const moves = renamesIn(before, game, source.name);
  const origins = new Map([...moves].map(([from, to]) => [to, from]));
  const fileOf = (id: string | undefined): TextContent | undefined =>
    id === undefined ? undefined : files.get(labels.get(id) ?? '');
  let above = [...labels.values()][0] ?? posix.join(folder, posix.basename(source.file));
  return entriesOf(asObject(own(game, source.name))).map(([id, value]): Planned => {
    const origin = origins.get(id) ?? (moves.has(id) || !table.rows.has(id) ? undefined : id);
    const from = fileOf(origin);
    const fault = labels.has(id) ? undefined : fileIdFault(id, isDeep);
    if (fault) throw refusal(fault);
    const record = asObject(value);
    const item = itemOf(table, id, record);
    const former = from || labels.has(id) ? undefined : formerOf(source, id, item);
    const label = labels.get(id) ?? former?.label ?? fileOfId(id, from?.label ?? above, folder);
    above = label;
    const isChanged = item !== table.rows.get(origin ?? '')?.item;
    const model = from ? undefined : (former ?? fileOf(mostAlike(table, record)));
    return { source, id, label, item, isChanged, from, former, model };
  });
}

function refuseTakenNames(
  project: Project,
  plan: readonly Planned[],
  vacated: readonly TextContent[],
  kept: ReadonlySet<string>,
): void {
  // Two names that differ only in case are one file on Windows and macOS.
  const taken = new Set([...kept, ...vacated.map(({ label }) => label)].map((label) => label.toLowerCase()));
  const free = new Set(vacated.map(({ label }) => label));
  for (const { id, label, source } of plan.filter((each) => each.from?.label !== each.label)) {
    if (free.delete(label)) continue;
    if (taken.has(label.toLowerCase()) || existsSync(project.resolve(label)) || !isFileOf(source)(label))
      throw refusal(
        phrase(
          `"${id}" would be saved as ${label}, and that name is taken. Give it another id.`,
          `« ${id} » serait enregistré sous ${label}, un nom déjà pris. Donnez-lui un autre identifiant.`,
        ),
      );
    taken.add(label.toLowerCase());
  }
}

const PLACES_NAMED = 10;

function refuseBrokenMentions(
  project: Project,
  plan: readonly Planned[],
  vacated: readonly TextContent[],
  writes: readonly FileWrite[],
): void {
  const moved = new Set(plan.flatMap(({ from }) => from?.label ?? []));
  const filled = new Set(plan.map(({ label }) => label));
  const replaced = new Map(writes.map(({ file, content }) => [file.label, content?.bytes]));
  const broken = mentionsOf(project.folder, vacated, replaced).filter(({ target, followsRename }) =>
    followsRename ? !moved.has(target) : !filled.has(target),
  );
  if (broken.length === 0) return;
  const list =
    broken
      .slice(0, PLACES_NAMED)
      .map(({ file, line, target }) => `${file}:${line} → ${target}`)
      .join(', ') + (broken.length > PLACES_NAMED ? ', …' : '');
  throw refusal(
    phrase(
      `The game still names a file that the draft renames or deletes: ${list}. Change those lines first.`,
      `Le jeu cite encore un fichier que le brouillon renomme ou supprime : ${list}. Modifiez d’abord ces lignes.`,
    ),
  );
}

function toPublish(
  project: Project,
  sources: readonly TableSource[],
  codec: RecordCodec,
  reading: Reading,
  before: JsonObject,
  game: JsonObject,
): ReturnType<StoredTables['toPublish']> {
  const formers = formerFiles(project);
  const formerOf = (source: TableSource, id: string, item: JsonObject): TextContent | undefined =>
    formers(id, (file) => {
      const [member] = isFileOf(source)(file.label)
        ? (codec.select(new Map([[source, [file]]])).get(source) ?? [])
        : [];
      return member !== undefined && shareMostFields(codec.reader(reading.places).read(member), item);
    });
  const plans = sources.map((source) => planOf(source, reading, before, game, formerOf));
  const plan = plans.flat();
  const kept = new Set(plan.flatMap(({ label, from }) => (from?.label === label ? label : [])));
  const vacated = sources.flatMap(({ name }) =>
    [...(reading.tables.get(name)?.rows.keys() ?? [])].flatMap((id) => {
      const label = reading.places.get(name)?.get(id) ?? '';
      return kept.has(label) ? [] : (reading.files.get(label) ?? []);
    }),
  );
  refuseTakenNames(project, plan, vacated, kept);
  const contents = new Map<string, Buffer | undefined>(vacated.map(({ label }) => [label, undefined]));
  const written = codec.write(plan);
  for (const [at, { label, from }] of plan.entries()) {
    const bytes = written[at] ?? (kept.has(label) ? undefined : from?.bytes);
    if (bytes) contents.set(label, bytes);
  }
  const writes = [...contents].map(([label, bytes]) => ({
    file: textFilesOf(project)(label),
    content: bytes && new TextContent(label, bytes),
    expected: kept.has(label) || vacated.some((file) => file.label === label) ? reading.files.get(label) : undefined,
  }));
  refuseBrokenMentions(project, plan, vacated, writes);
  // A file that comes or goes may change how many folders another needs in its id.
  const renames = plans.flatMap((records) => {
    const name = records[0]?.source.name ?? '';
    const unread = [...(reading.places.get(name) ?? [])].flatMap(([id, label]) =>
      reading.tables.get(name)?.rows.has(id) ? [] : label,
    );
    const ids = idsOfFiles([...records.map(({ label }) => label), ...unread]);
    return records.flatMap(({ id }, at): Rename[] =>
      ids[at] === id ? [] : [{ collection: name, from: id, to: ids[at] ?? id }],
    );
  });
  return { writes: writes.filter(({ content, expected }) => content?.version !== expected?.version), renames };
}

/** Tables with one file for each record. A file that cannot be read is left out with a notice, and is never written. */
export function recordFiles(
  extension: string,
  open: (project: Project, sources: readonly TableSource[]) => RecordCodec,
): TableFormat {
  const codecs = new WeakMap<
    StoredTables,
    { readonly codec: RecordCodec; readonly seen: ReadonlyMap<string, TextContent> }
  >();
  const byLabel = (lists: Iterable<readonly TextContent[]>): Map<string, TextContent> => {
    const files = new Map<string, TextContent>();
    for (const list of new Set(lists)) for (const file of list) files.set(file.label, file);
    return files;
  };
  return {
    holds: (source) => filePatternOf(source)?.extension === extension,
    read(project, sources, last) {
      const candidates = candidatesOf(project, sources, extension);
      const seen = byLabel(candidates.values());
      const earlier = last && codecs.get(last);
      const codec = earlier?.codec.isCurrent() ? earlier.codec : open(project, sources);
      if (last && earlier?.codec === codec && isSameFiles(earlier.seen, seen)) return last;
      const members = codec.select(candidates);
      const files = byLabel(members.values());
      const places = new Map(
        [...members].map(([{ name }, list]) => {
          const labels = list.map(({ label }) => label);
          return [name, new Map(idsOfFiles(labels).map((id, at) => [id, labels[at] ?? '']))];
        }),
      );
      const reader = codec.reader(places);
      const notices: Phrase[] = [];
      const hash = createHash('sha1');
      const tableOf = ({ name, id: idField }: TableSource): Table => {
        const items = [...(places.get(name) ?? [])].flatMap(([id, label]): Entry[] => {
          const file = files.get(label);
          try {
            if (file) hash.update(label).update(file.bytes);
            return file ? [[id, reader.read(file)]] : [];
          } catch (error) {
            const { en, fr } = readFailure(label, error).words;
            notices.push(phrase(`Left out of "${name}": ${en}`, `Laissé hors de « ${name} » : ${fr}`));
            return [];
          }
        });
        const stored = objectOf(items);
        const known = last?.tables.get(name);
        return known && isObject(known.stored) && equal(known.stored, stored, true)
          ? known
          : readTable(stored, idField);
      };
      const tables = new Map(sources.map((source) => [source.name, tableOf(source)]));
      const found = reader.schemas?.(tables) ?? {};
      const schemas = last?.schemas && equal(last.schemas, found, true) ? last.schemas : found;
      const stored: StoredTables = {
        tables,
        files,
        places,
        notices,
        schemas,
        version: hash.update(stringifyJson(schemas)).digest('hex'),
        toPublish: (before, game) => toPublish(project, sources, codec, { tables, places, files }, before, game),
      };
      codecs.set(stored, { codec, seen });
      return stored;
    },
  };
}

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync, unzipSync } from 'node:zlib';
import * as z from 'zod';
import { entriesOf, isObject, type Json, type JsonObject, stringifyJson } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import { parseMessage } from '../../src-shared/change/parse';
import { apply, compose, diff, objectSchema, type Patch, patchSchema } from '../../src-shared/change/patch';
import { type HistoryEntry, historyEntrySchema, type Namesakes } from '../../src-shared/data/api';
import type { RecordRef } from '../../src-shared/data/names';
import { asOfToday, type Definitions } from '../../src-shared/data/past-state';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { type Database, projectDatabase } from '../project/database';
import { findStore } from '../project/machine-store';
import type { Project } from '../project/project';
import { branchOf } from '../project/repository';
import { inTransaction, openSqlite, type Sqlite } from '../project/sqlite';
import { publishedOf } from './master';
import { publishedSchemas } from './project-context';
import { doubtfulNamesakes, noteDropped, noteOrigins, ORIGINS_TABLES, withStrangersLogged } from './record-origins';

/**
 * A row of the history holds the whole data, or a patch from the row before it. A row of definitions holds from the entry
 * of its id until the next such row. So does a row of branches, and each publishing has its own.
 */
const TABLES = `CREATE TABLE IF NOT EXISTS history_v1 (
  id INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER NOT NULL, kind TEXT NOT NULL, version TEXT NOT NULL,
  records TEXT NOT NULL, patch TEXT, whole BLOB);
  CREATE TABLE IF NOT EXISTS definitions_v1 (id INTEGER PRIMARY KEY, definitions TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS branches_v1 (id INTEGER PRIMARY KEY, branch TEXT NOT NULL);
  ${ORIGINS_TABLES}`;

/** However small the data, so that a run of typing stays one entry. */
const PATCH_BYTES_ALLOWED = 4000;
/** The text of one change of a patch is never shorter, so a huge patch need not be written out to be measured. */
const SHORTEST_CHANGE = 24;
/** A save with more changes is kept as a whole copy, so they need not all be listed. */
const MOST_CHANGES = 50_000;
const MEMBER_LENGTH = 2 ** 18;
const SAVES_KEPT = 2000;
/** Saves to the same records within this time are one entry: autosave follows the typing. */
const SAME_EDIT_MS = 20_000;

interface State {
  readonly data: JsonObject;
  readonly version: string;
}

const lastRow = z
  .object({
    id: z.number(),
    time: z.number(),
    kind: z.string(),
    version: z.string(),
    records: z.string(),
    patch: z.string().nullable(),
  })
  .optional();
const contentRow = z.object({
  id: z.number(),
  patch: z.string().nullable(),
  whole: z.instanceof(Uint8Array).nullable(),
});
const definitionsRow = z.object({ definitions: z.string() }).optional();
const definitionsSchema = z.object({ schemas: objectSchema, tables: z.array(z.string()) });
const sizesRow = z.object({ whole: z.number(), patches: z.number() });
const listedRow = historyEntrySchema.extend({
  records: z.string().transform((text) => z.array(z.string()).parse(JSON.parse(text))),
});

function recordsOf(patch: Patch): string {
  return JSON.stringify([...new Set(patch.map(({ path }) => path.slice(0, 2).join(':')))].slice(0, 50));
}

/** JSON in pieces, since the text of a large game would be copied whole at each level. */
function* piecesOf(value: Json, levels: number): Generator<string> {
  if (levels === 0 || !isObject(value)) return yield stringifyJson(value);
  yield '{';
  for (const [rank, [key, member]] of entriesOf(value).entries()) {
    yield `${rank > 0 ? ',' : ''}${JSON.stringify(key)}:`;
    yield* piecesOf(member, levels - 1);
  }
  yield '}';
}

/** Gzip members laid end to end read as one text, so the game's is never held whole. */
function compressed(data: JsonObject): Buffer {
  const members: Buffer[] = [];
  let text = '';
  for (const piece of piecesOf(data, 2)) {
    text += piece;
    if (text.length < MEMBER_LENGTH) continue;
    members.push(gzipSync(text, { level: 1 }));
    text = '';
  }
  return Buffer.concat([...members, gzipSync(text, { level: 1 })]);
}

function insertWhole(sqlite: Sqlite, kind: HistoryEntry['kind'], { data, version }: State, records = '[]'): void {
  sqlite
    .prepare('INSERT INTO history_v1 (time, kind, version, records, whole) VALUES (?, ?, ?, ?, ?)')
    .run(Date.now(), kind, version, records, compressed(data));
}

const LAST_ID = '(SELECT max(id) FROM history_v1)';

function definitionsTextAt(sqlite: Sqlite, id: number): string | undefined {
  const query = 'SELECT definitions FROM definitions_v1 WHERE id <= ? ORDER BY id DESC LIMIT 1';
  return definitionsRow.parse(sqlite.prepare(query).get(id))?.definitions;
}

/** Gives the last entry these definitions. */
function define(sqlite: Sqlite, definitions: Definitions): void {
  const text = stringifyJson(definitions);
  if (text !== definitionsTextAt(sqlite, Number.MAX_SAFE_INTEGER))
    sqlite.prepare(`INSERT OR REPLACE INTO definitions_v1 VALUES (${LAST_ID}, ?)`).run(text);
}

function branchAt(sqlite: Sqlite, id: number): string | undefined {
  const query = 'SELECT branch FROM branches_v1 WHERE id <= ? ORDER BY id DESC LIMIT 1';
  return branchRow.parse(sqlite.prepare(query).get(id))?.branch;
}

/** Says that the last entry was made on this git branch. */
function noteBranch(sqlite: Sqlite, branch: string): void {
  sqlite.prepare(`INSERT INTO branches_v1 VALUES (${LAST_ID}, ?)`).run(branch);
}

function dataAt(sqlite: Sqlite, id: number): JsonObject {
  const rows = sqlite
    .prepare(
      'SELECT id, patch, whole FROM history_v1 WHERE id <= ? AND id >= (SELECT id FROM history_v1 WHERE id <= ? AND whole IS NOT NULL ORDER BY id DESC LIMIT 1) ORDER BY id',
    )
    .all(id, id)
    .map((row) => contentRow.parse(row));
  if (rows.at(-1)?.id !== id)
    throw new Failure(
      'not_found',
      phrase('The history no longer has this entry.', 'L’historique n’a plus cette entrée.'),
    );
  const [first, ...later] = rows;
  const whole = objectSchema.parse(parseMessage(unzipSync(first?.whole ?? '').toString()));
  // As one patch, so that each collection is copied once.
  return apply(whole, patchSchema.parse(later.flatMap(({ patch }) => parseMessage(patch ?? '[]'))));
}

/** How long one more patch may be, before replaying those since the last whole copy costs a good part of reading that copy. */
function roomForPatch(sqlite: Sqlite): number {
  const { whole, patches } = sizesRow.parse(
    sqlite
      .prepare(
        `SELECT total(length(whole)) AS whole, total(length(patch)) AS patches FROM history_v1
         WHERE id >= (SELECT id FROM history_v1 WHERE whole IS NOT NULL ORDER BY id DESC LIMIT 1)`,
      )
      .get(),
  );
  return Math.max(PATCH_BYTES_ALLOWED, whole / 4) - patches;
}

function insertSave(sqlite: Sqlite, before: State, after: State, definitions: Definitions, folder: string): void {
  const patch = diff(before.data, after.data, MOST_CHANGES);
  const isHuge = patch.length >= MOST_CHANGES;
  const records = recordsOf(patch);
  const last = lastRow.parse(
    sqlite.prepare('SELECT id, time, kind, version, records, patch FROM history_v1 ORDER BY id DESC LIMIT 1').get(),
  );
  if (last?.version !== before.version || definitionsTextAt(sqlite, last.id) !== stringifyJson(definitions)) {
    insertWhole(sqlite, 'found', before);
    noteBranch(sqlite, branchOf(folder));
    define(sqlite, definitions);
  } else if (!isHuge && last.patch !== null && last.records === records && Date.now() - last.time < SAME_EDIT_MS) {
    const longer = compose(patchSchema.parse(parseMessage(last.patch)), patch);
    if (longer.length === 1) {
      sqlite
        .prepare('UPDATE history_v1 SET version = ?, patch = ? WHERE id = ?')
        .run(after.version, stringifyJson(longer), last.id);
      return;
    }
  }
  const room = roomForPatch(sqlite);
  const text = isHuge || patch.length * SHORTEST_CHANGE > room ? undefined : stringifyJson(patch);
  if (text === undefined || text.length > room) {
    insertWhole(sqlite, 'save', after, records);
    sqlite
      .prepare(
        `DELETE FROM history_v1 WHERE kind IN ('save', 'found') AND id < (SELECT max(id) FROM history_v1 WHERE whole IS NOT NULL AND id < ?)`,
      )
      .run((last?.id ?? 0) - SAVES_KEPT);
  } else {
    sqlite
      .prepare(`INSERT INTO history_v1 (time, kind, version, records, patch) VALUES (?, 'save', ?, ?, ?)`)
      .run(Date.now(), after.version, records, text);
  }
}

const publishedRow = z.object({ id: z.number(), time: z.number(), version: z.string() }).optional();
const branchRow = z.object({ branch: z.string() }).optional();

/** The last published game before this entry. */
function publishedBefore(sqlite: Sqlite, id: number): z.infer<typeof publishedRow> {
  const query = `SELECT id, time, version FROM history_v1 WHERE kind IN ('master', 'publish') AND id < ? ORDER BY id DESC LIMIT 1`;
  return publishedRow.parse(sqlite.prepare(query).get(id));
}

/** The publishings that gave this version, newest first. */
function publishingsOf(sqlite: Sqlite, version: string): NonNullable<z.infer<typeof publishedRow>>[] {
  const query = `SELECT id, time, version FROM history_v1 WHERE kind = 'publish' AND version = ? ORDER BY id DESC`;
  return z.array(publishedRow.unwrap()).parse(sqlite.prepare(query).all(version));
}

/** Whether a publishing was made on this branch, or before there was any. Release 0.1 did not record it. */
function wasMadeOn(sqlite: Sqlite, id: number, branch: string): boolean {
  if (branch === '') return true;
  const made = branchRow.parse(sqlite.prepare('SELECT branch FROM branches_v1 WHERE id = ?').get(id))?.branch;
  return made === branch || made === '';
}

function definitionsOf(project: Project): Definitions {
  return { schemas: publishedSchemas(project), tables: project.tables().map(({ name }) => name) };
}

/** Past saves and publishings. It is a convenience: a fault in it never fails a save. */
class History {
  private readonly database: Database;

  constructor(private readonly project: Project) {
    this.database = projectDatabase(project, 'history', TABLES);
  }

  private record(write: (sqlite: Sqlite) => void): void {
    try {
      this.database((sqlite) => inTransaction(sqlite, () => write(sqlite)));
    } catch {
      // The next entry starts from a whole copy, so the gap breaks nothing.
    }
  }

  recordSave(before: State, after: State): void {
    this.record((sqlite) => {
      insertSave(sqlite, before, after, definitionsOf(this.project), this.project.folder);
      noteOrigins(sqlite, publishedOf(this.project).game, before.data, after.data);
    });
  }

  /** The author has given up these new records of `draft` for a teammate's that have their ids. */
  recordGivenUp(draft: JsonObject, records: readonly RecordRef[]): void {
    if (records.length > 0) this.record((sqlite) => noteDropped(sqlite, draft, records));
  }

  /** Once the files are written. `before` has the field definitions that they had. */
  recordPublishing(before: State & Pick<Definitions, 'schemas'>, after: State): void {
    this.record((sqlite) => {
      const now = definitionsOf(this.project);
      const branch = branchOf(this.project.folder);
      const then = { ...now, schemas: before.schemas };
      const last = publishedBefore(sqlite, Number.MAX_SAFE_INTEGER);
      if (last?.version !== before.version || definitionsTextAt(sqlite, last.id) !== stringifyJson(then)) {
        insertWhole(sqlite, 'master', before);
        noteBranch(sqlite, branch);
        define(sqlite, then);
      }
      insertWhole(sqlite, 'publish', after, recordsOf(diff(before.data, after.data, MOST_CHANGES)));
      define(sqlite, now);
      noteBranch(sqlite, branch);
    });
  }

  /** Newest first. */
  list(): HistoryEntry[] {
    return this.database((sqlite) =>
      sqlite.prepare('SELECT id, time, kind, records FROM history_v1 ORDER BY id DESC').all(),
    ).map((row) => listedRow.parse(row));
  }

  dataAt(id: number): JsonObject {
    return this.database((sqlite) => dataAt(sqlite, id));
  }

  /** An entry as the draft, which now holds `present`, would hold it once restored. */
  stateAt(id: number, present: JsonObject): JsonObject {
    const text = this.database((sqlite) => definitionsTextAt(sqlite, id));
    const then = text === undefined ? undefined : definitionsSchema.parse(parseMessage(text));
    const state = asOfToday(this.dataAt(id), then, present, definitionsOf(this.project));
    return this.database((sqlite) => withStrangersLogged(sqlite, publishedOf(this.project).game, state));
  }

  /** `inPlan` are the published records that something is written about. */
  doubtsAt(id: number, present: JsonObject, inPlan: readonly RecordRef[]): Namesakes[] {
    const { project } = this;
    const state = this.stateAt(id, present);
    return this.database((sqlite) => {
      const isFromOtherBranch = ![undefined, '', branchOf(project.folder)].includes(branchAt(sqlite, id));
      return doubtfulNamesakes(sqlite, publishedOf(project), state, { inPlan, isFromOtherBranch });
    });
  }

  /** The game that the master of this version replaced, where it was published here and on the present git branch. */
  masterBefore(version: string): JsonObject | undefined {
    return this.readOnly((sqlite) => {
      const branch = branchOf(this.project.folder);
      const publishing = publishingsOf(sqlite, version).find(({ id }) => wasMadeOn(sqlite, id, branch));
      const earlier = publishing && publishedBefore(sqlite, publishing.id);
      return earlier && dataAt(sqlite, earlier.id);
    });
  }

  publishedAt(version: string): number | undefined {
    return this.readOnly((sqlite) => publishingsOf(sqlite, version)[0]?.time);
  }

  /** It writes nothing, since reviewers ask too. */
  private readOnly<T>(read: (sqlite: Sqlite) => T): T | undefined {
    let sqlite: Sqlite | undefined;
    try {
      const path = join(findStore(this.project), 'history.sqlite');
      if (!existsSync(path)) return undefined;
      sqlite = openSqlite(path);
      return read(sqlite);
    } catch {
      return undefined;
    } finally {
      sqlite?.close();
    }
  }
}

export const historyOf: (project: Project) => History = memoize((project: Project) => new History(project));

/** The game before its latest publishing, where the history has it. */
export function previousMaster(project: Project): JsonObject | undefined {
  return historyOf(project).masterBefore(publishedOf(project).version);
}

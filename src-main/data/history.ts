import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';
import * as z from 'zod';
import { type JsonObject, stringifyJson } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import { parseMessage } from '../../src-shared/change/parse';
import { apply, compose, diff, objectSchema, type Patch, patchSchema } from '../../src-shared/change/patch';
import { type HistoryEntry, historyEntrySchema } from '../../src-shared/data/api';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { type Database, projectDatabase } from '../project/database';
import { findStore } from '../project/machine-store';
import type { Project } from '../project/project';
import { inTransaction, openSqlite, type Sqlite } from '../project/sqlite';

/** A row holds the whole data, or a patch from the row before it. */
const TABLES = `CREATE TABLE IF NOT EXISTS history_v1 (
  id INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER NOT NULL, kind TEXT NOT NULL, version TEXT NOT NULL,
  records TEXT NOT NULL, patch TEXT, whole BLOB)`;

/** However small the data, so that a run of typing stays one entry. */
const PATCH_BYTES_ALLOWED = 4000;
const SAVES_KEPT = 2000;
/** Saves to the same records within this time are one entry: autosave follows the typing. */
const SAME_EDIT_MS = 20_000;

interface State {
  readonly data: JsonObject;
  readonly version: string;
}

const lastRow = z.object({
  id: z.number(),
  time: z.number(),
  kind: z.string(),
  version: z.string(),
  records: z.string(),
  patch: z.string().nullable(),
});
const contentRow = z.object({
  id: z.number(),
  patch: z.string().nullable(),
  whole: z.instanceof(Uint8Array).nullable(),
});
const sizesRow = z.object({ whole: z.number(), patches: z.number() });
const listedRow = historyEntrySchema.extend({
  records: z.string().transform((text) => z.array(z.string()).parse(JSON.parse(text))),
});

function recordsOf(patch: Patch): string {
  return JSON.stringify([...new Set(patch.map(({ path }) => path.slice(0, 2).join(':')))].slice(0, 50));
}

function insertWhole(sqlite: Sqlite, kind: HistoryEntry['kind'], { data, version }: State, records = '[]'): void {
  const whole = deflateSync(stringifyJson(data), { level: 1 });
  sqlite
    .prepare('INSERT INTO history_v1 (time, kind, version, records, whole) VALUES (?, ?, ?, ?, ?)')
    .run(Date.now(), kind, version, records, whole);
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
  const whole = objectSchema.parse(parseMessage(inflateSync(first?.whole ?? '').toString()));
  // As one patch, so that each collection is copied once.
  return apply(whole, patchSchema.parse(later.flatMap(({ patch }) => parseMessage(patch ?? '[]'))));
}

/** Whether replaying the patches since the last whole copy, and one more, would cost a good part of reading that copy. */
function isWholeDue(sqlite: Sqlite, patch: string): boolean {
  const { whole, patches } = sizesRow.parse(
    sqlite
      .prepare(
        `SELECT total(length(whole)) AS whole, total(length(patch)) AS patches FROM history_v1
         WHERE id >= (SELECT id FROM history_v1 WHERE whole IS NOT NULL ORDER BY id DESC LIMIT 1)`,
      )
      .get(),
  );
  return patches + patch.length > Math.max(PATCH_BYTES_ALLOWED, whole / 4);
}

function insertSave(sqlite: Sqlite, before: State, after: State): void {
  const patch = diff(before.data, after.data);
  const records = recordsOf(patch);
  const last = lastRow
    .optional()
    .parse(
      sqlite.prepare('SELECT id, time, kind, version, records, patch FROM history_v1 ORDER BY id DESC LIMIT 1').get(),
    );
  if (last?.version !== before.version) insertWhole(sqlite, 'found', before);
  else if (last.patch !== null && last.records === records && Date.now() - last.time < SAME_EDIT_MS) {
    const longer = compose(patchSchema.parse(parseMessage(last.patch)), patch);
    if (longer.length === 1) {
      sqlite
        .prepare('UPDATE history_v1 SET version = ?, patch = ? WHERE id = ?')
        .run(after.version, stringifyJson(longer), last.id);
      return;
    }
  }
  const text = stringifyJson(patch);
  if (isWholeDue(sqlite, text)) {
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

const PUBLISHED = `SELECT id, version FROM history_v1 WHERE kind IN ('master', 'publish') ORDER BY id DESC LIMIT 2`;
const publishedRows = z.array(z.object({ id: z.number(), version: z.string() }));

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
    this.record((sqlite) => insertSave(sqlite, before, after));
  }

  recordPublishing(before: State, after: State): void {
    this.record((sqlite) => {
      if (publishedRows.parse(sqlite.prepare(PUBLISHED).all())[0]?.version !== before.version)
        insertWhole(sqlite, 'master', before);
      insertWhole(sqlite, 'publish', after, recordsOf(diff(before.data, after.data)));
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

  /** The published data before the master of this version. It writes nothing, since reviewers ask too. */
  masterBefore(version: string): JsonObject | undefined {
    let sqlite: Sqlite | undefined;
    try {
      const path = join(findStore(this.project), 'history.sqlite');
      if (!existsSync(path)) return undefined;
      sqlite = openSqlite(path);
      const earlier = publishedRows.parse(sqlite.prepare(PUBLISHED).all()).find((row) => row.version !== version);
      return earlier && dataAt(sqlite, earlier.id);
    } catch {
      return undefined;
    } finally {
      sqlite?.close();
    }
  }
}

export const historyOf: (project: Project) => History = memoize((project: Project) => new History(project));

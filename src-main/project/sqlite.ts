import { createRequire } from 'node:module';
import { byName } from '../../src-shared/change/memo';

export type SqlValue = string | number | Uint8Array | null;

export interface Statement {
  run(...values: SqlValue[]): unknown;
  get(...values: SqlValue[]): unknown;
  all(...values: SqlValue[]): unknown[];
}

/** The part of SQLite that the two drivers have in common. */
export interface Sqlite {
  exec(sql: string): unknown;
  prepare(sql: string): Statement;
  close(): unknown;
}

const load = createRequire(import.meta.url);

/**
 * Both drivers carry N-API binaries for every system, so neither needs a compiler or a rebuild for Electron.
 * better-sqlite3 needs N-API 10 and crashes the process without it, as before Node 22.14.
 * There a backport of Node's own binding takes its place.
 */
export function openSqlite(path: string): Sqlite {
  const Driver: new (path: string) => Sqlite =
    Number(process.versions.napi) >= 10 ? load('better-sqlite3') : load('@photostructure/sqlite').DatabaseSync;
  const sqlite = new Driver(path);
  // The statements are fixed, and each save runs a dozen.
  return {
    exec: (sql) => sqlite.exec(sql),
    prepare: byName((sql) => sqlite.prepare(sql)),
    close: () => sqlite.close(),
  };
}

/** The name of an error's SQLite result code, which each driver keeps under its own key. */
export function resultCodeOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return 'sqliteCodeName' in error ? String(error.sqliteCodeName) : 'code' in error ? String(error.code) : undefined;
}

export function inTransaction<T>(database: Sqlite, work: () => T): T {
  database.exec('BEGIN IMMEDIATE');
  try {
    const result = work();
    database.exec('COMMIT');
    return result;
  } catch (error) {
    try {
      database.exec('ROLLBACK');
    } catch {
      // SQLite rolls back by itself on a full disk; the first error is the one to report.
    }
    throw error;
  }
}

import { createRequire } from 'node:module';
import type BetterSqlite from 'better-sqlite3';

export type SqlValue = string | number | Uint8Array | null;

export interface Statement {
  run(...values: SqlValue[]): unknown;
  get(...values: SqlValue[]): unknown;
  all(...values: SqlValue[]): unknown[];
}

/** The part of SQLite that better-sqlite3 and Node's own binding have in common. */
export interface Sqlite {
  exec(sql: string): unknown;
  prepare(sql: string): Statement;
  close(): unknown;
}

const load = createRequire(import.meta.url);

export function openSqlite(path: string): Sqlite {
  try {
    const Database: typeof BetterSqlite = load('better-sqlite3');
    return new Database(path);
  } catch (error) {
    // Run from a checkout, Electron finds a binary built for Node's ABI. It has a SQLite of its own.
    if (!process.versions.sqlite) throw error;
    const { DatabaseSync }: { DatabaseSync: new (path: string) => Sqlite } = load('node:sqlite');
    return new DatabaseSync(path);
  }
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

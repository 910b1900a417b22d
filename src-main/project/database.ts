import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { openStore } from './machine-store';
import type { Project } from './project';
import { openSqlite, resultCodeOf, type Sqlite } from './sqlite';

/** Runs queries. They may be run twice, if the first try finds the file damaged. */
export type Database = <T>(work: (sqlite: Sqlite) => T) => T;

/** The statements are fixed, so a plain `SQLITE_ERROR` means that the file does not hold the tables that they name. */
function isDamage(error: unknown): boolean {
  return ['SQLITE_CORRUPT', 'SQLITE_NOTADB', 'SQLITE_ERROR'].some((code) => resultCodeOf(error)?.startsWith(code));
}

/**
 * A SQLite file in the project's store, made with `tables` (`CREATE … IF NOT EXISTS`). A lost one is made again, a damaged
 * one is set aside first, and where nothing may be written it lives in memory. Use it only for what can be done without.
 */
export function projectDatabase(project: Project, name: string, tables: string): Database {
  let path = '';
  let open: { sqlite: Sqlite; onDisk: boolean } | undefined;
  const close = (): void => {
    open?.sqlite.close();
    open = undefined;
  };
  const connect = (): Sqlite => {
    if (open?.onDisk && !existsSync(path)) close();
    if (open) return open.sqlite;
    try {
      path = join(openStore(project), `${name}.sqlite`);
      open = { sqlite: openSqlite(path), onDisk: true };
      // No fsync, since a save must not wait for a cache; a file that a power cut damaged is rebuilt.
      open.sqlite.exec(
        `PRAGMA busy_timeout = 5000; PRAGMA synchronous = OFF; PRAGMA journal_mode = TRUNCATE; ${tables}`,
      );
    } catch (error) {
      close();
      if (isDamage(error)) throw error;
      open = { sqlite: openSqlite(':memory:'), onDisk: false };
      open.sqlite.exec(tables);
    }
    return open.sqlite;
  };
  project.onClose(close);
  return (work) => {
    try {
      return work(connect());
    } catch (error) {
      if (!isDamage(error) || project.readOnly) throw error;
      close();
      renameSync(path, `${path}.damaged`);
      rmSync(`${path}-journal`, { force: true });
      return work(connect());
    }
  };
}

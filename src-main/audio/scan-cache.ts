import * as z from 'zod';
import { type FileFacts, fileFactsSchema } from '../../src-shared/audio/api';
import type { SyncNotes } from '../../src-shared/audio/sync';
import { stringifyJson } from '../../src-shared/change/json';
import { parseJson } from '../../src-shared/change/parse';
import { objectSchema } from '../../src-shared/change/patch';
import { type Database, projectDatabase } from '../project/database';
import type { Project } from '../project/project';
import { inTransaction, type Sqlite } from '../project/sqlite';
import type { Stamp } from './walk';

export interface Known extends Stamp {
  readonly facts: FileFacts;
}

/** The table of files takes a new name whenever a verdict changes, so that every file is judged again. */
const TABLES = `
  DROP TABLE IF EXISTS files;
  DROP TABLE IF EXISTS files_v2;
  CREATE TABLE IF NOT EXISTS files_v3 (path TEXT PRIMARY KEY, size REAL, mtimeMs REAL, ctimeMs REAL, facts TEXT);
  CREATE TABLE IF NOT EXISTS contents (path TEXT PRIMARY KEY, hash TEXT);
  CREATE TABLE IF NOT EXISTS retired (clip TEXT);
  CREATE TABLE IF NOT EXISTS moves (id TEXT, "from" TEXT, "to" TEXT);
  CREATE TABLE IF NOT EXISTS listened (hash TEXT PRIMARY KEY);`;

const fileRows = z.array(z.object({ size: z.number(), mtimeMs: z.number(), ctimeMs: z.number(), facts: z.string() }));
const hashRows = z.array(z.object({ hash: z.string() }));
const retiredRows = z.array(z.object({ clip: z.string() }));
const moveRows = z.array(z.object({ id: z.string(), from: z.string(), to: z.string() }));
const retiredSchema = z.object({ path: z.string(), hash: z.string().optional(), typed: objectSchema });

/** What earlier scans found. It is only a cache, so a database error gives an empty answer and never throws. */
export class ScanCache {
  private readonly database: Database;

  constructor(project: Project) {
    this.database = projectDatabase(project, 'audio', TABLES);
  }

  private read<T>(work: (sqlite: Sqlite) => T[]): T[] {
    try {
      return this.database(work);
    } catch {
      return [];
    }
  }

  private write(work: (sqlite: Sqlite) => unknown): void {
    this.read((sqlite) => [inTransaction(sqlite, () => work(sqlite))]);
  }

  files(): Known[] {
    return this.read((sqlite) =>
      fileRows
        .parse(sqlite.prepare('SELECT size, mtimeMs, ctimeMs, facts FROM files_v3').all())
        .map((row) => ({ ...row, facts: fileFactsSchema.parse(JSON.parse(row.facts)) })),
    );
  }

  keepFiles(read: readonly Known[], gone: readonly string[]): void {
    if (read.length + gone.length === 0) return;
    this.write((sqlite) => {
      const file = sqlite.prepare('INSERT OR REPLACE INTO files_v3 VALUES (?, ?, ?, ?, ?)');
      const content = sqlite.prepare('INSERT OR REPLACE INTO contents VALUES (?, ?)');
      const remove = sqlite.prepare('DELETE FROM files_v3 WHERE path = ?');
      for (const { size, mtimeMs, ctimeMs, facts } of read) {
        file.run(facts.path, size, mtimeMs, ctimeMs, JSON.stringify(facts));
        if (facts.hash) content.run(facts.path.normalize('NFC'), facts.hash);
      }
      for (const path of gone) remove.run(path);
    });
  }

  /** It outlives the file, so that a clip can follow its content to another name. */
  formerHash(path: string): string | undefined {
    const query = 'SELECT hash FROM contents WHERE path = ?';
    return this.read((sqlite) => hashRows.parse(sqlite.prepare(query).all(path.normalize('NFC'))))[0]?.hash;
  }

  notes(): SyncNotes {
    const retired = this.read((sqlite) =>
      retiredRows
        .parse(sqlite.prepare('SELECT clip FROM retired ORDER BY rowid').all())
        .map(({ clip }) => retiredSchema.parse(parseJson(clip))),
    );
    const moves = this.read((sqlite) => moveRows.parse(sqlite.prepare('SELECT * FROM moves ORDER BY rowid').all()));
    return { retired, moves };
  }

  keepNotes({ retired, moves }: SyncNotes): void {
    this.write((sqlite) => {
      sqlite.exec('DELETE FROM retired; DELETE FROM moves');
      const insertClip = sqlite.prepare('INSERT INTO retired VALUES (?)');
      const insertMove = sqlite.prepare('INSERT INTO moves VALUES (?, ?, ?)');
      for (const clip of retired) insertClip.run(stringifyJson(clip));
      for (const { id, from, to } of moves) insertMove.run(id, from, to);
    });
  }

  listened(): string[] {
    return this.read((sqlite) => hashRows.parse(sqlite.prepare('SELECT hash FROM listened').all())).map(
      ({ hash }) => hash,
    );
  }

  keepListened(hash: string): void {
    this.write((sqlite) => sqlite.prepare('INSERT OR IGNORE INTO listened VALUES (?)').run(hash));
  }
}

import * as z from 'zod';
import { entriesOf, type Json, type JsonObject, own } from '../../src-shared/change/json';

import type { SearchHit } from '../../src-shared/data/api';
import { search, searchableSections, searchableText } from '../../src-shared/data/search-text';
import { inTransaction, openSqlite, type Sqlite } from '../project/sqlite';

const hitRows = z.array(z.object({ collection: z.string(), id: z.string() }));

/** A full-text index in memory. Before each search it takes in the records that changed, and only those. */
export class SearchIndex {
  private readonly sqlite: Sqlite = openSqlite(':memory:');
  private readonly rows = new Map<string, Map<string, { row: number; record: Json }>>();
  private indexed = new Map<string, JsonObject>();
  private nextRow = 1;

  constructor() {
    this.sqlite.exec(
      `CREATE VIRTUAL TABLE records USING fts5 (collection UNINDEXED, id UNINDEXED, title, body, prefix = '1 2 3')`,
    );
  }

  private follow(data: JsonObject): void {
    const sections = new Map(searchableSections(data));
    const stale = [...new Set([...this.indexed.keys(), ...sections.keys()])].filter(
      (name) => sections.get(name) !== this.indexed.get(name),
    );
    if (stale.length === 0) return;
    const remove = this.sqlite.prepare('DELETE FROM records WHERE rowid = ?');
    const insert = this.sqlite.prepare(
      'INSERT INTO records (rowid, collection, id, title, body) VALUES (?, ?, ?, ?, ?)',
    );
    inTransaction(this.sqlite, () => {
      for (const name of stale) {
        const rows = this.rows.get(name) ?? new Map<string, { row: number; record: Json }>();
        this.rows.set(name, rows);
        for (const [id, { row, record }] of rows) {
          if (own(sections.get(name), id) === record) continue;
          remove.run(row);
          rows.delete(id);
        }
        for (const [id, record] of entriesOf(sections.get(name))) {
          if (rows.has(id)) continue;
          const { title, body } = searchableText(id, record);
          insert.run(this.nextRow, name, id, title, body);
          rows.set(id, { row: this.nextRow++, record });
        }
      }
    });
    this.indexed = sections;
  }

  search(data: JsonObject, query: string): SearchHit[] {
    const select = this.sqlite.prepare('SELECT collection, id FROM records WHERE records MATCH ? LIMIT ?');
    return search(data, query, ({ words, columns, isPhrase }, limit) => {
      this.follow(data);
      const terms = isPhrase ? `"${words.join(' ')}"` : words.map((word) => `"${word}"*`).join(' ');
      return hitRows.parse(select.all(`{${columns.join(' ')}} : (${terms})`, limit));
    });
  }

  close(): void {
    this.sqlite.close();
  }
}

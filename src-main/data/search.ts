import * as z from 'zod';
import { entriesOf, type Json, type JsonObject, own } from '../../src-shared/change/json';
import { getAt } from '../../src-shared/change/path';
import type { SearchHit } from '../../src-shared/data/api';
import {
  excerptOf,
  MAX_HITS,
  searchableSections,
  searchableText,
  searchWords,
} from '../../src-shared/data/search-text';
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
    const words = searchWords(query).slice(0, 20);
    if (words.length === 0) return [];
    this.follow(data);
    const match = words.map((word) => `"${word}"*`).join(' ');
    // Names first, then texts: ranking every match would cost more the larger the project.
    const find = this.sqlite.prepare('SELECT collection, id FROM records WHERE records MATCH ? LIMIT ?');
    const inOrder = `"${words.join(' ')}"`;
    const hits = [`title : ${inOrder}`, `title : (${match})`, inOrder, match].flatMap((expression) =>
      hitRows.parse(find.all(expression, MAX_HITS)),
    );
    return [...new Map(hits.map((hit) => [`${hit.collection}:${hit.id}`, hit])).values()]
      .slice(0, MAX_HITS)
      .map(({ collection, id }) => ({ collection, id, excerpt: excerptOf(getAt(data, [collection, id]), words) }));
  }

  close(): void {
    this.sqlite.close();
  }
}

import type { JsonObject } from '../../src-shared/change/json';
import type { Rename } from '../../src-shared/data/renames';
import type { Phrase } from '../../src-shared/messages/language';
import type { TableSource } from '../../src-shared/project/config';
import type { Table } from '../../src-shared/tables/table';
import type { Project } from '../project/project';
import type { FileWrite } from '../project/replace-files';
import type { FileBytes } from '../project/tracked-file';

/** The tables of one format, as their files hold them at one moment. */
export interface StoredTables {
  /** By collection. */
  readonly tables: ReadonlyMap<string, Table>;
  /** By path. */
  readonly files: ReadonlyMap<string, FileBytes>;
  /** It changes whenever the records or the schemas do. */
  readonly version: string;
  /** Where each record has its own file: by collection, then by id. */
  readonly places?: ReadonlyMap<string, ReadonlyMap<string, string>>;
  /** The field definitions that the format itself gives, by collection. */
  readonly schemas?: JsonObject;
  /** Why each file that is left out cannot be read. */
  readonly notices?: readonly Phrase[];
  /** What to write so that the files hold the tables of `game`, and the ids that then read otherwise. It may refuse. */
  toPublish(before: JsonObject, game: JsonObject): { writes: FileWrite[]; renames?: Rename[] };
}

/** A way of keeping tables in the team's files. Drafts, checks, history and the screens know of none. */
export interface TableFormat {
  holds(source: TableSource): boolean;
  /** `last` is an earlier reading of the same sources, and is given back if no file has changed since. */
  read(project: Project, sources: readonly TableSource[], last: StoredTables | undefined): StoredTables;
}

export function isSameFiles(a: ReadonlyMap<string, FileBytes>, b: ReadonlyMap<string, FileBytes>): boolean {
  if (a.size !== b.size) return false;
  for (const [label, content] of a) if (b.get(label) !== content) return false;
  return true;
}

import { asObject, type JsonObject, own } from '../../src-shared/change/json';
import { byName, memoize } from '../../src-shared/change/memo';
import { dotted, getAt } from '../../src-shared/change/path';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { filePatternOf, type TableSource } from '../../src-shared/project/config';
import {
  isStoredTable,
  readTable,
  type StoredTable,
  storedWith,
  type Table,
  withTable,
} from '../../src-shared/tables/table';
import { readableByGodot, rewritten } from '../godot/utf8';
import type { Content } from '../project/json-file';
import type { FileWrite } from '../project/replace-files';
import { isSameFiles, type TableFormat } from './format';

const tableReaders = memoize((stored: StoredTable) => byName((id) => readTable(stored, id === '' ? undefined : id)));

export function tableIn(content: Content | undefined, { name, file, under = [], id = '' }: TableSource): Table {
  const stored = getAt(content?.text.value, under);
  if (isStoredTable(stored)) return tableReaders(stored)(id);
  throw new Failure(
    'missing_table',
    phrase(
      `${file} has no list or object at "${dotted(under)}", where hatchery.json expects the table "${name}". Mend either file.`,
      `${file} n’a ni liste ni objet à « ${dotted(under)} », où hatchery.json attend la table « ${name} ». Corrigez l’un des deux fichiers.`,
    ),
    { details: { file } },
  );
}

/** Tables that are each a list or an object in a JSON file, which may hold several. */
export const jsonTables: TableFormat = {
  holds: (source) => !filePatternOf(source),
  read(project, sources, last) {
    const files = new Map(
      [...new Set(sources.map(({ file }) => file))].map((label) => [label, project.readTable(label)]),
    );
    if (last && isSameFiles(last.files, files)) return last;
    const tables = new Map(sources.map((source) => [source.name, tableIn(files.get(source.file), source)]));
    const writesOf = (game: JsonObject): FileWrite[] => {
      const contents = new Map([...files].map(([label, model]) => [label, readableByGodot(project, model)]));
      for (const source of sources) {
        const table = tables.get(source.name);
        const model = contents.get(source.file);
        const stored = table && storedWith(table, asObject(own(game, source.name)));
        if (model && stored && stored !== table.stored)
          contents.set(source.file, rewritten(project, model, withTable(model.text.value, source, stored)));
      }
      return [...contents]
        .filter(([label, content]) => content !== files.get(label))
        .map(([label, content]) => ({ file: project.tableFile(label), content, expected: files.get(label) }));
    };
    const version = [...files.values()].map((content) => content.version).join();
    return { tables, files, version, toPublish: (_, game) => ({ writes: writesOf(game) }) };
  },
};

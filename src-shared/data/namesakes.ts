import { entriesOf, isList, isNumber, isObject, type Json, type JsonObject } from '../change/json';
import { dotted, type Path, pathTo } from '../change/path';
import { isBookkeeping, isCollectionName } from './collections';
import type { Link } from './links';
import type { RecordRef } from './names';
import { renameRecord, usesOf, withUsesRenamed } from './uses';

/** Under these keys, one of the studio's own records holds a word of the format and never an id. */
const KEYWORDS = ['type', 'op', 'scope'];

/** The values and keys that equal a record's id, and that nothing declares to be uses of it. Only the author can tell. */
export function namesakesOf(data: JsonObject, schemas: JsonObject, record: RecordRef): Link[] {
  const { collection, id } = record;
  const known = new Set([[collection, id, 'id'], ...usesOf(data, schemas, record).map(({ path }) => path)].map(dotted));
  const found: Link[] = [];
  const note = (path: Path, how: 'field' | 'key'): void => {
    if (!known.has(dotted(path))) found.push({ path, collection, id, how, guessed: true });
  };
  const visit = (value: Json, path: Path, isOurs: boolean): void => {
    if (value === id || (!isOurs && isNumber(value) && String(value) === id)) note(path, 'field');
    const members = isList(value) ? value.entries() : isObject(value) ? entriesOf(value) : [];
    for (const [step, member] of members) {
      // The keys of a line's `values` are the names that its own text shows.
      const isLocal = path[0] === 'story_scenes' && path.at(-1) === 'values';
      if (step === id && !isLocal && (path.length > 1 || path[0] !== collection)) note(pathTo(path, step), 'key');
      if (!isOurs || !KEYWORDS.includes(String(step))) visit(member, pathTo(path, step), isOurs);
    }
  };
  for (const [name, section] of entriesOf(data))
    if (!isBookkeeping(name) && name !== 'schema_version') visit(section, [name], isCollectionName(name));
  return found;
}

/** Renames a record, and with it those of its namesakes that the author picked. One that is a record is renamed too. */
export function renameWithNamesakes(
  data: JsonObject,
  schemas: JsonObject,
  record: RecordRef,
  id: string,
  picked: readonly Link[],
): JsonObject {
  const isRecord = ({ how, path }: Link): boolean => how === 'key' && path.length === 2;
  const rename = { collection: record.collection, from: record.id, to: id };
  const rewritten = withUsesRenamed(
    data,
    picked.filter((link) => !isRecord(link)),
    rename,
  );
  const collections = [record.collection, ...picked.filter(isRecord).map(({ path }) => String(path[0]))];
  return collections.reduce(
    (game, collection) => renameRecord(game, schemas, { collection, id: record.id }, id),
    rewritten,
  );
}

import type { JsonObject } from './json';
import { diff } from './patch';
import { getAt, type Path, setAt } from './path';

/** The records that an unsaved edit touched, as they were and as they became. */
export interface UnsavedWork {
  readonly base: JsonObject;
  readonly value: JsonObject;
}

function touchedRecords(base: JsonObject, value: JsonObject): Path[] {
  const paths = diff(base, value).map(({ path }) => path.slice(0, typeof path[1] === 'string' ? 2 : 1));
  return [...new Map(paths.map((path) => [path.join('\0'), path])).values()];
}

function copyRecords(target: JsonObject, source: JsonObject, paths: readonly Path[]): JsonObject {
  return paths.reduce((result, path) => setAt(result, path, getAt(source, path)), target);
}

/** Small enough for a recovery copy. Unlike a patch it can be merged in twice, so a save whose answer was lost is safe. */
export function packUnsaved(base: JsonObject, value: JsonObject): UnsavedWork {
  const paths = touchedRecords(base, value);
  const sections = paths.reduce<JsonObject>(
    (result, path) => (path.length > 1 ? setAt(result, path.slice(0, 1), {}) : result),
    {},
  );
  return { base: copyRecords(sections, base, paths), value: copyRecords(sections, value, paths) };
}

/** The two whole sides to merge with `latest`. */
export function unpackUnsaved(work: UnsavedWork, latest: JsonObject): UnsavedWork {
  const paths = touchedRecords(work.base, work.value);
  return { base: copyRecords(latest, work.base, paths), value: copyRecords(latest, work.value, paths) };
}

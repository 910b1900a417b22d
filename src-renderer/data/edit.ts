import { isObject, type Json, type JsonObject, keysOf } from '../../src-shared/change/json';
import { dotted, getAt, type Path, setAt } from '../../src-shared/change/path';
import { draftDocument } from '../project/documents';
import { useReadOnly, useSession } from '../project/session';

/** Removing a value also removes the objects that it leaves empty, unless the master has them: no trace is left. */
function without(data: JsonObject, path: Path): JsonObject {
  const result = setAt(data, path, undefined);
  const parentPath = path.slice(0, -1);
  const parent = getAt(result, parentPath);
  const isLeftEmpty =
    path.length > 3 && typeof parentPath.at(-1) === 'string' && isObject(parent) && keysOf(parent).length === 0;
  return isLeftEmpty && getAt(useSession.getState().master.data, parentPath) === undefined
    ? without(result, parentPath)
    : result;
}

export function withValue(data: JsonObject, path: Path, value: Json | undefined): JsonObject {
  return value === undefined ? without(data, path) : setAt(data, path, value);
}

/** Writes one value to the draft; `undefined` removes it. With `typing`, a run of edits to it is one undo step. */
export function setDraftValue(path: Path, value: Json | undefined, { typing = false } = {}): void {
  draftDocument.edit((data) => withValue(data, path, value), { group: typing ? dotted(path) : undefined });
}

/** False for reviewers, and where a later Hatchery wrote the files. */
export function useCanEdit(): boolean {
  const locked = draftDocument.use((state) => state.locked);
  return !useReadOnly() && !locked;
}

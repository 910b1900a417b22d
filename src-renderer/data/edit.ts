import { asObject, isObject, type Json, type JsonObject, keysOf, own, withKey } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import { dotted, getAt, type Path, setAt } from '../../src-shared/change/path';
import { isScripted } from '../../src-shared/data/record-fields';
import { languagesOf } from '../../src-shared/data/translations';
import { fieldAt, type Wording } from '../../src-shared/data/words';
import { draftDocument } from '../project/documents';
import { useT } from '../project/preferences';
import { useDraftData, useProject, useProjectContext, useReadOnly, useSession } from '../project/session';

function published(path: Path): Json | undefined {
  return getAt(useSession.getState().master.data, path);
}

/** A blank value where the master has one at this path, else nothing: emptying a field leaves no trace to publish. */
export function blankAt(path: Path, blank: Json): Json | undefined {
  // What a resource leaves out is its script's default, which may not be blank.
  const hasDefault = path.length > 2 && isScripted(own(useSession.getState().projectContext.schemas, String(path[0])));
  return published(path) === undefined && !hasDefault ? undefined : blank;
}

function without(data: JsonObject, path: Path): JsonObject {
  const result = setAt(data, path, undefined);
  const parentPath = path.slice(0, -1);
  const parent = getAt(result, parentPath);
  const isRecord = parentPath.length <= 2 && !['audio_defaults', 'path_settings', 'world'].includes(String(path[0]));
  const isLeftEmpty =
    !isRecord && typeof parentPath.at(-1) === 'string' && isObject(parent) && keysOf(parent).length === 0;
  if (!isLeftEmpty || blankAt(parentPath, {}) !== undefined) return result;
  const { schemas } = useSession.getState().projectContext;
  return fieldAt({ data, schemas }, parentPath)?.role === 'switch' ? result : without(result, parentPath);
}

/** Sets a value, or removes it with the objects that it leaves empty. A key typed again goes back where the master has it. */
export function withValue(data: JsonObject, path: Path, value: Json | undefined): JsonObject {
  if (value === undefined) return without(data, path);
  const [parentPath, key] = [path.slice(0, -1), path.at(-1)];
  const parent = getAt(data, parentPath);
  const position =
    typeof key === 'string' && getAt(data, path) === undefined
      ? keysOf(asObject(published(parentPath))).indexOf(key)
      : -1;
  return position >= 0 && isObject(parent)
    ? setAt(data, parentPath, withKey(parent, String(key), value, position))
    : setAt(data, path, value);
}

/** Writes one value to the draft; `undefined` removes it. With `typing`, a run of edits to it is one undo step. */
export function setDraftValue(path: Path, value: Json | undefined, { typing = false } = {}): void {
  draftDocument.edit((data) => withValue(data, path, value), { group: typing ? dotted(path) : undefined });
}

export function withList(data: JsonObject, path: Path, items: readonly Json[]): JsonObject {
  return withValue(data, path, items.length > 0 ? items : blankAt(path, []));
}

export function setDraftList(path: Path, items: readonly Json[]): void {
  draftDocument.edit((data) => withList(data, path, items));
}

/** False for reviewers, and where a later Hatchery wrote the files. */
export function useCanEdit(): boolean {
  const locked = draftDocument.use((state) => state.locked);
  return !useReadOnly() && !locked;
}

export function useWording(): Wording {
  return { data: useDraftData(), schemas: useProjectContext().schemas, t: useT() };
}

const foundLanguages = memoize((master: JsonObject) => languagesOf(master, []));

/** The languages of the game's texts. */
export function useLanguages(): readonly string[] {
  const [configured = [], master] = [useProject()?.languages, useSession((state) => state.master.data)];
  return configured.length > 0 ? configured : foundLanguages(master);
}

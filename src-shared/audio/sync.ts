import { asList, asObject, entriesOf, type Json, type JsonObject, objectOf, own, withKey } from '../change/json';
import { getAt, setAt } from '../change/path';
import { proposeId } from '../data/names';
import type { FileFacts } from './api';
import { clipUses } from './clip-uses';
import { idFromPath, kindOf, stemOf } from './file-names';

/** A clip that left the list with something that people typed, which comes back if its file does. */
export interface Retired {
  readonly path: string;
  readonly hash?: string | undefined;
  readonly typed: JsonObject;
}

export interface Folder {
  /** Its `res://` path, with a final slash. */
  readonly root: string;
  /** In path order. */
  readonly files: readonly FileFacts[];
  /** The content that an earlier scan found at a path. */
  formerHash(path: string): string | undefined;
  readonly retired: readonly Retired[];
}

export function pathOfClip(clip: Json | undefined): string {
  const { path } = asObject(clip);
  return typeof path === 'string' ? path : '';
}

function placed(clip: JsonObject, path: string, root: string): JsonObject {
  const kind = kindOf(path, root) ?? clip.kind;
  return clip.path === path && clip.kind === kind ? clip : withKey(withKey(clip, 'path', path), 'kind', kind);
}

function typedPart(clip: JsonObject): JsonObject {
  const isMade = (key: string, value: Json): boolean =>
    ['id', 'path', 'kind'].includes(key) ||
    (key === 'name' && value === stemOf(pathOfClip(clip))) ||
    (key === 'tags' && asList(value).length === 0);
  return objectOf(entriesOf(clip).filter(([key, value]) => !isMade(key, value)));
}

/** The files that no clip has yet, found by what a lost clip knows of its own. */
class Unclaimed {
  private readonly byClue = new Map<string, FileFacts[]>();

  constructor(readonly files: Set<FileFacts>) {
    for (const file of files) {
      for (const clue of [file.hash ?? '', file.path.normalize('NFC').toLowerCase()]) {
        const known = this.byClue.get(clue);
        if (known) known.push(file);
        else this.byClue.set(clue, [file]);
      }
    }
  }

  /** The same path in another letter case, else the same content, under the same name if there is a choice. */
  find(path: string, hash: string | undefined): FileFacts | undefined {
    const free = (clue: string): FileFacts[] => this.byClue.get(clue)?.filter((file) => this.files.has(file)) ?? [];
    const twins = hash === undefined ? [] : free(hash);
    return (
      free(path.normalize('NFC').toLowerCase())[0] ??
      twins.find((file) => stemOf(file.path) === stemOf(path)) ??
      twins[0]
    );
  }
}

/** Makes `audio_clips` follow the folder. Gives the same data where nothing differs. */
export function syncClips(
  data: JsonObject,
  schemas: JsonObject,
  { root, files, formerHash, retired: earlier }: Folder,
): { data: JsonObject; retired: readonly Retired[] } {
  const before = asObject(data.audio_clips);
  const clips = new Map(entriesOf(before));
  const exact = new Map(files.map((file) => [file.path, file]));
  const composed = new Map(files.map((file) => [file.path.normalize('NFC'), file]));
  const unseen = files.filter(({ path }) => path.endsWith('/')).map(({ path }) => path.normalize('NFC'));
  const free = new Set(files.filter(({ sound }) => sound));
  const lost: string[] = [];
  for (const [id, clip] of clips) {
    const path = pathOfClip(clip);
    const file = exact.get(path) ?? composed.get(path.normalize('NFC'));
    if (file) {
      free.delete(file);
      clips.set(id, placed(asObject(clip), file.path, root));
    } else if (!unseen.some((folder) => path.normalize('NFC').startsWith(folder))) lost.push(id);
  }

  const unclaimed = new Unclaimed(free);
  const uses = lost.length > 0 ? clipUses(data, schemas) : new Map<string, unknown>();
  const retired = new Set(earlier);
  for (const id of lost.sort((a, b) => Number(uses.has(b)) - Number(uses.has(a)))) {
    const clip = asObject(clips.get(id));
    const path = pathOfClip(clip);
    const hash = formerHash(path);
    const file = unclaimed.find(path, hash);
    if (file && (uses.has(id) || idFromPath(file.path) === idFromPath(path))) {
      free.delete(file);
      clips.set(id, placed(clip, file.path, root));
    } else if (!uses.has(id)) {
      clips.delete(id);
      const typed = typedPart(clip);
      if (entriesOf(typed).length > 0) retired.add({ path, hash, typed });
    }
  }

  const retiredBy = new Map([...retired].flatMap((old) => [old.path, old.hash].map((clue) => [clue, old] as const)));
  for (const { path, hash } of free) {
    const old = retiredBy.get(path) ?? retiredBy.get(hash ?? '');
    const typed = old && retired.delete(old) ? entriesOf(old.typed) : [];
    const made: JsonObject = { name: stemOf(path), path, kind: kindOf(path, root), tags: [] };
    clips.set(
      proposeId(idFromPath(path), (id) => clips.has(id)),
      objectOf([...entriesOf(made), ...typed]),
    );
  }

  const isSame = clips.size === entriesOf(before).length && [...clips].every(([id, clip]) => own(before, id) === clip);
  return { data: isSame ? data : withKey(data, 'audio_clips', objectOf(clips)), retired: [...retired] };
}

/** Gives a clip the file of another, which leaves the list unless it is in use. */
export function relink(data: JsonObject, schemas: JsonObject, root: string, id: string, other: string): JsonObject {
  const path = pathOfClip(getAt(data, ['audio_clips', other]));
  const linked = setAt(data, ['audio_clips', id], placed(asObject(getAt(data, ['audio_clips', id])), path, root));
  return clipUses(data, schemas).has(other) ? linked : setAt(linked, ['audio_clips', other], undefined);
}

import { asList, asObject, entriesOf, equal, type Json, type JsonObject, objectOf, own, withKey } from '../change/json';
import { getAt, setAt } from '../change/path';
import { proposeId } from '../data/names';
import { kindOf, type SoundPlaces } from '../project/sound-folders';
import type { FileFacts } from './api';
import { clipUses } from './clip-uses';
import { idFromPath, stemOf } from './file-names';

/** A clip that left the list with something that people typed, which comes back if its file does. */
export interface Retired {
  readonly path: string;
  readonly hash?: string | undefined;
  readonly typed: JsonObject;
}

/** A clip in use that followed its file away from a path. It goes back if a new take is exported under the old name. */
export interface Move {
  readonly id: string;
  readonly from: string;
  readonly to: string;
}

/** What one sync leaves for the next. */
export interface SyncNotes {
  readonly retired: readonly Retired[];
  readonly moves: readonly Move[];
}

export interface Folder extends SyncNotes {
  readonly places: SoundPlaces;
  /** In path order. */
  readonly files: readonly FileFacts[];
  /** The content that an earlier scan found at a path. */
  formerHash(path: string): string | undefined;
  /** The master's clips. */
  readonly published: JsonObject;
}

export function pathOfClip(clip: Json | undefined): string {
  const { path } = asObject(clip);
  return typeof path === 'string' ? path : '';
}

/** Godot composes the accents of the paths that it packs, however the disk spells them. */
function placed(clip: JsonObject, onDisk: string, places: SoundPlaces): JsonObject {
  const path = onDisk.normalize('NFC');
  const kind = kindOf(path, places) ?? clip.kind;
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

function withoutExtension(path: string): string {
  return path.normalize('NFC').replace(/\.[^./]+$/, '');
}

/**
 * A clip that followed a renamed file goes back when a new file appears under its old name, and the renamed file
 * becomes free. Returns the moves that still stand.
 */
function returnToNames(clips: Map<string, Json>, free: Set<FileFacts>, { places, files, moves }: Folder): Move[] {
  const holds = ({ id, to }: Move): boolean => pathOfClip(clips.get(id)) === to;
  for (const move of moves) {
    const take = holds(move) && [...free].find(({ path }) => withoutExtension(path) === withoutExtension(move.from));
    if (!take) continue;
    free.delete(take);
    clips.set(move.id, placed(asObject(clips.get(move.id)), take.path, places));
    const old = files.find(({ path, sound }) => sound && path.normalize('NFC') === move.to);
    if (old && ![...clips.values()].some((clip) => pathOfClip(clip) === move.to)) free.add(old);
  }
  return moves.filter(holds);
}

/** Makes `audio_clips` follow the folder. Gives the same data where nothing differs. */
export function syncClips(
  data: JsonObject,
  schemas: JsonObject,
  folder: Folder,
): SyncNotes & { readonly data: JsonObject } {
  const { places, files, formerHash, published } = folder;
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
      clips.set(id, placed(asObject(clip), file.path, places));
    } else if (!unseen.some((start) => path.normalize('NFC').startsWith(start))) lost.push(id);
  }

  const unclaimed = new Unclaimed(free);
  const uses = lost.length > 0 ? clipUses(data, schemas) : new Map<string, unknown>();
  const retired = new Set(folder.retired);
  let { moves } = folder;
  for (const id of lost.sort((a, b) => Number(uses.has(b)) - Number(uses.has(a)))) {
    const clip = asObject(clips.get(id));
    const path = pathOfClip(clip);
    const hash = formerHash(path);
    const file = unclaimed.find(path, hash);
    if (file && (uses.has(id) || idFromPath(file.path) === idFromPath(path))) {
      free.delete(file);
      clips.set(id, placed(clip, file.path, places));
      const to = file.path.normalize('NFC');
      const earlier = moves.map((move) => (move.id === id && move.to === path ? { ...move, to } : move));
      moves = uses.has(id) ? [...earlier, { id, from: path, to }] : earlier;
    } else if (!uses.has(id)) {
      const typed = typedPart(clip);
      const isTyped = entriesOf(typed).length > 0;
      // A teammate's draft can arrive before its files. So a clip with unpublished typing is kept if its file was never seen here.
      if (isTyped && hash === undefined && !equal(own(published, id), clip)) continue;
      clips.delete(id);
      if (isTyped) retired.add({ path, hash, typed });
    }
  }
  moves = returnToNames(clips, free, { ...folder, moves });

  const retiredBy = new Map([...retired].flatMap((old) => [old.path, old.hash].map((clue) => [clue, old] as const)));
  const publishedAt = new Map(free.size > 0 ? entriesOf(published).map(([id, clip]) => [pathOfClip(clip), id]) : []);
  for (const file of free) {
    const path = file.path.normalize('NFC');
    const old = retiredBy.get(path) ?? retiredBy.get(file.hash ?? '');
    // A published clip that the draft has lost comes back as it was published.
    const known = publishedAt.get(path);
    const formerId = known === undefined || clips.has(known) ? undefined : known;
    const formerClip = asObject(formerId && own(published, formerId));
    const typed = entriesOf(old && retired.delete(old) ? old.typed : typedPart(formerClip));
    const made: JsonObject = { name: stemOf(path), path, kind: kindOf(path, places), tags: [] };
    clips.set(formerId ?? proposeId(idFromPath(path), (id) => clips.has(id)), objectOf([...entriesOf(made), ...typed]));
  }

  const isSame = clips.size === entriesOf(before).length && [...clips].every(([id, clip]) => own(before, id) === clip);
  return { data: isSame ? data : withKey(data, 'audio_clips', objectOf(clips)), retired: [...retired], moves };
}

/** Gives a clip the file of another, which leaves the list unless it is in use. */
export function relink(
  data: JsonObject,
  schemas: JsonObject,
  places: SoundPlaces,
  id: string,
  other: string,
): JsonObject {
  const path = pathOfClip(getAt(data, ['audio_clips', other]));
  const linked = setAt(data, ['audio_clips', id], placed(asObject(getAt(data, ['audio_clips', id])), path, places));
  return clipUses(data, schemas).has(other) ? linked : setAt(linked, ['audio_clips', other], undefined);
}

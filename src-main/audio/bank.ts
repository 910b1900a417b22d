import { createReadStream, existsSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { type Arrival, PROGRESS_TOPIC, type Progress } from '../../src-shared/audio/api';
import { type BankRow, readBank } from '../../src-shared/audio/bank';
import { extensionOf, stemOf } from '../../src-shared/audio/file-names';
import { asObject, entriesOf, type JsonObject, objectOf, withKey } from '../../src-shared/change/json';
import { proposeId } from '../../src-shared/data/names';
import { badRows } from '../../src-shared/data/sheet/grid';
import { type Phrase, phrase } from '../../src-shared/messages/language';
import { KINDS } from '../../src-shared/project/sound-folders';
import { draftOf } from '../data/draft';
import { readFailure, readUserFile } from '../project/disk';
import { decodeText } from '../project/encoding';
import type { Project } from '../project/project';
import { idsByPath, inboxFor, requireWritableDraft } from './add';
import { inspect } from './inspect';
import { libraryOf } from './library';

interface Pick extends BankRow {
  readonly onDisk: string;
  readonly hash: string;
}

/** A sheet may have been written on Windows or on macOS. */
function locate(folder: string, source: string): string {
  const spellings = [source, source.replaceAll('\\', '/')].flatMap((path) =>
    [path, path.normalize('NFC'), path.normalize('NFD')].map((form) => resolve(folder, form)),
  );
  return spellings.find(existsSync) ?? resolve(folder, source);
}

async function examine(row: BankRow, folder: string): Promise<Pick | Phrase> {
  const onDisk = locate(folder, row.source);
  try {
    if (!statSync(onDisk).isFile()) return phrase(`${row.source} is not a file`, `${row.source} n’est pas un fichier`);
    const { hash = '', problem } = await inspect(onDisk, basename(onDisk));
    if (!problem) return { ...row, onDisk, hash };
    return phrase(`${row.source}: ${problem.words.en}`, `${row.source} : ${problem.words.fr}`);
  } catch (error) {
    return readFailure(row.source, error).words;
  }
}

/** Gives each new clip the sheet's name and tags, and its id if that is free. Clips that were there `before` are left alone. */
function labelled(data: JsonObject, before: JsonObject, copied: ReadonlyMap<string, Pick>): JsonObject {
  if (copied.size === 0) return data;
  const [clips, ids] = [new Map(entriesOf(asObject(data.audio_clips))), idsByPath(data)];
  const earlier = new Set(idsByPath(before).values());
  for (const [path, { id: wanted, name, tags, onDisk }] of copied) {
    const id = ids.get(path);
    if (id === undefined || earlier.has(id)) continue;
    const clip = withKey(withKey(asObject(clips.get(id)), 'name', name || stemOf(basename(onDisk))), 'tags', tags);
    const isFree = wanted !== '' && !clips.has(wanted);
    if (isFree) clips.delete(id);
    clips.set(isFree ? wanted : id, clip);
  }
  return withKey(data, 'audio_clips', objectOf(clips));
}

/** Copies a sheet's selection into the project, less the content that it has. One bad row, and nothing is copied. */
export async function importBank(
  project: Project,
  file: string,
  onProgress?: (progress: Progress) => void,
): Promise<Arrival[]> {
  const { rows, faults } = readBank(decodeText(readUserFile(file)).text, basename(file));
  const report = (done: number): void => {
    onProgress?.({ done, total: 2 * rows.length });
    project.emit({ topic: PROGRESS_TOPIC, detail: { done, total: 2 * rows.length } });
  };
  requireWritableDraft(project);
  const library = libraryOf(project);
  const work = async (): Promise<Arrival[]> => {
    const picks: Pick[] = [];
    for (const [rank, row] of rows.entries()) {
      report(rank);
      const result = await examine(row, dirname(file));
      if ('hash' in result) picks.push(result);
      else faults.push({ line: row.line, cause: result });
    }
    if (faults.length > 0)
      throw badRows(
        basename(file),
        faults.sort((a, b) => a.line - b.line),
      );

    const paths = new Map((await library.scan()).files.map(({ hash, path }) => [hash, path]));
    const before = draftOf(project).read().value;
    const inboxes = new Map(KINDS.map((kind) => [kind, inboxFor(project, kind)]));
    const [copied, wantedIds] = [new Map<string, Pick>(), new Set(picks.map(({ id }) => id))];
    try {
      for (const [rank, pick] of picks.entries()) {
        const inbox = inboxes.get(pick.kind);
        if (!inbox || paths.has(pick.hash)) continue;
        report(rows.length + rank);
        // A file is named after its clip's id, so a rescan derives the same id. Two rows must not yield the same one.
        const own = stemOf(basename(pick.onDisk));
        const spare = proposeId(own, (id) => wantedIds.has(id));
        const stem = pick.id || (spare === proposeId(own, () => false) ? own : spare);
        const path = await inbox.receive(createReadStream(pick.onDisk), (temporary) =>
          inbox.keep(temporary, `${stem}.${extensionOf(pick.onDisk)}`),
        );
        paths.set(pick.hash, path);
        copied.set(path, pick);
      }
    } finally {
      // Even on a full disk, the files that did arrive get their names: a second run would skip them.
      const { files } = await library.scan(onProgress);
      await library.store(files, (data) => labelled(data, before, copied));
      library.announce(files);
    }
    const ids = idsByPath(draftOf(project).read().value);
    return picks.map((pick) => {
      const path = paths.get(pick.hash) ?? '';
      const id = ids.get(path.normalize('NFC'));
      const arrival = { source: pick.source, path, id, copied: copied.get(path) === pick };
      return pick.id === '' || pick.id === id ? arrival : { ...arrival, wanted_id: pick.id };
    });
  };
  return library.enqueue(work).finally(() => project.emit({ topic: PROGRESS_TOPIC }));
}

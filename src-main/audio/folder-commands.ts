import { resolve } from 'node:path';
import { ORIGINALS } from '../../src-shared/audio/api';
import { warningsOf } from '../../src-shared/audio/faults';
import { pathOfClip } from '../../src-shared/audio/sync';
import { idChangeWords } from '../../src-shared/audio/words';
import { asObject, entriesOf, equal, own } from '../../src-shared/change/json';
import { toFailure } from '../../src-shared/messages/failure';
import { translators } from '../../src-shared/messages/language';
import { kindOf } from '../../src-shared/project/sound-folders';
import { draftOf } from '../data/draft';
import type { Invocation, Outcome } from '../project/command';
import { importBank } from './bank';
import { libraryOf } from './library';
import { convertFile } from './mend';

function count(n: number, one: string): string {
  return translators.en.count(n, [one, `${one}s`], [one, one]);
}

export async function sync(call: Invocation): Promise<Outcome> {
  const [library, places] = [libraryOf(call.project()), call.project().soundPlaces()];
  const before = asObject(draftOf(call.project()).read().value.audio_clips);
  const { files } = await library.scan(({ done, total }) => call.progress(`Reading file ${done + 1} of ${total}`));
  const after = asObject((await library.store(files)).audio_clips);
  const byPath = new Map(files.map((file) => [file.path.normalize('NFC'), file]));
  const clips = entriesOf(after).map(([id, clip]) => {
    const path = pathOfClip(clip);
    const file = byPath.get(path);
    return {
      id,
      path,
      kind: kindOf(path, places) ?? null,
      duration_seconds: file?.sound?.seconds ?? null,
      sample_rate: file?.sound?.rate ?? null,
      channels: file?.sound?.channels ?? null,
      loop: file?.sound?.loop ?? null,
      missing: !file,
    };
  });
  // A project that has no sound yet needs no audio folder.
  const problems = files.flatMap(({ path, problem }) =>
    problem && (path !== places.soundRoot || clips.length > 0)
      ? { path, code: problem.code, message: problem.words.en }
      : [],
  );
  const warnings = files.flatMap((file) =>
    warningsOf(file).map(({ code, words }) => ({ path: file.path, code, message: words.en })),
  );
  const changes = [
    ...clips
      .filter(({ id }) => !equal(own(before, id), own(after, id)))
      .map(({ id, path }) => `${own(before, id) === undefined ? 'added  ' : 'moved  '} ${id}  ${path}`),
    ...entriesOf(before).flatMap(([id]) => (own(after, id) === undefined ? `removed ${id}` : [])),
  ];
  const lines = [
    ...changes,
    ...clips.flatMap(({ id, path, missing }) => (missing ? `missing ${id}  ${path}` : [])),
    ...[...problems, ...warnings].map(({ path, code, message }) => `${code}  ${path}\n  ${message}`),
    ...(files.some(({ canConvert }) => canConvert)
      ? ['"hatchery audio convert" mends the files that are only in the wrong encoding.']
      : []),
    `${count(clips.length, 'clip')}, ${count(problems.length, 'problem')}. ${changes.length > 0 ? 'The draft was updated: publish it for the game to see.' : 'Nothing changed.'}`,
  ];
  return { json: { clips, problems, warnings }, text: lines.join('\n') };
}

export async function importSounds(call: Invocation): Promise<Outcome> {
  const arrivals = await importBank(call.project(), resolve(call.argument('file')), ({ done, total }) =>
    call.progress(`Importing: ${Math.floor((100 * done) / total)}%`),
  );
  const added = arrivals.filter(({ copied }) => copied).length;
  const skipped = arrivals.length - added;
  const lines = arrivals.map(({ source, id, path, copied }) =>
    copied ? `added   ${id}  ${path}` : `skipped ${source}: the project has it as ${path}`,
  );
  return {
    json: { added, skipped, files: arrivals },
    text: [
      ...lines,
      ...arrivals.flatMap((arrival) => idChangeWords(arrival, translators.en) ?? []),
      `${count(added, 'file')} added, ${skipped} already there.`,
    ].join('\n'),
  };
}

export async function convert(call: Invocation): Promise<Outcome> {
  const project = call.project();
  const wrong = (await libraryOf(project).scan()).files.filter(({ canConvert }) => canConvert);
  const [converted, failed]: [{ source: string; path: string }[], { path: string; message: string }[]] = [[], []];
  for (const [done, { path }] of wrong.entries()) {
    call.progress(`Converting file ${done + 1} of ${wrong.length}`);
    await convertFile(project, path).then(
      (arrival) => converted.push({ source: path, path: arrival.path }),
      (error: unknown) => failed.push({ path, message: toFailure(error).message }),
    );
  }
  const kept = converted.length > 0 ? ` The originals are in ${project.config.paths.audio}/${ORIGINALS}.` : '';
  const lines = [...converted.map(({ path }) => `wrote ${path}`), ...failed.map(({ message }) => message)];
  return {
    json: { converted, failed },
    text: [...lines, `${count(converted.length, 'file')} converted.${kept}`].join('\n'),
    status: failed.length > 0 ? 1 : 0,
  };
}

import { statSync } from 'node:fs';
import * as z from 'zod';
import { entriesOf, equal, type JsonObject, objectOf, own } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import { type SpokenWords, spokenWordsSchema, type TakeNotes } from '../../src-shared/data/project-context';
import { wordsIn } from '../../src-shared/data/translations';
import { spokenLines } from '../../src-shared/voice/lines';
import { type Take, takesAmong } from '../../src-shared/voice/takes';
import { draftOf } from '../data/draft';
import { masterOf } from '../data/master';
import { projectContextOf, takeNotesFile } from '../data/project-context';
import { soundPath } from '../hosts/files';
import { readUserFile } from '../project/disk';
import type { Project } from '../project/project';
import { versionOf } from '../project/tracked-file';
import { scriptContext } from '../script/context';
import { SideFile } from '../strings/side-file';

type ByLine<T> = Record<string, Record<string, T>>;

/** A line on its actor's last sheet. `earlier` is how another sheet had it, for which no take has come either. */
const askedSchema = spokenWordsSchema.extend({ earlier: spokenWordsSchema.optional() });
type Asked = z.infer<typeof askedSchema>;

/** By language and line id: the lines on the actors' sheets, until their takes come. */
const sheetsFile = (project: Project): SideFile<ByLine<Asked>> =>
  new SideFile(project, 'voice_sheets.json', z.record(z.string(), z.record(z.string(), askedSchema)));

const saysTheSame = (a: SpokenWords, b: SpokenWords | undefined): boolean =>
  a.text === b?.text && a.speaker === b.speaker;

/** What a take from these sheets is held to say. Nothing tells which of two the actor read, so it is the outdated one. */
function readFrom({ earlier, ...last }: Asked, line: SpokenWords): SpokenWords {
  if (!earlier) return last;
  const [outdated, other] = saysTheSame(earlier, line) ? [last, earlier] : [earlier, last];
  return { ...outdated, unsure: true, other };
}

export function takesOf(project: Project): Take[] {
  const { soundFiles, soundRoot } = projectContextOf(project);
  return takesAmong(soundFiles, soundRoot);
}

/** An undefined value removes its line. */
function withLines<T>(
  stored: ByLine<T>,
  changes: readonly (readonly [Pick<Take, 'language' | 'id'>, T | undefined])[],
): ByLine<T> {
  const all = new Map(entriesOf(stored).map(([language, lines]) => [language, new Map(entriesOf(lines))]));
  for (const [{ language, id }, value] of changes) {
    if (value === undefined) all.get(language)?.delete(id);
    else all.set(language, (all.get(language) ?? new Map<string, T>()).set(id, value));
  }
  return objectOf([...all].map(([language, lines]) => [language, objectOf(lines)] as const));
}

/** Gives the words of a line of some data. */
function wordsOf(project: Project, data: JsonObject): (line: Pick<Take, 'language' | 'id'>) => SpokenWords | undefined {
  const { languages } = scriptContext(project, data);
  const lines = new Map(spokenLines(data).map((line) => [line.id, line]));
  return ({ language, id }) => {
    const line = lines.get(id);
    return line && { text: wordsIn(line.step.text, language, languages), speaker: line.speaker };
  };
}

const knownHashes = memoize((_: Project) => new Map<string, { stamp: string; hash: string }>());

/** Undefined for a file that is gone, or that links out of the audio folder. */
function fileOfTake(project: Project, path: string): { hash: string; mtimeMs: number } | undefined {
  try {
    const file = soundPath(project, path) ?? '';
    const { size, mtimeMs } = statSync(file);
    const [stamp, known] = [`${size} ${mtimeMs}`, knownHashes(project).get(path)];
    const hash = known?.stamp === stamp ? known.hash : versionOf(readUserFile(file));
    knownHashes(project).set(path, { stamp, hash });
    return { hash, mtimeMs };
  } catch {
    return undefined;
  }
}

async function keepNotes(project: Project, change: (notes: TakeNotes) => TakeNotes): Promise<void> {
  const before = takeNotesFile(project).read();
  if (!equal(before, await takeNotesFile(project).update(change))) project.emit({ topic: 'surroundings' });
}

/**
 * Notes what each new file says. A copy of a known take says what that one does. Any other says its line as the actor's
 * sheet had it; with no sheet, as the draft has it, or as it is published if the file is older than the draft.
 */
export async function noteNewTakes(project: Project): Promise<void> {
  if (takesOf(project).length === 0) return;
  const drafted = wordsOf(project, draftOf(project).read().value);
  const published = wordsOf(project, masterOf(project).data);
  const draftTime = statSync(project.path('draft'), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const asked = sheetsFile(project).read();
  const fresh: Take[] = [];
  await keepNotes(project, (notes) => {
    const byFile = new Map(
      Object.values(notes).flatMap((lines) => Object.values(lines).map((note) => [note.file, note])),
    );
    const changes = takesOf(project).flatMap((take) => {
      const [words, noted] = [drafted(take), own(own(notes, take.language), take.id)];
      const found = words && fileOfTake(project, take.path);
      if (!found) return [];
      // A note of an earlier release has no speaker.
      if (noted?.file === found.hash) return [[take, { speaker: words.speaker, ...noted }] as const];
      const isOld = found.mtimeMs < draftTime && !noted;
      const sheet = own(own(asked, take.language), take.id);
      const said = sheet ? readFrom(sheet, words) : ((isOld ? published(take) : undefined) ?? words);
      const note = byFile.get(found.hash) ?? { file: found.hash, ...said };
      byFile.set(note.file, note);
      fresh.push(take);
      return [[take, note] as const];
    });
    return withLines(notes, changes);
  });
  const answered = fresh.map((take) => [take, undefined] as const);
  if (answered.length > 0) await sheetsFile(project).update((sheets) => withLines(sheets, answered));
}

export async function noteSheet(project: Project, language: string, ids: readonly string[]): Promise<void> {
  const drafted = wordsOf(project, draftOf(project).read().value);
  const notes = own(takeNotesFile(project).read(), language);
  const asked = (id: string, before: Asked | undefined): Asked | undefined => {
    const words = drafted({ language, id });
    const earlier = [before?.earlier, before].find(
      (sheet) => sheet && !saysTheSame(sheet, words) && !saysTheSame(sheet, own(notes, id)),
    );
    return words && earlier ? { ...words, earlier: { text: earlier.text, speaker: earlier.speaker } } : words;
  };
  await sheetsFile(project).update((sheets) =>
    withLines(
      sheets,
      ids.map((id) => [{ language, id }, asked(id, own(own(sheets, language), id))] as const),
    ),
  );
}

export async function acceptTakes(project: Project, language: string, ids: readonly string[]): Promise<void> {
  const drafted = wordsOf(project, draftOf(project).read().value);
  await keepNotes(project, (notes) =>
    withLines(
      notes,
      ids.flatMap((id) => {
        const [words, noted] = [drafted({ language, id }), own(own(notes, language), id)];
        return words && noted
          ? [
              [
                { language, id },
                { file: noted.file, ...words },
              ] as const,
            ]
          : [];
      }),
    ),
  );
}

import { statSync } from 'node:fs';
import { entriesOf, objectOf, own } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import { wordsIn } from '../../src-shared/data/translations';
import { type TakeTexts, takeTextsSchema } from '../../src-shared/voice/coverage';
import { spokenLines } from '../../src-shared/voice/lines';
import { type Take, takesAmong } from '../../src-shared/voice/takes';
import { draftOf } from '../data/draft';
import { projectContextOf } from '../data/project-context';
import { soundPath } from '../hosts/files';
import { readUserFile } from '../project/disk';
import type { Project } from '../project/project';
import { versionOf } from '../project/tracked-file';
import { scriptContext } from '../script/context';
import { SideFile } from '../strings/side-file';

export function takesOf(project: Project): Take[] {
  const { soundFiles, soundRoot } = projectContextOf(project);
  return takesAmong(soundFiles, soundRoot);
}

const knownHashes = memoize((_: Project) => new Map<string, { stamp: string; hash: string }>());

/** Undefined for a file that is gone, or that links out of the audio folder. */
function hashOfTake(project: Project, path: string): string | undefined {
  try {
    const file = soundPath(project, path) ?? '';
    const { size, mtimeMs } = statSync(file);
    const [stamp, known] = [`${size} ${mtimeMs}`, knownHashes(project).get(path)];
    const hash = known?.stamp === stamp ? known.hash : versionOf(readUserFile(file));
    knownHashes(project).set(path, { stamp, hash });
    return hash;
  } catch {
    return undefined;
  }
}

/** A file that is new, or recorded again, is taken to say its line as the draft has it now. */
export function noteNewTakes(project: Project): Promise<TakeTexts> {
  const { data, languages } = scriptContext(project, draftOf(project).read().value);
  const lines = new Map(spokenLines(data).map(({ id, step }) => [id, step.text]));
  const played = new Map(takesOf(project).map((take) => [`${take.language}/${take.id}`, take]));
  return new SideFile(project, 'voice_takes.json', takeTextsSchema).update((before) => {
    const texts = new Map(entriesOf(before).map(([language, notes]) => [language, new Map(entriesOf(notes))]));
    for (const { language, id, path } of played.values()) {
      const file = lines.has(id) ? hashOfTake(project, path) : undefined;
      if (file === undefined || own(own(before, language), id)?.file === file) continue;
      const text = wordsIn(lines.get(id), language, languages);
      texts.set(language, (texts.get(language) ?? new Map()).set(id, { file, text }));
    }
    return objectOf([...texts].map(([language, notes]) => [language, objectOf(notes)] as const));
  });
}

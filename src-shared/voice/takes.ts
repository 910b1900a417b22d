import { type Fault, type FileLookup, fileFault, warningsOf } from '../audio/faults';
import { baseName, extensionOf, extensionProblem, stemOf } from '../audio/file-names';
import { groupBy } from '../change/multimap';
import { phrase } from '../messages/language';
import { isSoundName } from '../project/sound-folders';

/** The folder, under the audio one, whose files are recordings of lines and no clips. */
export const VOICE_FOLDER = 'voice';

/** Of several files for one line, the game plays the first of these. */
const PLAYED = ['ogg', 'wav', 'mp3'];

/** A recording: `voice/LANGUAGE/LINE_ID.ogg`, `.wav` or `.mp3`. */
export interface Take {
  readonly language: string;
  readonly id: string;
  /** Its `res://` path. */
  readonly path: string;
  /** The line's other files, which the game passes over. */
  readonly others: readonly string[];
}

/** The takes among the files under the audio folder `root`, one for each line and language. */
export function takesAmong(files: readonly string[], root: string): Take[] {
  const folder = `${root}${VOICE_FOLDER}/`;
  const rank = (path: string): number => PLAYED.indexOf(extensionOf(path)) >>> 0;
  const sounds = files.flatMap((path) => {
    const [language = '', name, deeper] = path.startsWith(folder) ? path.slice(folder.length).split('/') : [];
    const isSound = name !== undefined && !name.startsWith('.') && isSoundName(name);
    return isSound && deeper === undefined ? { language, id: stemOf(name), path } : [];
  });
  return [...groupBy(sounds, ({ language, id }) => `${language}/${id}`).values()].flatMap((same) => {
    const [played, ...others] = same.sort((a, b) => rank(a.path) - rank(b.path));
    return played ? { ...played, others: others.map(({ path }) => path) } : [];
  });
}

/** One language's takes, by line id. */
export function takesIn(takes: readonly Take[], language: string): ReadonlyMap<string, Take> {
  return new Map(takes.filter((take) => take.language === language).map((take) => [take.id, take]));
}

/** What keeps the game from playing a take as it was meant. The file gets the same verdicts as a clip's. */
export function takeFault({ path, others }: Take, lookUp: FileLookup): Fault | undefined {
  const file = lookUp(path) ?? { path };
  const fault = extensionProblem(path) ?? fileFault(file) ?? warningsOf(file)[0];
  if (fault || others.length === 0) return fault;
  const names = others.map(baseName).join(', ');
  return {
    code: 'two_takes',
    words: phrase(
      `The game plays this file, and not ${names}. Keep only the take that is meant, as Ogg Vorbis, WAV or MP3.`,
      `Le jeu joue ce fichier, et non ${names}. Ne gardez que la bonne prise, en Ogg Vorbis, WAV ou MP3.`,
    ),
  };
}

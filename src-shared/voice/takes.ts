import { EXTENSIONS, extensionOf, stemOf } from '../audio/file-names';

/** The folder, under the audio one, whose files are recordings of lines and no clips. */
export const VOICE_FOLDER = 'voice';

/** A recording: `voice/LANGUAGE/LINE_ID.ogg`, `.wav` or `.mp3`. */
export interface Take {
  readonly language: string;
  readonly id: string;
  /** Its `res://` path. */
  readonly path: string;
}

/** The takes among the files under the audio folder `root`. Of two for one line, the Ogg file is played. */
export function takesAmong(files: readonly string[], root: string): Take[] {
  const folder = `${root}${VOICE_FOLDER}/`;
  const rank = ({ path }: Take): number => ['ogg', 'wav', 'mp3'].indexOf(extensionOf(path));
  return files
    .flatMap((path) => {
      const [language = '', name, deeper] = path.startsWith(folder) ? path.slice(folder.length).split('/') : [];
      const isSound =
        name !== undefined && !name.startsWith('.') && EXTENSIONS.some((known) => known === extensionOf(name));
      return isSound && deeper === undefined ? { language, id: stemOf(name), path } : [];
    })
    .sort((a, b) => rank(b) - rank(a));
}

/** One language's takes, by line id. */
export function takesIn(takes: readonly Take[], language: string): ReadonlyMap<string, string> {
  return new Map(takes.filter((take) => take.language === language).map(({ id, path }) => [id, path]));
}

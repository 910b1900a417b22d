import { asList, asObject, type Json, type JsonObject } from '../change/json';
import { memoize } from '../change/memo';
import { getAt } from '../change/path';
import type { ProjectContext } from '../data/project-context';
import { type Phrase, phrase } from '../messages/language';
import type { FileFacts } from './api';
import { baseName } from './file-names';
import { pathOfClip } from './sync';

/** What is known of the file at a `res://` path in NFC. */
export type FileLookup = (path: string) => FileFacts | undefined;

export interface Fault {
  readonly code: string;
  /** The cause, then the mend. */
  readonly words: Phrase;
}

/** Godot's volumes end here. */
const SILENT_DB = -80;

const MISSING: Fault = {
  code: 'missing',
  words: phrase('It is missing. Put it back, or relink the clip.', 'Il manque. Remettez-le, ou reliez le clip.'),
};
const CUT: Fault = {
  code: 'cut_short',
  words: phrase(
    'It holds less sound than it announces, so the game will play only its start. Export or copy it again.',
    'Il contient moins de son qu’il n’en annonce : le jeu n’en jouera que le début. Exportez-le ou copiez-le à nouveau.',
  ),
};
const SILENT: Fault = {
  code: 'silent',
  words: phrase('It holds only silence. Export it again.', 'Il ne contient que du silence. Exportez-le à nouveau.'),
};
const EXTRA_CHANNELS: Fault = {
  code: 'extra_channels',
  words: phrase(
    'It has more than two channels, and Godot plays only the first two. Mix it down to stereo.',
    'Il a plus de deux canaux, et Godot ne joue que les deux premiers. Mixez-le en stéréo.',
  ),
};
const DECOMPOSED: Fault = {
  code: 'decomposed_name',
  words: phrase(
    'Its name has decomposed accents, as macOS may write them, and a game exported on another system will not find it. Rename it with composed ones.',
    'Son nom a des accents décomposés, comme macOS en écrit parfois, et un jeu exporté sur un autre système ne le trouvera pas. Renommez-le avec des accents composés.',
  ),
};

/** What is wrong with a file that is a clip all the same. */
export function warningsOf({ path, sound, isCut, isSilent }: FileFacts): Fault[] {
  if (!sound) return [];
  return [
    ...(isSilent ? [SILENT] : []),
    ...(isCut ? [CUT] : []),
    ...(sound.channels > 2 ? [EXTRA_CHANNELS] : []),
    ...(path === path.normalize('NFC') ? [] : [DECOMPOSED]),
  ];
}

export function aboutFile(path: string, { code, words }: Fault): Fault {
  return { code, words: phrase(`${baseName(path)}: ${words.en}`, `${baseName(path)} : ${words.fr}`) };
}

const filesIn = memoize((soundFiles: readonly string[]) => new Set(soundFiles));

/** The file of a clip. Undefined where it is missing; one that has not been read yet has only its path. */
export function fileOf(
  clip: Json | undefined,
  { soundFiles }: ProjectContext,
  lookUp: FileLookup,
): FileFacts | undefined {
  const path = pathOfClip(clip).normalize('NFC');
  return filesIn(soundFiles).has(path) ? (lookUp(path) ?? { path }) : undefined;
}

/** Why the game gets no sound from a file. A wrong folder is no such fault, nor is a copy that is still in progress. */
export function fileFault(file: FileFacts | undefined): Fault | undefined {
  if (!file) return MISSING;
  return file.problem?.code === 'outside_folders' || file.problem?.code === 'still_copying' ? undefined : file.problem;
}

/** The variants of a custom setting that can be drawn. A channel's setting is its own one variant. */
function drawable(setting: JsonObject): JsonObject[] {
  const variants = setting.variants === undefined ? [setting] : asList(setting.variants).map(asObject);
  return variants.filter(({ weight }) => weight !== 0);
}

function isInaudible({ gain_db: gain }: JsonObject): boolean {
  return typeof gain === 'number' && gain <= SILENT_DB;
}

/** Why a custom setting would be mute whatever its files. */
export function settingFault(setting: JsonObject): Fault | undefined {
  const fault = (code: string, en: string, fr: string): Fault => ({
    code,
    words: phrase(`${en} Raise it, or choose Silent.`, `${fr} Augmentez cette valeur, ou choisissez Silencieux.`),
  });
  const variants = drawable(setting);
  if (setting.probability === 0)
    return fault(
      'zero_probability',
      'Its probability is 0, so it never plays.',
      'Sa probabilité est 0 : il ne joue jamais.',
    );
  if (variants.length === 0 && asList(setting.variants).length > 0)
    return fault(
      'zero_weight',
      'Every variant has a weight of 0, so none is ever drawn.',
      'Chaque variante a un poids de 0 : aucune n’est jamais tirée.',
    );
  if (variants.length > 0 && variants.every(isInaudible))
    return fault(
      'zero_gain',
      `Its gain is ${SILENT_DB} dB or less, which cannot be heard.`,
      `Son gain est de ${SILENT_DB} dB ou moins, ce qui est inaudible.`,
    );
  return undefined;
}

export interface Muteness {
  /** Nothing of the setting will ever be heard. Otherwise, any cause mutes some of its draws. */
  readonly isMute: boolean;
  readonly causes: readonly Fault[];
  /** What is wrong with the files that do play. */
  readonly warnings: readonly Fault[];
}

/** What keeps a setting from being heard in the game. Only a custom one can have anything to say. */
export function mutenessOf(
  data: JsonObject,
  setting: JsonObject,
  projectContext: ProjectContext,
  lookUp: FileLookup,
): Muteness {
  if (setting.mode !== 'custom') return { isMute: false, causes: [], warnings: [] };
  const own = settingFault(setting);
  const ids = new Set(drawable(setting).flatMap(({ clip }) => (typeof clip === 'string' ? clip : [])));
  const [broken, warnings]: [Fault[], Fault[]] = [[], []];
  for (const id of ids) {
    const clip = getAt(data, ['audio_clips', id]);
    const file = fileOf(clip, projectContext, lookUp);
    const fault = fileFault(file) ?? (file?.isSilent ? SILENT : undefined);
    if (fault) broken.push(aboutFile(pathOfClip(clip) || id, fault));
    else if (file) warnings.push(...warningsOf(file).map((warning) => aboutFile(file.path, warning)));
  }
  const causes = [...(own ? [own] : []), ...broken];
  if (ids.size === 0 && !own)
    causes.push({ code: 'no_clip', words: phrase('No clip is chosen.', 'Aucun clip n’est choisi.') });
  return { isMute: own !== undefined || broken.length === ids.size, causes, warnings };
}

import { hashOf } from '../change/hash';
import { slug } from '../data/names';
import { kindOf, type SoundPlaces } from '../project/sound-folders';
import type { Problem } from './api';
import { problem } from './formats/verdict';

export const EXTENSIONS = ['wav', 'ogg', 'mp3'] as const;

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function extensionOf(path: string): string {
  return /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
}

/** A file's name without its extension: what a clip is called until someone names it. */
export function stemOf(path: string): string {
  return baseName(path)
    .replace(/\.[^.]+$/, '')
    .normalize('NFC');
}

function shortHash(text: string): string {
  return hashOf(text).toString(16).padStart(8, '0');
}

export function idFromPath(path: string): string {
  return slug(stemOf(path)) || `clip_${shortHash(stemOf(path))}`;
}

/** Hidden files, Godot's side files, and what editors, browsers and sync tools leave while they work. */
export function isIgnored(name: string): boolean {
  return /^\.|^~[$]|~$|\.(import|uid|tmp|temp|part|partial|crdownload|download|swp)$|^(thumbs\.db|desktop\.ini|icon\r)$/i.test(
    name,
  );
}

/** What belongs beside sounds and is meant as none: the papers that come with a pack, and Godot's own files. */
export function isCompanion(name: string): boolean {
  const isPaper = /^(|txt|md|rtf|pdf|html?|url)$/.test(extensionOf(name));
  return isPaper
    ? /read.?me|lisez.?moi|licen[cs]e|copying|copyright|credits|attribution/i.test(name)
    : /\.(t?res|t?scn|gd|cs)$/i.test(name);
}

export function extensionProblem(path: string): Problem | undefined {
  const extension = extensionOf(path);
  if (EXTENSIONS.some((known) => known === extension)) return undefined;
  return problem(
    'unsupported_format',
    `Godot imports no sound from ${extension ? `.${extension} files` : 'a file without an extension'}. Export it as WAV (16-bit PCM), Ogg Vorbis or MP3, or keep it out of the audio folder.`,
    `Godot n’importe aucun son ${extension ? `des fichiers .${extension}` : 'd’un fichier sans extension'}. Exportez-le en WAV (PCM 16 bits), Ogg Vorbis ou MP3, ou gardez-le hors du dossier audio.`,
  );
}

const OUTSIDE = problem(
  'outside_folders',
  'Its folder has no kind. Move it into music/, ambience/ or sfx/, or give its folder a kind with “Use the game’s files”.',
  'Son dossier n’a pas de type. Déplacez-le dans music/, ambience/ ou sfx/, ou donnez un type à son dossier avec « Utiliser les fichiers du jeu ».',
);

/** What is told against a file whose folder has no kind, which is never opened. */
export function placeProblem(path: string, places: SoundPlaces): Problem | undefined {
  return kindOf(path, places) ? undefined : (extensionProblem(path) ?? OUTSIDE);
}

/** A name that every system can store and that a scan will see; with `copy` above 1, `name (2).wav`. */
export function storableName(name: string, copy = 1): string {
  const stem =
    stemOf(name.replaceAll('\\', '/'))
      .replace(/[\p{Cc}<>:"|?*]/gu, '_')
      .replace(/^[.~\s]+|[.\s]+$/g, '')
      .replace(/^(con|prn|aux|nul|com\d|lpt\d)$/i, '$1_') || 'sound';
  return `${stem}${copy > 1 ? ` (${copy})` : ''}.${extensionOf(name)}`;
}

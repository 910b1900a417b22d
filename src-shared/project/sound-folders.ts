import * as z from 'zod';

export const KINDS = ['music', 'ambience', 'sfx'] as const;
export type Kind = (typeof KINDS)[number];

/** What the sounds under each folder are. The deepest folder decides, and `none` leaves one out. */
export const soundFoldersSchema = z.record(z.string(), z.enum([...KINDS, 'none']));
export type SoundFolders = z.infer<typeof soundFoldersSchema>;

/** Where a project's sounds are. Each folder is a `res://` path in NFC, with a final slash. */
export interface SoundPlaces {
  /** The audio folder, which holds the three folders of a new project, and the voices. */
  readonly soundRoot: string;
  /** The team's own folders. */
  readonly soundFolders: SoundFolders;
}

/** The extensions of sounds, whether or not Godot takes them. */
const SOUND = /\.(wav|ogg|mp3|flac|aiff?|opus|oga|m4a|aac|wma|mp2|caf)$/i;

export const isSoundName = (path: string): boolean => SOUND.test(path);

/** The kind that the team gave the nearest of a file's folders. */
export function listedKind(path: string, soundFolders: SoundFolders): Kind | 'none' | undefined {
  if (Object.keys(soundFolders).length === 0) return undefined;
  const composed = path.normalize('NFC');
  for (let end = composed.lastIndexOf('/'); end >= 'res:/'.length; end = composed.lastIndexOf('/', end - 1)) {
    const kind = soundFolders[composed.slice(0, end + 1)];
    if (kind) return kind;
  }
  return undefined;
}

export function kindOf(path: string, { soundRoot, soundFolders }: SoundPlaces): Kind | undefined {
  const listed = listedKind(path, soundFolders);
  if (listed) return listed === 'none' ? undefined : listed;
  const inner = path.startsWith(soundRoot) ? path.slice(soundRoot.length).toLowerCase() : '';
  return KINDS.find((kind) => inner.startsWith(`${kind}/`));
}

/** Whether a file is for the catalogue to look at. The team's own folders hold scenes and pictures too. */
export function isAmongSounds(path: string, { soundRoot, soundFolders }: SoundPlaces): boolean {
  if (/(^|[/\\])\.\.([/\\]|$)/.test(path)) return false;
  const listed = listedKind(path, soundFolders);
  return listed ? listed !== 'none' && isSoundName(path) : path.startsWith(soundRoot);
}

/** The folders to walk, none of which lies in another. */
export function outerFolders({ soundRoot, soundFolders }: SoundPlaces): string[] {
  const all = new Set([soundRoot, ...Object.keys(soundFolders).filter((folder) => soundFolders[folder] !== 'none')]);
  return [...all].filter((folder) => ![...all].some((other) => other !== folder && folder.startsWith(other)));
}

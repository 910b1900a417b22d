import * as z from 'zod';
import { groupBy } from '../change/multimap';
import { endpoint } from '../project/endpoint';
import { KINDS, type Kind, listedKind, type SoundFolders, soundFoldersSchema } from '../project/sound-folders';
import { baseName } from './file-names';

const offeredFolderSchema = z.object({
  /** From the project's folder, which is itself `.`. */
  folder: z.string(),
  kind: z.enum(KINDS),
  count: z.number(),
});
export type OfferedFolder = z.infer<typeof offeredFolderSchema>;

const soundOfferSchema = z.object({
  folders: z.array(offeredFolderSchema),
  unread: z.array(z.object({ en: z.string(), fr: z.string() })),
});
export type SoundOffer = z.infer<typeof soundOfferSchema>;

export const offerSounds = endpoint({
  name: 'offerSounds',
  access: 'author',
  input: z.object({ folder: z.string() }),
  output: soundOfferSchema,
});

export const adoptSounds = endpoint({
  name: 'adoptSounds',
  access: 'author',
  input: z.object({ folder: z.string(), folders: soundFoldersSchema }),
  output: z.object({}),
});

const WORDS: readonly (readonly [Kind, RegExp])[] = [
  ['ambience', /ambi[ea]n|atmo/],
  ['sfx', /sfx|effect|efecto|effet|bruit|foley/],
  ['music', /mus[ií]c|musi[kq]|soundtrack|(?<![a-z])(bgm|ost|songs?|tracks)(?![a-z_])/],
];
/** A folder whose middle sound lasts longer than this, and whose name says nothing, is taken for music. */
const MUSIC_SECONDS = 25;

export interface FoundSound {
  /** From the project's folder. */
  readonly file: string;
  /** Undefined for one that Godot would refuse. Its folder is offered all the same, for when it is mended. */
  readonly seconds: number | undefined;
}

const parentOf = (path: string): string => (path.includes('/') ? path.slice(0, path.lastIndexOf('/')) : '.');
const isUnder = (path: string, folder: string): boolean => folder === '.' || path.startsWith(`${folder}/`);

const kindNamedBy = (name: string): Kind | undefined => WORDS.find(([, words]) => words.test(name.toLowerCase()))?.[0];

/** A folder's own name says most. Under `music/`, a folder of short sounds is not music. */
function guessKind(folder: string, sounds: readonly FoundSound[]): Kind {
  const [own, ...above] = folder.split('/').map(kindNamedBy).reverse();
  const lengths = sounds.flatMap(({ seconds }) => seconds ?? []).sort((a, b) => a - b);
  const byLength = (lengths[lengths.length >> 1] ?? 0) > MUSIC_SECONDS ? 'music' : 'sfx';
  const inherited = above.find((kind) => kind !== undefined);
  return own ?? (inherited === 'music' && lengths.length > 0 ? byLength : (inherited ?? byLength));
}

/**
 * A line for each folder that holds sounds. Folders of one kind share the line of the folder above them, where that
 * holds nothing else or is named after a kind. `mixed` are the folders under which there are scenes, scripts or pictures.
 */
export function soundFoldersAmong(sounds: readonly FoundSound[], mixed: ReadonlySet<string>): OfferedFolder[] {
  const own = [...groupBy(sounds, ({ file }) => parentOf(file))].map(([folder, held]) => ({
    folder,
    kind: guessKind(folder, held),
    count: held.filter(({ seconds }) => seconds !== undefined).length,
  }));
  const kindsUnder = new Map<string, Set<Kind>>();
  for (const { folder, kind } of own)
    for (let above = folder; above !== '.'; above = parentOf(above))
      kindsUnder.set(above, (kindsUnder.get(above) ?? new Set<Kind>()).add(kind));
  const topOf = (folder: string): string => {
    const above = parentOf(folder);
    const isForSounds = !mixed.has(above) || kindNamedBy(baseName(above)) !== undefined;
    const isShared = isForSounds && kindsUnder.get(above)?.size === 1;
    return isShared ? topOf(above) : folder;
  };
  return [...groupBy(own, ({ folder }) => topOf(folder))].flatMap(([top, [first, ...rest]]) => {
    if (!first) return [];
    let { folder } = first;
    while (folder !== top && !rest.every((other) => other.folder === folder || isUnder(other.folder, folder)))
      folder = parentOf(folder);
    return { folder, kind: first.kind, count: rest.reduce((sum, { count }) => sum + count, first.count) };
  });
}

/** The `res://` form of a folder's path from the project's. */
export const resFolder = (folder: string): string =>
  `res://${folder === '.' || folder === '' ? '' : `${folder.normalize('NFC')}/`}`;

/** What hatchery.json must gain. A folder that is left out only needs a line where it lies in one that is taken. */
export function linesToAdd(chosen: SoundFolders, known: SoundFolders): SoundFolders {
  const taken = Object.entries(chosen).filter(([, kind]) => kind !== 'none');
  const all = { ...known, ...Object.fromEntries(taken.map(([folder, kind]) => [resFolder(folder), kind])) };
  const isNeeded = ([folder, kind]: [string, string]): boolean =>
    kind !== 'none' || (listedKind(resFolder(folder), all) ?? 'none') !== 'none';
  return Object.fromEntries(Object.entries(chosen).filter(isNeeded));
}

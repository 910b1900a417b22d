import * as z from 'zod';
import { soundFoldersSchema } from './sound-folders';

export const DEFAULT_PATHS = {
  master: 'data/game_data_master.json',
  draft: 'tools/game-data-manager/data/draft.json',
  base: 'tools/game-data-manager/data/draft.base.json',
  plan: 'tools/game-data-manager/data/narrative_plan.json',
  contract: 'data/audio_contract.json',
  schemas: 'data/schemas',
  audio: 'assets/audio',
} as const;

export type PathName = keyof typeof DEFAULT_PATHS;

export function isPathName(name: string): name is PathName {
  return Object.hasOwn(DEFAULT_PATHS, name);
}

/** A collection that stays in a file of the team's. */
export const tableSourceSchema = z.object({
  name: z.string().min(1),
  /** One file, or a pattern where each record has its own: `monsters/*.json`, or `.tres` files at any depth with `**`. */
  file: z.string().min(1),
  /** For resources, the script of their class. */
  script: z.string().min(1).optional(),
  /** The files that the pattern takes, and that are no records. */
  except: z.array(z.string()).optional(),
  /** The keys that lead to it, where it is not the whole file. */
  under: z.array(z.string()).optional(),
  /** The field that holds each record's id. */
  id: z.string().min(1).optional(),
});
export type TableSource = z.infer<typeof tableSourceSchema>;

export interface FilePattern {
  readonly folder: string;
  readonly isDeep: boolean;
  readonly extension: string;
}

/** Undefined for a table that stands in one file. */
export function filePatternOf({ file }: Pick<TableSource, 'file'>): FilePattern | undefined {
  const [, folder = '', deep, extension] = /^(?:([^*]+)\/)?(\*\*\/)?\*\.(json|tres)$/.exec(file) ?? [];
  return extension === undefined ? undefined : { folder, isDeep: deep !== undefined, extension };
}

/** Tells whether a table's line in hatchery.json takes a file, by its path. */
export function isFileOf(source: Pick<TableSource, 'file' | 'except'>): (path: string) => boolean {
  const pattern = filePatternOf(source);
  if (!pattern) return (path) => path === source.file;
  const start = pattern.folder && `${pattern.folder}/`;
  const end = `.${pattern.extension}`;
  return (path) =>
    path.startsWith(start) &&
    path.endsWith(end) &&
    !path.endsWith('.schema.json') &&
    (pattern.isDeep || !path.includes('/', start.length)) &&
    !source.except?.includes(path);
}

export const CONFIG_FILE = 'hatchery.json';

/** `hatchery.json`. */
export const configSchema = z.object({
  name: z.string().optional(),
  languages: z.array(z.string().min(1)).optional(),
  paths: z.record(z.string(), z.string().min(1)).optional(),
  collections: z.array(tableSourceSchema).optional(),
  sounds: soundFoldersSchema.optional(),
});

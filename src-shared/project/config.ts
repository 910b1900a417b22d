import * as z from 'zod';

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
  file: z.string().min(1),
  /** The keys that lead to it, where it is not the whole file. */
  under: z.array(z.string()).optional(),
  /** The field that holds each record's id. */
  id: z.string().min(1).optional(),
});
export type TableSource = z.infer<typeof tableSourceSchema>;

export const CONFIG_FILE = 'hatchery.json';

/** `hatchery.json`. */
export const configSchema = z.object({
  name: z.string().optional(),
  languages: z.array(z.string().min(1)).optional(),
  paths: z.record(z.string(), z.string().min(1)).optional(),
  collections: z.array(tableSourceSchema).optional(),
});

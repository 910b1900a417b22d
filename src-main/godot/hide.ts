import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { DEFAULT_PATHS } from '../../src-shared/project/config';
import type { Config } from '../project/config';
import { godotRootOf, PROJECT_FILE } from './addon';

export const IGNORE_FILE = '.gdignore';
const PRIVATE = ['draft', 'base', 'plan'] as const;
/** What the dialogue tools keep beside the draft. */
export const SIDE_FILES: readonly string[] = ['translation_sources.json', 'voice_takes.json', 'voice_sheets.json'];
const PUBLISHED = ['master', 'contract', 'audio'] as const;

/** Keeps Godot from importing or exporting a folder of its project. */
function hideFolder(folder: string): void {
  const marker = join(folder, IGNORE_FILE);
  if (godotRootOf(folder) && !existsSync(join(folder, PROJECT_FILE)) && !existsSync(marker)) writeFileSync(marker, '');
}

/** Godot would import a sheet as translations, and ship them. A team that chose another importer for it keeps that. */
export function hideSheet(file: string): void {
  const settings = `${file}.import`;
  if (!godotRootOf(dirname(file))) return;
  if (!existsSync(settings) || readFileSync(settings, 'utf8').includes('importer="csv_translation"'))
    writeFileSync(settings, '[remap]\n\nimporter="skip"\n');
}

/**
 * Hides the folders of the draft and the plan, unless the game may need something in them: the addon then keeps those
 * files out of exports. It follows every save, which a failure here must not undo.
 */
export function hidePrivateFolders(root: string, { paths }: Config): void {
  const names = [...PRIVATE.map((name) => basename(paths[name])), ...SIDE_FILES];
  for (const folder of new Set(PRIVATE.map((name) => dirname(paths[name])))) {
    if (PUBLISHED.some((name) => `${paths[name]}/`.startsWith(`${folder}/`))) continue;
    try {
      const entries = readdirSync(join(root, folder)).filter((name) => !name.startsWith('.'));
      const isOurs = folder === dirname(DEFAULT_PATHS.draft) || entries.every((name) => names.includes(name));
      if (isOurs && entries.length > 0) hideFolder(join(root, folder));
    } catch {
      // The folder does not exist yet, or is read-only.
    }
  }
}

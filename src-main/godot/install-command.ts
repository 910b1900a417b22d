import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Invocation, Outcome } from '../project/command';
import { readConfig } from '../project/config';
import { ADDON } from './addon';
import { hidePrivateFolders } from './hide';
import { installAddon } from './install';
import { hideSavedSheets } from './saved-sheets';
import { convertForGodot } from './utf8';

export async function install(call: Invocation): Promise<Outcome> {
  const folder = call.argument('dir');
  const done = await installAddon(folder);
  const hasMaster = existsSync(join(folder, readConfig(folder).paths.master));
  if (hasMaster) {
    await convertForGodot(call.project());
    hidePrivateFolders(folder, call.project().config);
    hideSavedSheets(call.project());
  }
  const list = (title: string, files: readonly string[]): string[] =>
    files.length === 0 ? [] : [title, ...files.map((file) => `  ${file}`)];
  const hasChanged = done.written.length + done.removed.length + done.to_merge.length > 0;
  return {
    json: done,
    text: [
      hasChanged ? `Installed ${ADDON}. If the project is open in Godot, reload it.` : `${ADDON} is up to date.`,
      ...list('Kept, since you edited them:', done.kept),
      ...list('Their new versions, to merge by hand:', done.to_merge),
      ...(hasMaster ? [] : ['There is no game data yet: "hatchery init" makes it.']),
    ].join('\n'),
  };
}

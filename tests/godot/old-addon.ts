import { installAddon } from '../../src-main/godot/install';
import { tempFolder, write } from '../support/project';

/** Installs what stands for the addon of the first release. */
export async function installOldAddon(folder) {
  const source = tempFolder();
  write(source, 'game.gd', 'extends RefCounted\n\nconst LATEST_SCHEMA := 93\n');
  write(source, 'story.gd', 'extends RefCounted\n');
  write(source, 'ui/theme.tres', '');
  await installAddon(folder, source);
}

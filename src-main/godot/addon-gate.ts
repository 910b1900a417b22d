import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { OLD_ADDON } from '../../src-shared/godot/api';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { ADDON, godotRootOf, schemaReadBy } from './addon';
import { editsInTheWay, installAddon, unmergedScripts } from './install';

function editedAddon(files: readonly string[], isInstalled: boolean): Failure {
  const list = files.join(', ');
  const words = isInstalled
    ? phrase(
        `Nothing was published, since the Godot addon is only partly updated. Merge each of these into your edited script, then delete it: ${list}.`,
        `Rien n’a été publié : l’extension Godot n’est qu’en partie à jour. Fusionnez chacun de ces fichiers dans votre script modifié, puis supprimez-le : ${list}.`,
      )
    : phrase(
        `Nothing was published or updated. The game needs a later Godot addon, and you have edited ${list}. Run "hatchery godot install", which writes the new versions beside yours, and merge them.`,
        `Rien n’a été publié ni mis à jour. Le jeu demande une extension Godot plus récente, et vous avez modifié ${list}. Choisissez « Installer l’extension Godot », qui écrit les nouvelles versions à côté des vôtres, puis fusionnez-les.`,
      );
  return new Failure('addon_edited', words, { refusal: true, details: { files: [...files] } });
}

/** The Godot project that holds this folder, if it has the addon. */
export function rootWithAddon(folder: string): string | undefined {
  const root = godotRootOf(folder);
  return root !== undefined && existsSync(join(root, ADDON)) ? root : undefined;
}

/** Whether the game's addon follows `$renames`, which that of release 0.1 does not. */
export function followsRenames(folder: string): boolean {
  const root = rootWithAddon(folder);
  return root !== undefined && existsSync(join(root, ADDON, 'story', 'renames.gd'));
}

export interface AddonNeed {
  /** The schema of the master that is there, and of the one about to be published. */
  readonly before: number;
  readonly after: number;
  readonly mayUpdate: boolean;
}

/**
 * Refuses a publishing that the game's addon could not read, unless it may be updated. An update that would leave an
 * edited script behind is not made at all, since half an addon plays nothing. Gives whether it was updated.
 */
export async function requireAddon(folder: string, { before, after, mayUpdate }: AddonNeed): Promise<boolean> {
  const root = rootWithAddon(folder);
  if (root === undefined) return false;
  const reads = schemaReadBy(join(root, ADDON));
  if (reads === undefined) return false;
  const unmerged = after > Math.min(before, reads) ? unmergedScripts(root) : [];
  if (unmerged.length > 0) throw editedAddon(unmerged, true);
  if (after <= reads) return false;
  const edited = editsInTheWay(root);
  if (edited.length > 0) throw editedAddon(edited, false);
  if (!mayUpdate)
    throw new Failure(
      OLD_ADDON,
      phrase(
        `Nothing was published. The game now needs schema ${after}, and its Godot addon reads up to ${reads}. "publish --update-addon" updates the addon first.`,
        `Rien n’a été publié. Le jeu demande maintenant le schéma ${after}, et son extension Godot lit jusqu’au ${reads}. « publish --update-addon » met d’abord l’extension à jour.`,
      ),
      { refusal: true, details: { schema: after, addon_reads: reads } },
    );
  await installAddon(root);
  return true;
}

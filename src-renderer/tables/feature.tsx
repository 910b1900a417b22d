import type { ReactNode } from 'react';
import { useCanEdit } from '../data/edit';
import type { Feature } from '../project/features';
import { useSession } from '../project/session';
import { useDroppedFiles } from '../ui/files';
import { askToAdoptMore } from './AdoptDialog';
import { ResourceEditor } from './ResourceEditor';
import { FlagsEditor, KeptValue, RgbaEditor, VectorEditor } from './value-editors';
import './tables.css';

const DIALOGUE_PATH = /\.dialogue$/i;

/** A dropped file does not say where it stands in the game, so the offer reads the game's folder. */
function DroppedDialogue(): ReactNode {
  const [canEdit, folder] = [
    useCanEdit(),
    useSession(({ session }) => (session?.canOpen ? session.project?.folder : undefined)),
  ];
  useDroppedFiles(DIALOGUE_PATH, canEdit && folder !== undefined ? () => askToAdoptMore(folder, true) : undefined);
  return null;
}

export const feature: Feature = {
  outlets: { background: DroppedDialogue },
  editors: { resource: ResourceEditor, vector: VectorEditor, rgba: RgbaEditor, flags: FlagsEditor, kept: KeptValue },
};

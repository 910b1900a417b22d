import * as z from 'zod';
import { create } from 'zustand';
import { type LineCopy, lineCopySchema } from '../../src-shared/data/line-copies';
import { followId, renamesSince } from '../../src-shared/data/renames';
import { type KeptScript, keepScript, keptScriptSchema, readKeptScripts } from '../../src-shared/script/api';
import { draftDocument } from '../project/documents';
import { readLocal, writeLocal } from '../project/local';
import { useSession } from '../project/session';
import { call } from '../project/transport';
import { toastFailure } from '../ui/toast';

/** The scripts that do not parse yet. Undefined until they are read. */
export const useKeptScripts = create<{ all?: readonly KeptScript[] }>(() => ({}));

export async function loadKeptScripts(): Promise<void> {
  useKeptScripts.setState({ all: await call(readKeptScripts, {}).catch(() => useKeptScripts.getState().all ?? []) });
}

export function setKeptScript(scene: string, kept: KeptScript | undefined): void {
  const { all = [] } = useKeptScripts.getState();
  const known = all.find((one) => one.scene === scene);
  if (known?.text === kept?.text && known?.base === kept?.base && known?.lines?.marks === kept?.lines?.marks) return;
  useKeptScripts.setState({ all: [...all.filter((one) => one !== known), ...(kept ? [kept] : [])] });
  call(keepScript, { scene, kept }).catch(toastFailure);
}

/** A scene's unfinished text, which may have been kept under an id that the scene had. */
export function keptScriptOf(scene: string): KeptScript | undefined {
  const { all = [] } = useKeptScripts.getState();
  return all.find(
    (one) => followId(renamesSince(draftDocument.value, one.renames), 'story_scenes', one.scene) === scene,
  );
}

const spacingKey = (scene: string): string => `script.${useSession.getState().session?.project?.key}.${scene}`;

/** Blank lines and ways of spelling a command are not data. This browser remembers them until the scene changes. */
export function rememberSpacing(script: KeptScript): void {
  writeLocal(spacingKey(script.scene), script.text === script.base ? undefined : script);
}

export function spacedLike(scene: string, printed: string): string {
  const known = readLocal(spacingKey(scene), keptScriptSchema);
  return known?.base === printed ? known.text : printed;
}

const COPIES_KEPT = 500;
const copiesKey = (): string => `copies.${useSession.getState().session?.project?.key}`;

/** The lines pasted from one scene into another, which this browser remembers. */
export function readCopies(): readonly LineCopy[] {
  return readLocal(copiesKey(), z.array(lineCopySchema)) ?? [];
}

export function writeCopies(copies: readonly LineCopy[]): void {
  writeLocal(copiesKey(), copies.slice(-COPIES_KEPT));
}

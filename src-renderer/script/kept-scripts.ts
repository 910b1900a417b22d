import * as z from 'zod';
import { create } from 'zustand';
import { getAt } from '../../src-shared/change/path';
import { type LineCopy, lineCopySchema } from '../../src-shared/data/line-copies';
import { type KeptScript, keepScript, keptScriptSchema, readKeptScripts } from '../../src-shared/script/api';
import { printScript } from '../../src-shared/script/read-script';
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

/** A scene's unfinished text. One whose scene is gone goes to a scene with the same script, as after a rename. */
export function keptScriptOf(scene: string): KeptScript | undefined {
  const [{ all = [] }, data] = [useKeptScripts.getState(), draftDocument.value];
  const wasRenamed = ({ scene: id, base, language }: KeptScript): boolean =>
    base !== '' &&
    getAt(data, ['story_scenes', id]) === undefined &&
    base === printScript(getAt(data, ['story_scenes', scene, 'steps']), { data, language });
  return all.find((one) => one.scene === scene) ?? all.find(wasRenamed);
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

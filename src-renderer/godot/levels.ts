import { useEffect, useMemo } from 'react';
import { create } from 'zustand';
import { equal } from '../../src-shared/change/json';
import type { RecordRef } from '../../src-shared/data/names';
import {
  type Levels,
  type Mention,
  type NodeRename,
  readLevels,
  rewriteNodes,
  SHOW_TOPIC,
  takeShownRecord,
} from '../../src-shared/levels/api';
import { mentionsOf } from '../../src-shared/levels/mentions';
import type { Translate } from '../../src-shared/messages/language';
import { openRecord } from '../project/route';
import { useDraftData, useReadOnly } from '../project/session';
import { call, onProjectEvent } from '../project/transport';
import { toast, toastFailure } from '../ui/toast';
import { checkGame, useChecksGame } from './findings';

export const useLevels = create<Levels>(() => ({ placed: [], mentions: [] }));

/** A failure here only leaves the last reading in place: "hatchery check" tells it. */
async function refresh(): Promise<void> {
  const levels = await call(readLevels, {}).catch(() => undefined);
  if (levels && !equal(levels, useLevels.getState())) useLevels.setState(levels);
  await checkGame();
}

async function showRequested(): Promise<void> {
  const { record } = await call(takeShownRecord, {}).catch(() => ({ record: undefined }));
  if (!record) return;
  openRecord(record.collection, record.id);
  focus();
}

/** Reads the game's scenes whenever the user comes back from Godot, and shows what its editor asks for. */
export function useFollowsGodot(): void {
  const isReadOnly = useReadOnly();
  useChecksGame(useLevels(({ placed, mentions }) => placed.length + mentions.length > 0));
  useEffect(() => {
    if (isReadOnly) return;
    const look = (): void => void Promise.all([refresh(), showRequested()]);
    const stop = onProjectEvent(SHOW_TOPIC, look);
    addEventListener('focus', look);
    look();
    return () => {
      stop();
      removeEventListener('focus', look);
    };
  }, [isReadOnly]);
}

export function useMentions({ collection, id }: RecordRef): Mention[] {
  const [data, mentions] = [useDraftData(), useLevels((levels) => levels.mentions)];
  return useMemo(() => mentionsOf(data, mentions, { collection, id }), [data, mentions, collection, id]);
}

export function rewrite(renames: NodeRename[], t: Translate): void {
  call(rewriteNodes, { renames })
    .then(({ files }) => {
      const count = t.count(
        files.length,
        ['scene was rewritten', 'scenes were rewritten'],
        ['scène réécrite', 'scènes réécrites'],
      );
      const advice = t('If Godot asks, choose to reload.', 'Si Godot le demande, choisissez de recharger.');
      toast(`${count}. ${advice}`, { tone: 'success' });
    }, toastFailure)
    .then(refresh);
}

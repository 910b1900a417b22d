import { useEffect } from 'react';
import { create } from 'zustand';
import { equal } from '../../src-shared/change/json';
import { checkLevels, type GameFinding } from '../../src-shared/levels/api';
import { useDraftData, useReadOnly } from '../project/session';
import { call } from '../project/transport';

/** By then the draft has been saved, and the author has paused. */
const PAUSE_MS = 1500;

/** What is wrong between the draft and the game's scenes and scripts. */
export const useGameFindings = create<{ findings: GameFinding[] }>(() => ({ findings: [] }));

/** A failure here only leaves the last findings in place: "hatchery check" tells it. */
export async function checkGame(): Promise<void> {
  const found = await call(checkLevels, {}).catch(() => undefined);
  if (found && !equal(found, useGameFindings.getState())) useGameFindings.setState(found);
}

/** Checks again after each edit, in a game that has anything to compare with. */
export function useChecksGame(usesAddon: boolean): void {
  const [data, isReadOnly] = [useDraftData(), useReadOnly()];
  useEffect(() => {
    const timer = data && usesAddon && !isReadOnly ? setTimeout(checkGame, PAUSE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [data, usesAddon, isReadOnly]);
}

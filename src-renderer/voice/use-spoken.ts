import { useEffect, useRef } from 'react';
import type { Beat } from '../../src-shared/play/playthrough';
import { isPlaytestMuted } from '../audio/sound/buses';
import { playTakes, stopTakes, useTakes } from './takes';

/** Plays the recordings of these beats whenever `moment` changes, but not for the one that is first shown. */
export function useSpoken(moment: unknown, beats: readonly Beat[], language: string): void {
  const [takes, last] = [useTakes(language), useRef(moment)];
  useEffect(() => {
    if (last.current === moment) return;
    last.current = moment;
    if (isPlaytestMuted()) return;
    void playTakes(
      beats.flatMap(
        (beat) => (beat.kind === 'step' && beat.step.kind === 'line' && takes.get(beat.step.id ?? '')) || [],
      ),
    );
  });
  useEffect(() => stopTakes, []);
}

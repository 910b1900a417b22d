import { useEffect } from 'react';
import { create } from 'zustand';
import { Director } from '../../../src-shared/audio/director/director';
import type { Bus } from '../../../src-shared/audio/director/mixer';
import type { Output, Voice } from '../../../src-shared/audio/director/output';
import type { Resolution } from '../../../src-shared/audio/resolve';
import { outcomeWords } from '../../../src-shared/audio/words';
import type { JsonObject } from '../../../src-shared/change/json';
import type { SoundSetting } from '../../../src-shared/data/schema/audio';
import { draftDocument } from '../../project/documents';
import { currentT } from '../../project/preferences';
import { toast } from '../../ui/toast';
import { useMixer } from './buses';
import { liveContext, Speakers } from './speakers';

/** One thing is auditioned at a time. `owner` names the control that started it. */
export const useAudition = create<{ owner?: string | undefined; voice?: Voice | undefined }>(() => ({}));

const data = (): JsonObject => draftDocument.value;
const speakers = new Speakers(data, (voice) => {
  if (useAudition.getState().voice === voice) useAudition.setState({}, true);
});

const solo: Output = {
  start(voice) {
    speakers.stopAll();
    useAudition.setState({ voice });
    speakers.start(voice);
    const mixer = useMixer.getState();
    if ([mixer.Master, mixer[voice.bus]].some(({ muted, volume }) => muted || volume === 0))
      toast(currentT()('The mixer has this sound muted.', 'La table de mixage coupe ce son.'));
  },
  setGain: (voice, gainDb) => speakers.setGain(voice, gainDb),
  stop: (voice, fadeSeconds) => speakers.stop(voice, fadeSeconds),
};
const director = new Director(liveContext(data, solo));

export function stopAudition(): void {
  speakers.stopAll();
  useAudition.setState({}, true);
}

export function auditionClip(
  owner: string,
  clip: string,
  { bus = 'Master', gainDb = 0, offset = 0 }: { bus?: Bus; gainDb?: number | undefined; offset?: number } = {},
): void {
  useAudition.setState({ owner });
  solo.start({ clip, bus, gainDb, offset, pitch: 1, loop: false, fadeSeconds: 0 });
}

/** A press of the button is always heard: probability, cooldown and instance limits are for the Stage page and the playtest. */
export function auditionEvent(owner: string, event: string, found: Resolution<SoundSetting>): void {
  const { winner } = found;
  const setting = { ...winner?.setting, probability: 1, cooldown_seconds: 0, max_instances: 0 };
  useAudition.setState({ owner, voice: undefined }, true);
  const outcome = director.playResolved(event, owner, { ...found, winner: winner && { ...winner, setting } });
  if (outcome !== 'started') toast(outcomeWords(outcome, currentT()), { tone: 'warning' });
}

export function auditionPosition(): number {
  const { voice } = useAudition.getState();
  return voice ? speakers.positionOf(voice) : 0;
}

/** Whether this control's sound is playing. It stops when the control leaves the screen. */
export function useIsAuditioning(owner: string): boolean {
  useEffect(
    () => () => {
      if (useAudition.getState().owner === owner) stopAudition();
    },
    [owner],
  );
  return useAudition((state) => state.owner === owner && state.voice !== undefined);
}

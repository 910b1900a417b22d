import { Volume2, VolumeX } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';

import { PlaytestSound } from '../../src-shared/audio/director/playtest-sound';
import { EMPTY_OBJECT, type JsonObject } from '../../src-shared/change/json';
import { currentPlay, type Play, subscribeToPlay, useIsPlayShown } from '../play/playtest';
import { useActions } from '../project/actions';
import { useT } from '../project/preferences';
import { IconButton } from '../ui/Button';
import { isPlaytestMuted, setPlaytestMuted } from './sound/buses';
import { liveContext, Speakers } from './sound/speakers';

const TICK_MS = 50;

/** Sounds the playtest until the function that it gives is called. */
function listen(): () => void {
  const data = (): JsonObject => currentPlay()?.game.data ?? EMPTY_OBJECT;
  const speakers = new Speakers(data);
  const sound = new PlaytestSound(liveContext(data, speakers));
  const show = (play: Play | undefined): void => play && sound.show(play.onScreen, play.isStep);
  // Sound that is turned on in mid-play does not replay the last moment, unless that is the start of the game.
  const first = currentPlay();
  if (first) sound.show(first.onScreen, first.isStep && first.position === 0);
  const [unsubscribe, timer] = [subscribeToPlay(show), setInterval(() => sound.tick(), TICK_MS)];
  return () => {
    unsubscribe();
    clearInterval(timer);
    speakers.stopAll();
  };
}

function Listener(): ReactNode {
  const t = useT();
  const [isMuted, setMuted] = useState(isPlaytestMuted);
  useEffect(() => (isMuted ? undefined : listen()), [isMuted]);
  const label = t('Mute the playtest', 'Couper le son de la partie');
  const toggle = (): void => {
    setPlaytestMuted(!isMuted);
    setMuted(!isMuted);
  };
  const icon = isMuted ? VolumeX : Volume2;
  useActions([
    { label: isMuted ? t('Unmute the playtest', 'Remettre le son de la partie') : label, icon, run: toggle },
  ]);
  return <IconButton icon={icon} label={label} aria-pressed={isMuted} onClick={toggle} />;
}

/** The playtest is heard exactly as long as its mute button is on screen. */
export function PlaytestSoundButton(): ReactNode {
  return useIsPlayShown() && <Listener />;
}

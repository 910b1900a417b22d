import { Volume2, VolumeX } from 'lucide-react';
import type { ReactNode } from 'react';
import { BUSES } from '../../src-shared/audio/director/mixer';
import { KIND_WORDS } from '../../src-shared/audio/words';
import { useT } from '../project/preferences';
import { IconButton } from '../ui/Button';
import { setFader, useMixer } from './sound/buses';

export function MixerPanel(): ReactNode {
  const [t, mixer] = [useT(), useMixer()];
  const names = {
    Master: t('Master', 'Principal'),
    Music: t(KIND_WORDS.music),
    Ambience: t(KIND_WORDS.ambience),
    SFX: t(KIND_WORDS.sfx),
    UI: t('Interface', 'Interface'),
  };
  return (
    <div>
      {BUSES.map((bus) => {
        const [{ volume, muted }, name] = [mixer[bus], names[bus]];
        return (
          <div key={bus} className="fader">
            <span>{name}</span>
            <IconButton
              icon={muted ? VolumeX : Volume2}
              label={t(`Mute ${name}`, `Couper ${name}`)}
              aria-pressed={muted}
              onClick={() => setFader(bus, { muted: !muted })}
            />
            <input
              type="range"
              aria-label={t(`${name} volume`, `Volume ${name}`)}
              value={Math.round(100 * volume)}
              onChange={({ target }) => setFader(bus, { volume: target.valueAsNumber / 100 })}
            />
            <span className="muted small figure">{Math.round(100 * volume)} %</span>
          </div>
        );
      })}
    </div>
  );
}

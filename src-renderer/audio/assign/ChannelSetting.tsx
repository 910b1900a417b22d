import type { ReactNode } from 'react';
import { DEFAULT_FADE_SECONDS } from '../../../src-shared/audio/director/track';
import { channelChainAt, inheritsFromAnyPlace } from '../../../src-shared/audio/owners';
import { resolveChannel } from '../../../src-shared/audio/resolve';
import { KIND_WORDS } from '../../../src-shared/audio/words';
import { dotted, type Path } from '../../../src-shared/change/path';
import type { Channel } from '../../../src-shared/data/schema/audio';
import { useWording } from '../../data/edit';
import { auditionClip } from '../sound/audition';
import { ClipPicker, LabelledAmount } from './fields';
import { replaceSetting, SettingRow } from './SettingRow';

export function ChannelSetting({ path, channel }: { path: Path; channel: Channel }): ReactNode {
  const { data, t } = useWording();
  const chain = channelChainAt(data, path, channel);
  const found = resolveChannel(data, chain ?? [path]);
  const own = found.chain[0]?.setting ?? {};
  const { clip, gain_db: gainDb } = (found.mode === 'custom' && found.winner?.setting) || {};
  const bus = channel === 'music' ? 'Music' : 'Ambience';
  const choose = (picked: string): void => replaceSetting(path, { ...own, mode: 'custom', clip: picked });
  return (
    <SettingRow
      path={path}
      name={t(KIND_WORDS[channel])}
      found={found}
      beneath={inheritsFromAnyPlace(path) ? t('Whatever the place is playing', 'Ce que le lieu joue déjà') : undefined}
      warning={chain ? undefined : t('Never read here', 'Jamais lu ici')}
      play={clip === undefined ? undefined : () => auditionClip(dotted(path), clip, { bus, gainDb })}
      onClip={choose}
    >
      {(own.mode === 'custom' || own.mode === 'silent') && (
        <div className="setting-fields row wrap small">
          {own.mode === 'custom' && (
            <>
              <ClipPicker label={t('Clip', 'Clip')} kind={channel} clip={own.clip} onPick={choose} />
              <LabelledAmount path={[...path, 'gain_db']} label={t('Gain (dB)', 'Gain (dB)')} fallback={0} />
            </>
          )}
          <LabelledAmount
            path={[...path, 'fade_seconds']}
            label={t('Fade (s)', 'Fondu (s)')}
            fallback={own.mode === 'custom' ? DEFAULT_FADE_SECONDS : '–'}
            step={0.5}
          />
        </div>
      )}
    </SettingRow>
  );
}

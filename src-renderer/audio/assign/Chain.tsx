import type { ReactNode } from 'react';
import { ownerWords, statusWords } from '../../../src-shared/audio/coverage';
import { sharesOf } from '../../../src-shared/audio/director/draw';
import { mutenessOf } from '../../../src-shared/audio/faults';
import type { Resolution } from '../../../src-shared/audio/resolve';
import { clipName, modeWords } from '../../../src-shared/audio/words';
import { dotted } from '../../../src-shared/change/path';
import type { ChannelSetting, SoundSetting } from '../../../src-shared/data/schema/audio';
import type { Wording } from '../../../src-shared/data/words';
import { useWording } from '../../data/edit';
import { useProjectContext } from '../../project/session';
import { Popover } from '../../ui/Menu';
import { Badge, Notice } from '../../ui/Notice';
import { useFileLookup } from '../catalogue';
import { openSetting } from '../routes';

export type Setting = SoundSetting & ChannelSetting;

export function percent(share: number): string {
  return `${Math.round(100 * share)} %`;
}

function settingWords({ data, t }: Wording, setting: Setting = {}): string {
  const { mode = 'inherit', clip, variants = [] } = setting;
  if (mode !== 'custom') return modeWords(mode, t);
  const name = (id: string): string => clipName(data, id, t.language);
  const shares = sharesOf(setting);
  const names = variants.map(
    (variant, index) => name(variant.clip) + (variants.length > 1 ? ` (${percent(shares[index] ?? 0)})` : ''),
  );
  return (clip === undefined ? names.join(', ') : name(clip)) || t('No clip chosen', 'Aucun clip choisi');
}

/** What would really play, and where that is set. A click shows every layer. `beneath` is what lies under the last. */
export function Chain({ found, beneath }: { found: Resolution<Setting>; beneath?: string | undefined }): ReactNode {
  const wording = useWording();
  const { data, t } = wording;
  const { mode, winner, chain } = found;
  const { probability = 1 } = (mode === 'custom' && winner?.setting) || {};
  const muteness = mutenessOf(data, winner?.setting ?? {}, useProjectContext(), useFileLookup());
  const causes = muteness.causes.filter(({ code }) => code !== 'no_clip');
  const origin = winner && winner !== chain[0] && ownerWords(data, winner.path, t);
  const rank = winner ? chain.indexOf(winner) : chain.length;
  return (
    <Popover
      label={t('Where this comes from', 'D’où cela vient')}
      trigger={
        <button type="button" className="chain-summary small" data-mode={mode}>
          <span className="truncate">
            <span>
              {winner ? settingWords(wording, winner.setting) : (beneath ?? t('Nothing plays', 'Rien ne joue'))}
            </span>
            {probability < 1 && t(` · ${percent(probability)} of the time`, ` · ${percent(probability)} du temps`)}
            {origin && t(` · from ${origin}`, ` · via ${origin}`)}
          </span>
          {causes.length > 0 && (
            <Badge tone="danger" title={causes.map(({ words }) => t(words)).join('\n')}>
              {causes.every(({ code }) => code === 'missing')
                ? t('File missing', 'Fichier manquant')
                : statusWords(mode, muteness, t)}
            </Badge>
          )}
        </button>
      }
    >
      <div className="chain stack">
        {causes.map(({ words }) => (
          <Notice key={words.en} tone="warning">
            {t(words)}
          </Notice>
        ))}
        <p className="muted small">
          {t(
            'The first layer that does not inherit wins, whole.',
            'Le premier niveau qui n’hérite pas l’emporte, en entier.',
          )}
        </p>
        <ol className="plain-list">
          {chain.map(({ path, setting }, index) => (
            <li key={dotted(path)}>
              <button
                type="button"
                className="list-item"
                title={dotted(path)}
                aria-current={index === rank}
                onClick={() => openSetting(path)}
              >
                <span className="grow">{ownerWords(data, path, t)}</span>
                <span className="small" data-beaten={(index > rank && setting?.mode !== undefined) || undefined}>
                  {settingWords(wording, setting)}
                </span>
              </button>
            </li>
          ))}
          {beneath && <li className="list-item muted">{beneath}</li>}
        </ol>
      </div>
    </Popover>
  );
}

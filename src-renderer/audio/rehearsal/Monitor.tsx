import type { ReactNode } from 'react';
import { ownerWords } from '../../../src-shared/audio/coverage';
import type { Director, Entry } from '../../../src-shared/audio/director/director';
import { CHANNELS } from '../../../src-shared/audio/resolve';
import { clipName, durationWords, eventWords, KIND_WORDS, outcomeWords } from '../../../src-shared/audio/words';
import type { Path } from '../../../src-shared/change/path';
import { useWording } from '../../data/edit';
import { useProjectContext } from '../../project/session';
import { Badge } from '../../ui/Notice';
import { KIND_ICONS } from '../clips/ClipList';
import { openSetting } from '../routes';

function Origin({ path }: { path: Path | undefined }): ReactNode {
  const { data, t } = useWording();
  return (
    path && (
      <button type="button" className="link small truncate" onClick={() => openSetting(path)}>
        {ownerWords(data, path, t)}
      </button>
    )
  );
}

export function NowPlaying({ director }: { director: Director }): ReactNode {
  const { data, t } = useWording();
  const name = (clip: string): string => clipName(data, clip, t.language);
  return CHANNELS.map((channel) => {
    const [{ clip, position, from, held }, Icon] = [director.track(channel), KIND_ICONS[channel]];
    return (
      <fieldset key={channel} aria-label={t(KIND_WORDS[channel])}>
        <div className="row">
          <Icon aria-hidden className={clip === undefined ? 'muted' : 'sounding'} />
          <span className="truncate">{clip === undefined ? t('Silence', 'Silence') : name(clip)}</span>
          <Origin path={from} />
          <span className="grow" />
          {clip !== undefined && <span className="muted small figure">{Math.floor(position)} s</span>}
        </div>
        {held && (
          <p className="muted small">
            {t(
              `${name(held.clip)} will resume at ${durationWords(held.position, t)}.`,
              `${name(held.clip)} reprendra à ${durationWords(held.position, t)}.`,
            )}
          </p>
        )}
      </fieldset>
    );
  });
}

export function Log({ entries }: { entries: readonly Entry[] }): ReactNode {
  const [{ data, t }, { contract }] = [useWording(), useProjectContext()];
  if (entries.length === 0)
    return (
      <p className="muted">
        {t(
          'Each request shows here, with whether it started, and if not why.',
          'Chaque demande s’affiche ici : a-t-elle démarré, et sinon pourquoi.',
        )}
      </p>
    );
  return (
    <ol className="plain-list sound-log">
      {entries.toReversed().map(({ rank, asked, outcome, from, voice }) => {
        const channel = CHANNELS.find((name) => name === asked);
        return (
          <li key={rank}>
            <div className="row">
              <span className="grow truncate">{channel ? t(KIND_WORDS[channel]) : eventWords(contract, asked, t)}</span>
              <Badge tone={voice ? 'success' : outcome === 'silent' ? 'neutral' : 'warning'}>
                {outcomeWords(outcome, t)}
              </Badge>
            </div>
            <div className="row small muted">
              {voice && clipName(data, voice.clip, t.language)}
              {voice && voice.offset > 0 && t(', resumed at ', ', repris à ') + durationWords(voice.offset, t)}
              <Origin path={from} />
            </div>
          </li>
        );
      })}
    </ol>
  );
}

import { Download } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { coverageMarkdown, coverageOf, coverageSummary, ownerWords } from '../../src-shared/audio/coverage';
import { eventWords, modeWords } from '../../src-shared/audio/words';
import { dotted } from '../../src-shared/change/path';
import { nameOf } from '../../src-shared/data/names';
import { useWording } from '../data/edit';
import { useActions } from '../project/actions';
import { navigate } from '../project/route';
import { useSurroundings } from '../project/session';
import { Button } from '../ui/Button';
import { download } from '../ui/files';
import { Badge } from '../ui/Notice';
import { NoEvents } from './assign/editors';
import { openClip, openSetting } from './routes';

const MAX_LISTED = 30;
const TONES = { custom: 'success', silent: 'neutral', none: 'warning' } as const;

function Clips({ title, ids, state }: { title: string; ids: readonly string[]; state: string }): ReactNode {
  const { data, t } = useWording();
  return (
    <section aria-label={title}>
      <h3>
        {title} <Badge>{ids.length}</Badge>
      </h3>
      {ids.length === 0 && <p className="muted">{t('None.', 'Aucun.')}</p>}
      {ids.slice(0, MAX_LISTED).map((id) => (
        <button key={id} type="button" className="list-item" onClick={() => openClip(id)}>
          {nameOf(data, 'audio_clips', id, t.language)}
        </button>
      ))}
      {ids.length > MAX_LISTED && (
        <Button onClick={() => navigate({ tab: 'audio', query: { state } })}>{t('Show all', 'Tout afficher')}</Button>
      )}
    </section>
  );
}

export function CoveragePage(): ReactNode {
  const [{ data, t }, surroundings] = [useWording(), useSurroundings()];
  const coverage = useMemo(() => coverageOf(data, surroundings), [data, surroundings]);
  const save = {
    label: t('Save as Markdown', 'Enregistrer en Markdown'),
    icon: Download,
    run: () => download('sound-coverage.md', coverageMarkdown(data, surroundings, t), 'text/markdown'),
  };
  useActions([save]);
  return (
    <div className="audio-split">
      <section className="audio-column" aria-label={t('Coverage', 'Couverture')}>
        <div className="toolbar">
          <span className="grow">{coverageSummary(coverage, t)}</span>
          <Button icon={save.icon} onClick={save.run}>
            {save.label}
          </Button>
        </div>
        <div className="audio-page scroll">
          {coverage.events.length === 0 ? (
            <NoEvents />
          ) : (
            <table className="coverage">
              <thead className="eyebrow">
                <tr>
                  <th>{t('Event', 'Évènement')}</th>
                  <th>{t('Default', 'Défaut')}</th>
                  <th>{t('Overridden by', 'Surchargé par')}</th>
                </tr>
              </thead>
              <tbody>
                {coverage.events.map(({ event, status, overrides }) => (
                  <tr key={event}>
                    <td>
                      <button
                        type="button"
                        className="link"
                        title={event}
                        onClick={() => openSetting(['audio_defaults', 'events', event])}
                      >
                        {eventWords(surroundings.contract, event, t)}
                      </button>
                    </td>
                    <td>
                      <Badge tone={TONES[status]}>{modeWords(status, t)}</Badge>
                    </td>
                    <td>
                      {overrides.map(({ path, mode }) => (
                        <button key={dotted(path)} type="button" className="link" onClick={() => openSetting(path)}>
                          {ownerWords(data, path, t)}
                          {mode === 'silent' && <span className="muted"> ({modeWords(mode, t)})</span>}
                        </button>
                      ))}
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          )}
        </div>
      </section>
      <div className="audio-side narrow scroll stack loose">
        <Clips title={t('Missing files', 'Fichiers manquants')} ids={coverage.missingFiles} state="missing" />
        <Clips title={t('Unused clips', 'Clips inemployés')} ids={coverage.unusedClips} state="unused" />
      </div>
    </div>
  );
}

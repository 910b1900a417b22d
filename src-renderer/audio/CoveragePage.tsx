import { Download } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import {
  channelWords,
  coverageMarkdown,
  coverageOf,
  coverageSummary,
  ownerWords,
  SECTION_TITLES,
  statusWords,
} from '../../src-shared/audio/coverage';
import type { Muteness } from '../../src-shared/audio/faults';
import { clipName, eventWords } from '../../src-shared/audio/words';
import { dotted } from '../../src-shared/change/path';
import { useWording } from '../data/edit';
import { useActions } from '../project/actions';
import { useT } from '../project/preferences';
import { navigate } from '../project/route';
import { useProjectContext } from '../project/session';
import { Button } from '../ui/Button';
import { download } from '../ui/files';
import { Badge, type Tone } from '../ui/Notice';
import { useCatalogue, useFileLookup } from './catalogue';
import { NoEvents } from './events/NoEvents';
import { ScriptEventLists, useScriptEvents } from './events/ScriptEvents';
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
          {clipName(data, id, t.language)}
        </button>
      ))}
      {ids.length > MAX_LISTED && (
        <Button onClick={() => navigate({ tab: 'audio', query: { state } })}>{t('Show all', 'Tout afficher')}</Button>
      )}
    </section>
  );
}

const toneOf = ({ causes, warnings }: Muteness, mode: keyof typeof TONES): Tone =>
  causes.length > 0 ? 'danger' : warnings.length > 0 ? 'warning' : TONES[mode];

function Causes({ of }: { of: Muteness }): ReactNode {
  const t = useT();
  return [...of.causes, ...of.warnings].map(({ words }) => (
    <p key={words.en} className="muted small cause">
      {t(words)}
    </p>
  ));
}

export function CoveragePage(): ReactNode {
  const [{ data, t }, projectContext] = [useWording(), useProjectContext()];
  const [lookUp, inScripts] = [useFileLookup(), useScriptEvents()];
  const gameUses = useCatalogue((catalogue) => catalogue.gameUses);
  const coverage = useMemo(
    () => coverageOf(data, projectContext, lookUp, gameUses),
    [data, projectContext, lookUp, gameUses],
  );
  const save = {
    label: t('Save as Markdown', 'Enregistrer en Markdown'),
    icon: Download,
    run: () => download('sound-coverage.md', coverageMarkdown(data, coverage, inScripts.found, t), 'text/markdown'),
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
                  <th>{t('Event', 'Événement')}</th>
                  <th>{t('Default', 'Par défaut')}</th>
                  <th>{t('Overridden by', 'Remplacé par')}</th>
                </tr>
              </thead>
              <tbody>
                {coverage.events.map(({ event, status, overrides, ...muteness }) => (
                  <tr key={event}>
                    <td>
                      <button
                        type="button"
                        className="link"
                        title={event}
                        onClick={() => openSetting(['audio_defaults', 'events', event])}
                      >
                        {eventWords(projectContext.contract, event, t)}
                      </button>
                    </td>
                    <td>
                      <Badge tone={toneOf(muteness, status)}>{statusWords(status, muteness, t)}</Badge>
                      <Causes of={muteness} />
                    </td>
                    <td>
                      {overrides.map(({ path, mode, ...own }) => (
                        <div key={dotted(path)}>
                          <button type="button" className="link" onClick={() => openSetting(path)}>
                            {ownerWords(data, path, t)}
                            {(mode === 'silent' || own.causes.length + own.warnings.length > 0) && (
                              <span className="muted"> ({statusWords(mode, own, t)})</span>
                            )}
                          </button>
                          <Causes of={own} />
                        </div>
                      ))}
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          )}
          {coverage.channels.length > 0 && (
            <table className="coverage">
              <thead className="eyebrow">
                <tr>
                  <th colSpan={2}>{t(SECTION_TITLES.channels)}</th>
                </tr>
              </thead>
              <tbody>
                {coverage.channels.map(({ path, mode, ...muteness }) => (
                  <tr key={dotted(path)}>
                    <td>
                      <button type="button" className="link" onClick={() => openSetting(path)}>
                        {channelWords(data, path, t)}
                      </button>
                    </td>
                    <td>
                      <Badge tone={toneOf(muteness, mode)}>{statusWords(mode, muteness, t)}</Badge>
                      <Causes of={muteness} />
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          )}
        </div>
      </section>
      <div className="audio-side narrow scroll stack loose">
        <Clips
          title={t(SECTION_TITLES.unusable)}
          ids={coverage.unusableFiles.map(({ clip }) => clip)}
          state="problem"
        />
        <Clips title={t(SECTION_TITLES.missing)} ids={coverage.missingFiles} state="missing" />
        <ScriptEventLists {...inScripts} />
        <Clips title={t(SECTION_TITLES.unused)} ids={coverage.unusedClips} state="unused" />
      </div>
    </div>
  );
}

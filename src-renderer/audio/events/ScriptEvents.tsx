import { Plus } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { compareWithScripts, type ScriptEvents } from '../../../src-shared/audio/api';
import { SECTION_TITLES } from '../../../src-shared/audio/coverage';
import { toFailure } from '../../../src-shared/messages/failure';
import type { Phrase } from '../../../src-shared/messages/language';
import { useCanEdit } from '../../data/edit';
import { useT } from '../../project/preferences';
import { useProjectContext, useReadOnly } from '../../project/session';
import { call } from '../../project/transport';
import { IconButton } from '../../ui/Button';
import { Badge, Notice } from '../../ui/Notice';
import { editEvent } from './EventDialog';

interface Comparison {
  readonly found?: ScriptEvents;
  readonly failure?: Phrase;
}

/** Scripts are edited in another program, so they are read again whenever the window comes back. */
export function useScriptEvents(): Comparison {
  const [isReviewer, { contract }] = [useReadOnly(), useProjectContext()];
  const [comparison, setComparison] = useState<Comparison>({});
  useEffect(() => {
    if (isReviewer || !contract) return;
    const listening = new AbortController();
    const show = (latest: Comparison): void => void (listening.signal.aborted || setComparison(latest));
    const compare = (): void =>
      void call(compareWithScripts, {}).then(
        (found) => show({ found }),
        (error: unknown) => show({ failure: toFailure(error).words }),
      );
    compare();
    addEventListener('focus', compare, { signal: listening.signal });
    return () => listening.abort();
  }, [isReviewer, contract]);
  return comparison;
}

export function ScriptEventLists({ found, failure }: Comparison): ReactNode {
  const [t, canEdit] = [useT(), useCanEdit()];
  if (failure) return <Notice tone="warning">{t(failure)}</Notice>;
  if (!found) return null;
  if (found.scripts === 0)
    return (
      <p className="muted small">
        {t(
          'The folder has no script yet. Once it has, the events that they play are compared with the contract here.',
          'Le dossier n’a pas encore de script. Ensuite, les événements qu’ils jouent seront comparés ici au contrat.',
        )}
      </p>
    );
  return (
    <>
      <section className="stack" aria-label={t(SECTION_TITLES.unlisted)}>
        <h3>
          {t(SECTION_TITLES.unlisted)} <Badge>{found.unlisted.length}</Badge>
        </h3>
        {found.unlisted.map(({ event, places }) => (
          <div key={event} className="row">
            <div className="grow truncate" title={places.join('\n')}>
              <code>{event}</code>
              <p className="muted small truncate">{places.join(', ').replaceAll('res://', '')}</p>
            </div>
            {canEdit && (
              <IconButton icon={Plus} label={t(`Add ${event}`, `Ajouter ${event}`)} onClick={() => editEvent(event)} />
            )}
          </div>
        ))}
      </section>
      <section aria-label={t(SECTION_TITLES.unplayed)}>
        <h3>
          {t(SECTION_TITLES.unplayed)} <Badge>{found.unplayed.length}</Badge>
        </h3>
        {found.unplayed.map((event) => (
          <button key={event} type="button" className="list-item" disabled={!canEdit} onClick={() => editEvent(event)}>
            <code className="truncate">{event}</code>
          </button>
        ))}
      </section>
    </>
  );
}

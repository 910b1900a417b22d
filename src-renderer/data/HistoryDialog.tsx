import { History } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { JsonObject } from '../../src-shared/change/json';
import { sharing } from '../../src-shared/change/sharing';
import {
  type HistoryEntry,
  listHistory,
  readHistory,
  readHistoryDoubts,
  readPreviousMaster,
} from '../../src-shared/data/api';
import { SCHEMAS_KEY } from '../../src-shared/data/collections';
import { nameOf, parseRecordRef } from '../../src-shared/data/names';
import { reviewOf } from '../../src-shared/data/review-renames';
import { sectionName } from '../../src-shared/data/words';
import type { Translate } from '../../src-shared/messages/language';
import { draftDocument } from '../project/documents';
import { useT } from '../project/preferences';
import { useDraftData, useProjectContext, usePublishedSchemas, useSession } from '../project/session';
import { call } from '../project/transport';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Select } from '../ui/inputs';
import { Empty, Notice } from '../ui/Notice';
import { dateAndTime } from '../ui/time';
import { useAttempt } from '../ui/use-attempt';
import { Differences } from './Differences';
import { proposeChange } from './proposal';
import { withNamesakesSettled } from './restore-doubts';

const PAGE = 100;

function entryName({ kind, time }: HistoryEntry, t: Translate): string {
  const names = {
    found: t('Draft as found', 'Brouillon initial'),
    save: t('Saved', 'Enregistré'),
    master: t('Published before', 'Publié auparavant'),
    publish: t('Published', 'Publié'),
  };
  return `${names[kind]} · ${dateAndTime(time, t)}`;
}

function Comparison({ before: earlier, after }: { before: JsonObject; after: JsonObject }): ReactNode {
  const t = useT();
  const schemas = usePublishedSchemas();
  const { before, list } = useMemo(() => reviewOf(earlier, after, schemas), [earlier, after, schemas]);
  return list.length === 0 ? (
    <Notice>{t('No difference.', 'Aucune différence.')}</Notice>
  ) : (
    <Differences before={before} after={after} list={list} />
  );
}

export function HistoryDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useT();
  const [draft, { schemas }] = [useDraftData(), useProjectContext()];
  const { attempt, status } = useAttempt(t('Reading…', 'Lecture…'));
  const [entries, setEntries] = useState<readonly HistoryEntry[]>();
  const [[rank, against], setChoice] = useState([0, 'previous']);
  const [shown, setShown] = useState(PAGE);
  const [pair, setPair] = useState<{ id: number; before: JsonObject; after: JsonObject }>();
  const entry = entries?.[rank];
  useEffect(
    () =>
      attempt(() =>
        draftDocument
          .sync()
          .then(() => call(listHistory, {}))
          .then(setEntries),
      ),
    [attempt],
  );
  useEffect(() => {
    if (!entry || !entries) return;
    const isPublishing = ({ kind }: HistoryEntry): boolean => kind === 'publish' || kind === 'master';
    const previous = entries.slice(rank + 1).find((other) => !isPublishing(entry) || isPublishing(other)) ?? entry;
    const otherId = against === 'previous' ? previous.id : Number(against);
    let isLatest = true;
    attempt(async () => {
      const [before, after] = await Promise.all([
        against === 'draft' ? draftDocument.value : call(readHistory, { id: otherId }),
        call(readHistory, { id: entry.id }),
      ]);
      if (isLatest) setPair({ id: entry.id, before, after });
    });
    return () => {
      isLatest = false;
    };
  }, [entries, entry, rank, against, attempt]);

  const restore = (): void => {
    if (!pair || !entry) return;
    attempt(async () => {
      const doubts = await call(readHistoryDoubts, { id: entry.id });
      onClose();
      const state = await withNamesakesSettled(pair.after, doubts);
      if (!state) return;
      void proposeChange({
        title: entryName(entry, t),
        verb: t('Restore into the draft', 'Restaurer dans le brouillon'),
        allowErrors: true,
        change: (data) => sharing(data, state),
      });
    });
  };
  const touched = ({ records }: HistoryEntry): string =>
    records
      .map((text) => {
        if (text === SCHEMAS_KEY) return t('Fields', 'Champs');
        const record = parseRecordRef(text);
        return record ? nameOf(draft, record.collection, record.id, t.language) : sectionName({ schemas, t }, text);
      })
      .join(', ');
  return (
    <Dialog
      wide
      title={t('History', 'Historique')}
      onClose={onClose}
      submit={entry && { label: t('Restore…', 'Restaurer…'), disabled: pair?.id !== entry.id, run: restore }}
    >
      {!entries && status}
      {entries?.length === 0 && (
        <Empty icon={History} title={t('No history yet', 'Pas encore d’historique')}>
          {t(
            'Each save and each publishing will be listed here.',
            'Chaque enregistrement et chaque publication seront listés ici.',
          )}
        </Empty>
      )}
      {entry && (
        <div className="history">
          <div className="scroll">
            {entries.slice(0, shown).map((other, index) => (
              <button
                key={other.id}
                type="button"
                className="list-item"
                aria-current={other === entry}
                onClick={() => setChoice([index, against])}
              >
                <span>{entryName(other, t)}</span>
                <span className="muted small truncate">{touched(other)}</span>
              </button>
            ))}
            {entries.length > shown && (
              <Button onClick={() => setShown(shown + PAGE)}>{t('Older', 'Plus ancien')}</Button>
            )}
          </div>
          <div className="stack scroll">
            <div className="row">
              {t('Compared with', 'Comparé à')}
              <Select
                label={t('Compared with', 'Comparé à')}
                value={against}
                onChange={(value) => setChoice([rank, value])}
                options={[
                  { value: 'previous', label: t('The one before', 'L’état précédent') },
                  { value: 'draft', label: t('The present draft', 'Le brouillon actuel') },
                  ...entries.slice(0, shown).map((other) => ({ value: String(other.id), label: entryName(other, t) })),
                ]}
              />
            </div>
            {status}
            {pair && <Comparison before={pair.before} after={pair.after} />}
          </div>
        </div>
      )}
    </Dialog>
  );
}

/** What the latest publishing changed. `otherwise` is said where the game before it cannot be had. */
export function LatestChanges({ otherwise }: { otherwise: string }): ReactNode {
  const t = useT();
  const master = useSession((state) => state.master);
  const { attempt, status } = useAttempt(t('Reading…', 'Lecture…'));
  const [previous, setPrevious] = useState<{ version: string; data?: JsonObject | undefined }>();
  const { version } = master;
  useEffect(
    () => attempt(async () => setPrevious({ version, ...(await call(readPreviousMaster, {})) })),
    [attempt, version],
  );
  if (previous?.version !== version) return status;
  return previous.data ? <Comparison before={previous.data} after={master.data} /> : <Notice>{otherwise}</Notice>;
}

/** For reviewers. */
export function WhatChangedDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useT();
  const publishedAt = useSession(({ master }) => master.publishedAt);
  return (
    <Dialog
      wide
      title={t('What the latest publishing changed', 'Ce que la dernière publication a changé')}
      onClose={onClose}
    >
      <p className="muted">
        {t('Published on', 'Publié le')} {dateAndTime(publishedAt, t)}
      </p>
      <LatestChanges
        otherwise={t(
          'The game as it was before is not included here.',
          'Le jeu tel qu’il était avant n’est pas inclus ici.',
        )}
      />
    </Dialog>
  );
}

import './review.css';
import { type ReactNode, useMemo, useState } from 'react';
import type { JsonObject } from '../../src-shared/change/json';
import { dotted } from '../../src-shared/change/path';
import { type Finding, isError } from '../../src-shared/data/finding';
import { differencesToShow } from '../../src-shared/data/review';
import { Failure, toFailure } from '../../src-shared/messages/failure';
import { draftDocument } from '../project/documents';
import { useT } from '../project/preferences';
import { useDraftData } from '../project/session';
import { undoAction } from '../project/undo';
import { Button } from '../ui/Button';
import { Dialog, showDialog } from '../ui/Dialog';
import { Notice } from '../ui/Notice';
import { toast } from '../ui/toast';
import { Differences } from './Differences';
import { FindingList } from './FindingList';
import { useFindings } from './findings';

export interface Proposal {
  readonly title: string;
  /** The words on the button that applies it. */
  readonly verb: string;
  /** From the draft as it stands to the draft as it would be. It may throw a Failure, and is run again if the draft changes. */
  change(draft: JsonObject): JsonObject;
  /** Lets it through even if it brings new errors. */
  readonly allowErrors?: boolean;
  /** Lets it be accepted even if it changes nothing. */
  readonly allowNoChange?: boolean;
  /** What is said before anything else. */
  summary?(after: JsonObject, before: JsonObject): ReactNode;
  readonly intro?: ReactNode;
  /** More about the draft as it would be. */
  outlook?(after: JsonObject, before: JsonObject): ReactNode;
}

function preview(proposal: Proposal, draft: JsonObject): JsonObject | Failure {
  try {
    return proposal.change(draft);
  } catch (error) {
    return toFailure(error);
  }
}

function ProposalDialog({ proposal, onDone }: { proposal: Proposal; onDone(applied: boolean): void }): ReactNode {
  const t = useT();
  const draft = useDraftData();
  const [reviewed, setReviewed] = useState(draft);
  const result = useMemo(() => preview(proposal, reviewed), [proposal, reviewed]);
  const after = result instanceof Failure ? reviewed : result;
  const list = useMemo(() => differencesToShow(reviewed, after), [reviewed, after]);
  const keyOf = ({ code, path }: Finding): string => `${code} ${dotted(path)}`;
  const known = new Set(useFindings(reviewed).map(keyOf));
  const fresh = useFindings(after).filter((found) => !known.has(keyOf(found)));
  const blocked = !proposal.allowErrors && fresh.some(isError);
  const run = async (): Promise<void> => {
    await draftDocument.refresh();
    if (draftDocument.value !== reviewed || !draftDocument.edit(() => after)) return;
    if (list.length > 0)
      toast(
        t('The draft has the change. Nothing is published yet.', 'Le brouillon est modifié. Rien n’est encore publié.'),
        { tone: 'success', topic: 'draft', action: undoAction(draftDocument) },
      );
    onDone(true);
  };
  return (
    <Dialog
      wide
      title={proposal.title}
      onClose={() => onDone(false)}
      submit={{
        label: proposal.verb,
        disabled:
          blocked ||
          (list.length === 0 && (!proposal.allowNoChange || result instanceof Failure)) ||
          draft !== reviewed,
        run,
      }}
    >
      {proposal.summary?.(after, reviewed)}
      {proposal.intro}
      {!blocked && proposal.outlook?.(after, reviewed)}
      {draft !== reviewed && (
        <Notice
          tone="warning"
          actions={<Button onClick={() => setReviewed(draft)}>{t('Preview again', 'Revoir l’aperçu')}</Button>}
        >
          {t('The draft has changed since this preview.', 'Le brouillon a changé depuis cet aperçu.')}
        </Notice>
      )}
      {result instanceof Failure ? (
        <Notice tone="danger">{t(result.words)}</Notice>
      ) : (
        list.length === 0 && <Notice>{t('This would change nothing.', 'Cela ne changerait rien.')}</Notice>
      )}
      {fresh.length > 0 && (
        <section className="stack">
          <h3>
            {blocked
              ? t(
                  'It would bring errors, so it cannot be applied',
                  'Cela causerait des erreurs : impossible de l’appliquer',
                )
              : t('It would bring these problems', 'Cela causerait ces problèmes')}
          </h3>
          <FindingList data={after} findings={fresh} />
        </section>
      )}
      <Differences before={reviewed} after={after} list={list} />
    </Dialog>
  );
}

/** Shows every record and field that a change would touch and validates it; if accepted, it is one undo step of the draft. */
export function proposeChange(proposal: Proposal): Promise<boolean> {
  return new Promise((resolve) =>
    showDialog((close) => (
      <ProposalDialog
        proposal={proposal}
        onDone={(applied) => {
          close();
          resolve(applied);
        }}
      />
    )),
  );
}

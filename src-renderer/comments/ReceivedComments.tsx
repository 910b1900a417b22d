import { MessageSquare, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { setAt } from '../../src-shared/change/path';
import { type Comment, commentsIn, parseComments, withComments } from '../../src-shared/comments/comments';
import { decodeUpload } from '../../src-shared/data/api';
import { useActions } from '../project/actions';
import { planDocument } from '../project/documents';
import { useT } from '../project/preferences';
import { call } from '../project/transport';
import { Button } from '../ui/Button';
import { Dialog, showDialog } from '../ui/Dialog';
import { chooseFiles, useDroppedFiles } from '../ui/files';
import { Checkbox } from '../ui/inputs';
import { toastFailure } from '../ui/toast';
import { CommentItem } from './CommentItem';

/** A browser may save a second copy as `game.comments (1).json`. */
const COMMENTS_FILE = /\.comments[^.]*\.json$/i;

function useComments(): [string, Comment][] {
  return commentsIn({ comments: planDocument.use(({ value }) => value.comments) });
}

function CommentsDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useT();
  const all = useComments();
  const resolve = (key: string, isResolved: boolean): void =>
    void planDocument.edit((plan) => setAt(plan, ['comments', key, 'resolved'], isResolved || undefined));
  return (
    <Dialog wide title={t('Reviewers’ comments', 'Commentaires des relecteurs')} onClose={onClose}>
      {all.length === 0 && <p className="muted">{t('There is none.', 'Il n’y en a aucun.')}</p>}
      <ul className="plain-list stack">
        {all.map(([key, comment]) => (
          <CommentItem
            key={key}
            comment={comment}
            onOpen={onClose}
            onAnswer={(field, value) => planDocument.edit((plan) => setAt(plan, ['comments', key, field], value))}
          >
            <Checkbox checked={comment.resolved ?? false} onChange={(isResolved) => resolve(key, isResolved)}>
              {t('Resolved', 'Réglé')}
            </Checkbox>
          </CommentItem>
        ))}
      </ul>
    </Dialog>
  );
}

function showComments(): void {
  showDialog((close) => <CommentsDialog onClose={close} />);
}

async function bringIn(files: readonly File[]): Promise<void> {
  const read = await Promise.all(
    files.map(async (file) => parseComments(await call(decodeUpload, {}, file), file.name)),
  );
  if (read.length > 0 && planDocument.edit((plan) => read.reduce(withComments, plan))) showComments();
}

const receive = (files: readonly File[]): void => void bringIn(files).catch(toastFailure);

export function ReceivedComments(): ReactNode {
  const t = useT();
  const all = useComments();
  const open = all.filter(([, { resolved }]) => !resolved).length;
  const label = t('Reviewers’ comments', 'Commentaires des relecteurs');
  useDroppedFiles(COMMENTS_FILE, (dropped) => receive(dropped.map(({ file }) => file)));
  useActions([
    { label, icon: MessageSquare, disabled: all.length === 0, run: showComments },
    {
      label: t('Open a reviewer’s file of comments…', 'Ouvrir le fichier de commentaires d’un relecteur…'),
      icon: Upload,
      run: () => void chooseFiles('.json', true).then(receive),
    },
  ]);
  return (
    open > 0 && (
      <Button kind="quiet" icon={MessageSquare} title={label} aria-label={`${label}: ${open}`} onClick={showComments}>
        {open}
      </Button>
    )
  );
}

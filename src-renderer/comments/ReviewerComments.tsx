import { Download, MessageSquare, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import * as z from 'zod';
import {
  COMMENTS_SUFFIX,
  type Comment,
  type Comments,
  comments,
  commentsText,
} from '../../src-shared/comments/comments';
import { readGame } from '../../src-shared/data/game';
import { slug } from '../../src-shared/data/names';
import { marksFor } from '../../src-shared/narrative/writing/follow-comments';
import { useActions } from '../project/actions';
import { readLocal, writeLocal } from '../project/local';
import { useT } from '../project/preferences';
import { randomKey } from '../project/random-key';
import { hrefOf, useRoute } from '../project/route';
import { useProject, useSession } from '../project/session';
import { Button, IconButton } from '../ui/Button';
import { Dialog, showDialog } from '../ui/Dialog';
import { download } from '../ui/files';
import { Notice } from '../ui/Notice';
import { CommentItem } from './CommentItem';

type Subject = Pick<Comment, 'at' | 'about' | 'quote' | 'fingerprint' | 'renames' | 'named'>;

const LONGEST_QUOTE = 500;

/** The card or record on screen, by the heading of the rightmost panel, and the line that is selected in it. */
function subjectOnScreen(): Subject {
  const heading = [...document.querySelectorAll('h2:not(nav h2)')].at(-1);
  const quote = getSelection()?.toString().trim().slice(0, LONGEST_QUOTE);
  const route = useRoute.getState();
  const marks = marksFor(route, readGame(useSession.getState().master.data));
  return { at: hrefOf(route), about: heading?.textContent ?? '', ...(quote && { quote }), ...marks };
}

function CommentsDialog({ subject, onClose }: { subject: Subject; onClose(): void }): ReactNode {
  const t = useT();
  const name = useProject()?.name ?? '';
  // By the game's name, since a site that is exported again is the same game.
  const key = `comments ${name}`;
  const [all, setAll] = useState(() => readLocal(key, comments) ?? {});
  const [id] = useState(randomKey);
  const [by, setBy] = useState(() => readLocal('reviewer', z.string()) ?? '');
  const [isKept, setKept] = useState(true);
  /** Each keystroke is kept, on top of what another window may have written. */
  const put = (which: string, comment: Comment | undefined): void => {
    const { [which]: _, ...others } = isKept ? (readLocal(key, comments) ?? {}) : all;
    const next: Comments = comment ? { ...others, [which]: comment } : others;
    setKept(writeLocal(key, next));
    setAll(next);
  };
  const save = (): void => {
    const signed = Object.entries(all).map(([which, comment]) => [
      which,
      { ...comment, ...(by.trim() && { by: by.trim() }) },
    ]);
    download(`${slug(name) || 'game'}${COMMENTS_SUFFIX}`, commentsText(Object.fromEntries(signed)), 'application/json');
  };
  return (
    <Dialog
      title={t('Comments', 'Commentaires')}
      onClose={onClose}
      actions={
        <>
          <Button icon={Download} disabled={Object.keys(all).length === 0} onClick={save}>
            {t('Save them as a file', 'Les enregistrer dans un fichier')}
          </Button>
          <Button kind="primary" onClick={onClose}>
            {t('Done', 'Terminé')}
          </Button>
        </>
      }
    >
      {subject.quote && <blockquote className="comment-quote">{subject.quote}</blockquote>}
      <label className="stack">
        <span className="muted">
          {t(`Your comment on “${subject.about}”`, `Votre commentaire sur « ${subject.about} »`)}
        </span>
        <textarea
          className="input comment-text"
          dir="auto"
          value={all[id]?.text ?? ''}
          onChange={({ target: { value: text } }) => put(id, text === '' ? undefined : { ...subject, text })}
        />
      </label>
      <label className="row">
        <span className="muted">{t('Your name', 'Votre nom')}</span>
        <input
          className="input grow"
          value={by}
          onChange={({ target }) => {
            setBy(target.value);
            writeLocal('reviewer', target.value);
          }}
        />
      </label>
      <Notice tone={isKept ? 'neutral' : 'danger'}>
        {isKept
          ? t(
              'Comments stay in this browser and change nothing. Save them as a file, and send it to the author. To comment on a line, select it first.',
              'Les commentaires restent dans ce navigateur et ne changent rien. Enregistrez-les dans un fichier, et envoyez-le à l’auteur. Pour commenter une réplique, sélectionnez-la d’abord.',
            )
          : t(
              'This browser refuses to keep them. Save them as a file before you close this.',
              'Ce navigateur refuse de les garder. Enregistrez-les dans un fichier avant de fermer.',
            )}
      </Notice>
      <ul className="plain-list stack">
        {Object.entries(all)
          .filter(([which]) => which !== id)
          .map(([which, comment]) => (
            <CommentItem
              key={which}
              comment={comment}
              onOpen={onClose}
              onAnswer={(field, value) => put(which, { ...comment, [field]: value })}
            >
              <IconButton
                icon={Trash2}
                label={t('Delete this comment', 'Supprimer ce commentaire')}
                onClick={({ detail }) => detail < 2 && put(which, undefined)}
              />
            </CommentItem>
          ))}
      </ul>
    </Dialog>
  );
}

export function ReviewerComments(): ReactNode {
  const t = useT();
  const label = t('Comment', 'Commenter');
  const run = (): void => {
    const subject = subjectOnScreen();
    showDialog((close) => <CommentsDialog subject={subject} onClose={close} />);
  };
  useActions([{ label, icon: MessageSquare, run }]);
  // A click would otherwise drop the selection that the comment is about.
  return (
    <IconButton icon={MessageSquare} label={label} onMouseDown={(event) => event.preventDefault()} onClick={run} />
  );
}

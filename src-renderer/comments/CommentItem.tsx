import type { ReactNode } from 'react';
import type { Comment } from '../../src-shared/comments/comments';
import { detachedPlace, otherNameOf, routeOfComment } from '../../src-shared/narrative/writing/follow-comments';
import { hrefOf, parseHref } from '../../src-shared/project/href';
import { useT } from '../project/preferences';
import { useDraftGame, useMasterGame } from '../project/session';
import { Button } from '../ui/Button';

interface Props {
  readonly comment: Comment;
  onOpen(): void;
  /** Stores the answer to "is that the same record?". */
  onAnswer(field: 'named' | 'at', value: string): void;
  readonly children: ReactNode;
}

export function CommentItem({ comment, onOpen, onAnswer, children }: Props): ReactNode {
  const { at, about, quote, text, by } = comment;
  const t = useT();
  const master = useMasterGame();
  const draft = useDraftGame();
  // The workshop shows the published game, and every other screen the draft.
  const game = parseHref(at).tab === 'workshop' ? master : draft;
  const [route, otherName] = [routeOfComment(comment, game), otherNameOf(comment, game)];
  return (
    <li className="box stack comment">
      <div className="row">
        <a href={hrefOf(route)} onClick={onOpen}>
          {about || at}
        </a>
        <span className="grow muted small">{by}</span>
        {children}
      </div>
      {otherName && (
        <div className="row">
          <p className="grow muted small">
            {t(
              `Written about “${comment.named}”, and leads to “${otherName}”. Is that the same record?`,
              `Écrit à propos de « ${comment.named} », et mène à « ${otherName} ». Est-ce la même fiche ?`,
            )}
          </p>
          <Button onClick={() => onAnswer('named', otherName)}>{t('The same', 'La même')}</Button>
          <Button onClick={() => onAnswer('at', detachedPlace(comment))}>{t('Another one', 'Une autre')}</Button>
        </div>
      )}
      {quote && (
        <blockquote className="comment-quote" dir="auto">
          {quote}
        </blockquote>
      )}
      <p dir="auto">{text}</p>
    </li>
  );
}

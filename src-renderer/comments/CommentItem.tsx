import type { ReactNode } from 'react';
import type { Comment } from '../../src-shared/comments/comments';
import { otherNameOf, routeOfComment } from '../../src-shared/narrative/writing/follow-comments';
import { hrefOf, parseHref } from '../../src-shared/project/href';
import { useT } from '../project/preferences';
import { useDraftGame, useMasterGame } from '../project/session';

interface Props {
  readonly comment: Comment;
  onOpen(): void;
  readonly children: ReactNode;
}

export function CommentItem({ comment, onOpen, children }: Props): ReactNode {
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
        <p className="muted small">
          {t(
            `Written about “${comment.named}”, and leads to “${otherName}”. Is that the same record?`,
            `Écrit à propos de « ${comment.named} », et mène à « ${otherName} ». Est-ce la même fiche ?`,
          )}
        </p>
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

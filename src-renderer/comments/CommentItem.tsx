import type { ReactNode } from 'react';
import type { Comment } from '../../src-shared/comments/comments';
import { routeOfComment } from '../../src-shared/narrative/writing/follow-comments';
import { hrefOf, parseHref } from '../../src-shared/project/href';
import { useDraftGame, useMasterGame } from '../project/session';

interface Props {
  readonly comment: Comment;
  onOpen(): void;
  readonly children: ReactNode;
}

export function CommentItem({ comment, onOpen, children }: Props): ReactNode {
  const { at, about, quote, text, by } = comment;
  const master = useMasterGame();
  const draft = useDraftGame();
  // The workshop shows the published game, and every other screen the draft.
  const route = routeOfComment(comment, parseHref(at).tab === 'workshop' ? master : draft);
  return (
    <li className="box stack comment">
      <div className="row">
        <a href={hrefOf(route)} onClick={onOpen}>
          {about || at}
        </a>
        <span className="grow muted small">{by}</span>
        {children}
      </div>
      {quote && (
        <blockquote className="comment-quote" dir="auto">
          {quote}
        </blockquote>
      )}
      <p dir="auto">{text}</p>
    </li>
  );
}

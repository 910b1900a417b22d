import type { ReactNode } from 'react';
import type { Comment } from '../../src-shared/comments/comments';

interface Props {
  readonly comment: Comment;
  onOpen(): void;
  readonly children: ReactNode;
}

export function CommentItem({ comment: { at, about, quote, text, by }, onOpen, children }: Props): ReactNode {
  return (
    <li className="box stack comment">
      <div className="row">
        <a href={at} onClick={onOpen}>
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

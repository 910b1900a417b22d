import { ViewportPortal } from '@xyflow/react';
import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import type { BoardCard } from '../../../src-shared/narrative/board/board';
import { changeIdea } from '../../../src-shared/narrative/writing/edits';
import { parseOutline } from '../../../src-shared/narrative/writing/outline';
import { useT } from '../../project/preferences';
import { compose, dropIfBlank, newIdea, nextIdea, parentsOf, pasteOutline } from '../ideas';
import { current, write } from '../on-screen';
import { focusBoard, useView } from '../view-state';

function stop(): void {
  const { composing } = useView.getState();
  useView.setState({ composing: undefined });
  if (composing !== undefined) dropIfBlank(composing);
}

/**
 * The title being typed, on top of its card. One field serves a whole chain of ideas and never loses the focus,
 * so no keystroke falls between two cards.
 */
export function Composer({ card }: { card: BoardCard | undefined }): ReactNode {
  const t = useT();
  const field = useRef<HTMLTextAreaElement>(null);
  const key = card?.kind === 'idea' ? card.id : undefined;
  useLayoutEffect(() => {
    if (key === undefined) return;
    field.current?.focus({ preventScroll: true });
    field.current?.setSelectionRange(Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  }, [key]);
  useEffect(() => {
    // Undo has taken the idea away from under the caret.
    if (key !== undefined || useView.getState().composing === undefined) return;
    useView.setState({ composing: undefined });
    focusBoard();
  }, [key]);
  if (card?.kind !== 'idea') return null;
  const { id, box, idea } = card;
  const isEmpty = idea.title.trim() === '';

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && !isEmpty && event.shiftKey) newIdea({ after: parentsOf(id) });
    else if (event.key === 'Enter' && !isEmpty) nextIdea(id);
    else if (event.key === 'Enter' || event.key === 'Escape') focusBoard();
    else if (event.key === 'Tab' && !event.shiftKey && !isEmpty)
      document.querySelector<HTMLElement>('[data-field=idea-text]')?.focus();
    else if (event.key === 'Backspace' && idea.title === '' && !event.repeat) {
      const [parent = ''] = parentsOf(id);
      if (current().plan.ideas.has(parent) && dropIfBlank(id)) compose(parent);
    } else return;
    event.preventDefault();
  };

  return (
    <ViewportPortal>
      <div
        className="composer nodrag nopan"
        style={{ transform: `translate(${box.x}px, ${box.y}px)`, width: box.width }}
      >
        <textarea
          ref={field}
          rows={1}
          dir="auto"
          aria-label={t('Title of the idea', 'Titre de l’idée')}
          placeholder={t('What happens?', 'Que se passe-t-il ?')}
          value={idea.title}
          onChange={({ target }) =>
            write((data) => changeIdea(data, id, { title: target.value.replace(/\n/g, ' ') }), `${id} title`)
          }
          onKeyDown={onKeyDown}
          onBlur={() => document.hasFocus() && stop()}
          onPaste={(event) => {
            const text = event.clipboardData.getData('text/plain');
            if (parseOutline(text).length < 2) return;
            event.preventDefault();
            pasteOutline(text, isEmpty && !idea.motif && !idea.text ? id : undefined);
          }}
        />
        <p style={{ top: box.height + 4 }}>
          {t(
            'Enter: next idea · Shift+Enter: branch · Tab: details',
            'Entrée : suite · Maj+Entrée : branche · Tab : détails',
          )}
        </p>
      </div>
    </ViewportPortal>
  );
}

import { ArrowLeft, Copy, Link, Trash2 } from 'lucide-react';
import { type KeyboardEvent, memo, type ReactNode } from 'react';
import { copyLink } from '../../project/copy-link';
import { isTyping } from '../../project/keys';
import { Button, IconButton } from '../../ui/Button';
import { Notice } from '../../ui/Notice';
import { colorSelected, duplicateSelected, removeSelected } from '../ideas';
import { Marked } from '../Marked';
import { useCanWrite, useOnScreen } from '../on-screen';
import { showMismatches } from '../Reconcile';
import { select, useView } from '../view-state';
import { EventInspector } from './EventInspector';
import { IdeaInspector } from './IdeaInspector';
import { LinkLine } from './Links';
import { CardLine, Part, Swatches } from './parts';
import { StorySheet } from './StorySheet';

/** Delete removes the selected card from the board only: here it is meant for what has the focus. */
function keepDeleteOffTheBoard(event: KeyboardEvent): void {
  if (event.key === 'Delete' && !isTyping(event.target)) event.preventDefault();
}

export const Inspector = memo(function Inspector(): ReactNode {
  const { board, t } = useOnScreen();
  const canWrite = useCanWrite();
  const selection = useView((view) => view.selection);
  const cards = selection.flatMap((id) => board.cards.get(id) ?? []);
  const card = cards.length === 1 ? cards[0] : undefined;
  const arrow = cards.length === 0 ? board.arrows.find(({ id }) => selection.includes(id)) : undefined;
  const hasIdeas = cards.some(({ kind }) => kind === 'idea');
  const isSheet = cards.length === 0 && !arrow;
  return (
    <aside
      onKeyDown={keepDeleteOffTheBoard}
      key={`${board.subject.id} ${card?.id}`}
      className="inspector scroll no-print"
      data-sheet={isSheet}
      aria-label={isSheet ? t('Story sheet', 'Fiche de l’histoire') : t('Inspector', 'Inspecteur')}
    >
      {!isSheet && (
        <div className="inspector-bar row">
          <Button kind="quiet" icon={ArrowLeft} onClick={() => select([])}>
            {t('Story sheet', 'Fiche de l’histoire')}
          </Button>
          <span className="grow" />
          {card && (
            <IconButton
              icon={Link}
              label={t('Copy the link to this card', 'Copier le lien de cette carte')}
              onClick={copyLink}
            />
          )}
          {canWrite && hasIdeas && (
            <IconButton icon={Copy} label={t('Duplicate', 'Dupliquer')} onClick={duplicateSelected} />
          )}
          {canWrite && (hasIdeas || !board.story) && (
            <IconButton
              icon={Trash2}
              label={t('Remove from the board', 'Retirer du tableau')}
              onClick={removeSelected}
            />
          )}
        </div>
      )}
      {isSheet && <StorySheet />}
      {card?.kind === 'event' && <EventInspector shown={card} />}
      {card?.kind === 'idea' && <IdeaInspector id={card.id} idea={card.idea} />}
      {card?.kind === 'vanished' && (
        <Part title={card.face.tag}>
          <h2>{card.face.title}</h2>
          <Notice
            tone="warning"
            actions={canWrite && <Button onClick={showMismatches}>{t('Review…', 'Examiner…')}</Button>}
          >
            {card.face.rows[0]?.text}
          </Notice>
          <p className="prose-text">
            <Marked text={card.pin.note ?? ''} />
          </p>
        </Part>
      )}
      {cards.length > 1 && (
        <Part title={t(`${cards.length} cards`, `${cards.length} cartes`)}>
          {canWrite && <Swatches value={undefined} onChange={colorSelected} />}
          {cards.slice(0, 50).map(({ id }) => (
            <CardLine key={id} id={id} />
          ))}
        </Part>
      )}
      {arrow && (
        <Part title={t('Proposed link', 'Lien proposé')}>
          <CardLine id={arrow.from} hint={t('leads to', 'mène à')} />
          <LinkLine arrow={arrow} other={arrow.to} />
        </Part>
      )}
    </aside>
  );
});

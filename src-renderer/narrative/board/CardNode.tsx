import { Handle, type Node, type NodeProps, NodeResizeControl, Position } from '@xyflow/react';
import { CircleCheck, Plus } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { Path } from '../../../src-shared/change/path';
import type { BoardCard } from '../../../src-shared/narrative/board/board';
import { ROW_NAMES } from '../../../src-shared/narrative/board/face';
import type { StoryEvent } from '../../../src-shared/narrative/graph/event';
import { ROLE_NAMES } from '../../../src-shared/narrative/outline/beat-face';
import { rolesOf } from '../../../src-shared/narrative/outline/roles';
import { place } from '../../../src-shared/narrative/writing/edits';
import { CharacterPortrait } from '../../images/CharacterPortrait';
import { Outlet } from '../../project/features';
import { useT } from '../../project/preferences';
import { Badge } from '../../ui/Notice';
import { newIdea } from '../ideas';
import { Marked } from '../Marked';
import { current, write } from '../on-screen';
import { RecordLink } from '../RecordLink';
import { SendBadge } from '../SendBadge';
import { KindIcon, ROLE_LOOKS, speakerColor } from './looks';
import { isDashed, toneOf } from './tones';

/** `unseen` is a card out of view that only holds the end of an arrow. */
export type Detail = 'full' | 'title' | 'unseen';
export type CardNodeType = Node<{ card: BoardCard; detail: Detail; isDimmed: boolean; canWrite: boolean }, 'card'>;

const LABELS = new Map(Object.entries(ROW_NAMES));

export function sourceOf({ kind, collection, record, index = 0, changes }: StoryEvent): Path {
  if (kind === 'outcome' && changes[0]) return changes[0].at;
  const field =
    kind === 'line'
      ? ['dialogues', index]
      : kind === 'wave'
        ? ['waves', index]
        : kind === 'set_aside'
          ? ['set_aside']
          : [];
  return [collection, record, ...field];
}

const Body = memo(function Body({ card }: { card: BoardCard }): ReactNode {
  const t = useT();
  const { face, size } = card;
  const roles = rolesOf(current().board, card);
  const isChecked = card.kind === 'idea' ? card.idea.checked_in_play : card.pin?.checked_in_play;
  return (
    <>
      <header>
        <KindIcon card={card} />
        <span className="card-tag truncate">{face.tag}</span>
        {roles.map((role) => (
          <Badge key={role} tone={ROLE_LOOKS[role].tone} icon={ROLE_LOOKS[role].icon}>
            {t(ROLE_NAMES[role])}
          </Badge>
        ))}
        {card.kind === 'event' && <Outlet name="cardBadge" props={{ cardId: card.id }} />}
        {card.kind === 'idea' && <SendBadge idea={card.id} onCard />}
        {isChecked && (
          <CircleCheck className="card-checked" role="img" aria-label={t('Checked in play', 'Vérifiée en jeu')} />
        )}
        <span className="card-corner truncate">{face.corner}</span>
        {card.kind === 'event' && <CharacterPortrait id={card.card.event.characters[0]} size={22} />}
        {card.kind === 'event' && <RecordLink at={sourceOf(card.card.event)} tabIndex={-1} />}
      </header>
      <h3 className="clamp" style={{ WebkitLineClamp: size.titleLines }}>
        {face.title ? <Marked text={face.title} /> : <span className="muted">{t('Untitled', 'Sans titre')}</span>}
      </h3>
      {face.rows.map(({ kind, text }, i) => {
        const label = LABELS.get(kind);
        return (
          <p key={kind} className="card-row" data-row={kind}>
            {label && <span className="card-label">{t(label)}</span>}
            <span className="clamp" style={{ WebkitLineClamp: size.rowLines[i] }}>
              <Marked text={text} />
            </span>
          </p>
        );
      })}
    </>
  );
});

export const CardNode = memo(
  function CardNode({
    id,
    data: { card, detail, isDimmed, canWrite },
    selected,
  }: Pick<NodeProps<CardNodeType>, 'id' | 'data' | 'selected'>): ReactNode {
    const t = useT();
    const color = speakerColor(current().game, card);
    const isEditable = canWrite && detail === 'full';
    const after = t('Add an idea after this card', 'Ajouter une idée après cette carte');
    return (
      <>
        {detail !== 'unseen' && (
          <article
            className="card"
            data-kind={card.kind}
            data-detail={detail}
            data-tone={toneOf(card)}
            data-dashed={isDashed(card)}
            data-dimmed={isDimmed}
            style={{ boxShadow: color && `inset 3px 0 ${color}` }}
          >
            {detail === 'full' ? <Body card={card} /> : <h3>{card.face.title}</h3>}
          </article>
        )}
        <Handle type="target" position={Position.Left} isConnectable={false} />
        <Handle type="source" position={Position.Right} isConnectable={isEditable} />
        {isEditable && selected && (
          <>
            <button
              type="button"
              className="card-after nodrag"
              tabIndex={-1}
              aria-label={after}
              title={after}
              onClick={() => newIdea({ after: [id] })}
            >
              <Plus aria-hidden />
            </button>
            <NodeResizeControl
              minWidth={240}
              maxWidth={900}
              minHeight={64}
              onResizeEnd={(_, { width, height }) =>
                write((data, editing) => place(data, editing, new Map([[id, { width, height }]])))
              }
            />
          </>
        )}
      </>
    );
  },
  (before, after) => before.data === after.data && before.selected === after.selected,
);

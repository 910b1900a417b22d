import { Plus } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import type { BoardCard } from '../../../src-shared/narrative/board/board';
import { cardsMatching } from '../../../src-shared/narrative/board/filter';
import {
  BEAT_METRICS,
  type BeatFace,
  beatFace,
  beatHeight,
  titleLines,
} from '../../../src-shared/narrative/outline/beat-face';
import { type Beat, outlineOf } from '../../../src-shared/narrative/outline/beats';
import { layOutRows } from '../../../src-shared/narrative/outline/rows';
import { useT } from '../../project/preferences';
import { Popover } from '../../ui/Menu';
import { KindIcon, ROLE_LOOKS, speakerColor } from '../board/looks';
import { newIdea } from '../ideas';
import { Marked } from '../Marked';
import { useCanWrite, useOnScreen } from '../on-screen';
import { openCards, useView } from '../view-state';
import { Diagram, useRoom } from './Diagram';

/** The second half of a double click would land on the cards that the first has just opened, and start an idea. */
function ignoreSecondClick(): void {
  const stop = new AbortController();
  const ignore = (event: MouseEvent): void => {
    if (event.detail < 2) stop.abort();
    else {
      event.stopPropagation();
      event.preventDefault();
    }
  };
  for (const type of ['mousedown', 'click', 'dblclick'] as const)
    addEventListener(type, ignore, { capture: true, signal: stop.signal });
}

interface FoldedProps {
  readonly cards: readonly BoardCard[];
  readonly label: string;
  readonly className: string;
  readonly children: ReactNode;
}

/** Lists cards that the outline does not draw. */
function Folded({ cards, label, className, children }: FoldedProps): ReactNode {
  return (
    <Popover
      label={label}
      trigger={
        <button type="button" className={className} title={label}>
          {children}
        </button>
      }
    >
      <div className="folded-cards scroll">
        {cards.map((card) => (
          <button key={card.id} type="button" className="list-item" onClick={() => openCards(card.id)}>
            <KindIcon card={card} />
            <span className="truncate">{card.face.title}</span>
          </button>
        ))}
      </div>
    </Popover>
  );
}

function BeatBox({
  beat,
  face,
  width,
  isDimmed,
}: {
  beat: Beat;
  face: BeatFace;
  width: number;
  isDimmed: boolean;
}): ReactNode {
  const [t, canWrite, { game }] = [useT(), useCanWrite(), useOnScreen()];
  const isSelected = useView(({ selection }) => beat.cards.some(({ id }) => selection.includes(id)));
  const look = face.roles[0] && ROLE_LOOKS[face.roles.at(-1) ?? face.roles[0]];
  const after = t(`Add an idea after “${face.title}”`, `Ajouter une idée après « ${face.title} »`);
  return (
    <>
      <button
        type="button"
        className="beat"
        data-beat={beat.id}
        data-kind={beat.main.kind}
        data-tone={look?.tone}
        data-dimmed={isDimmed}
        aria-current={isSelected}
        title={face.title}
        style={{ borderLeftColor: speakerColor(game, beat.main) }}
        onClick={() => {
          ignoreSecondClick();
          openCards(beat.id);
        }}
      >
        <span className="beat-tag">
          {look ? <look.icon aria-hidden /> : <KindIcon card={beat.main} />}
          <span className="truncate grow">{face.tag}</span>
        </span>
        <strong className="clamp" style={{ WebkitLineClamp: titleLines(face, width) }}>
          <Marked text={face.title} />
        </strong>
        {face.note && <span className="truncate beat-note">{face.note}</span>}
        {face.reward && <span className="truncate reward">{face.reward}</span>}
      </button>
      {beat.cards.length > 1 && (
        <Folded
          cards={beat.cards}
          className="beat-count"
          label={t(`The ${beat.cards.length} cards of this box`, `Les ${beat.cards.length} cartes de cette case`)}
        >
          +{beat.cards.length - 1}
        </Folded>
      )}
      {canWrite && (
        <button
          type="button"
          className="beat-after"
          aria-label={after}
          title={after}
          onClick={() => newIdea({ after: [beat.id] })}
        >
          <Plus aria-hidden />
        </button>
      )}
    </>
  );
}

const ASIDES_HEIGHT = 28;

/** The whole story in one view. A click, or a zoom, goes down to the cards of a beat. */
export function Outline(): ReactNode {
  const { game, board, t } = useOnScreen();
  const frame = useRef<HTMLElement>(null);
  const room = useRoom(frame);
  const filter = useView((view) => view.filter);
  const lit = cardsMatching(board, filter);
  const { beats, faces, arrows, asides } = useMemo(() => {
    const outline = outlineOf(game, board);
    const beats = new Map(outline.beats.map((beat) => [beat.id, beat]));
    return {
      ...outline,
      beats,
      faces: new Map(outline.beats.map((beat) => [beat.id, beatFace(game, board, beat, t)])),
    };
  }, [game, board, t]);
  const drawing = useMemo(() => {
    const isByJournal = [...beats.values()].some(({ journal }) => journal);
    const starts = new Set([...faces].flatMap(([id, { roles }]) => (roles.includes('starts') ? id : [])));
    return (
      room &&
      layOutRows(
        [...beats.keys()],
        arrows,
        room.width,
        (id, width) => beatHeight(faces.get(id), width),
        isByJournal ? 'in order' : starts,
      )
    );
  }, [beats, faces, arrows, room]);

  useEffect(() => {
    const stop = new AbortController();
    const zoomIn = (event: WheelEvent): void => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const beat = event.target instanceof Element ? event.target.closest<HTMLElement>('[data-beat]') : null;
      if (event.deltaY < 0) openCards(beat?.dataset.beat);
    };
    frame.current?.addEventListener('wheel', zoomIn, { passive: false, signal: stop.signal });
    return () => stop.abort();
  }, []);
  const isDrawn = drawing !== undefined;
  useEffect(() => {
    if (isDrawn)
      frame.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [isDrawn]);

  const asidesLabel = t.count(
    asides.length,
    ['more card is off the way', 'more cards are off the way'],
    ['autre carte est à l’écart', 'autres cartes sont à l’écart'],
  );
  const sizes = Object.fromEntries(
    Object.entries(BEAT_METRICS).map(([name, pixels]) => [`--beat-${name}`, `${pixels}px`]),
  );
  return (
    <section ref={frame} className="outline scroll no-print" aria-label={t('Outline', 'Vue d’ensemble')} style={sizes}>
      {drawing && room && (
        <Diagram
          drawing={drawing}
          links={arrows}
          room={{ ...room, height: room.height - (asides.length > 0 ? ASIDES_HEIGHT : 0) }}
          box={(id) => {
            const [beat, face] = [beats.get(id), faces.get(id)];
            const isDimmed = lit !== undefined && !beat?.cards.some((card) => lit.has(card.id));
            return (
              beat &&
              face && <BeatBox beat={beat} face={face} width={drawing.boxes.get(id)?.width ?? 0} isDimmed={isDimmed} />
            );
          }}
        />
      )}
      {asides.length > 0 && (
        <Folded cards={asides} className="link small outline-asides" label={asidesLabel}>
          {asidesLabel}
        </Folded>
      )}
    </section>
  );
}

import { fold } from '../../data/names';
import type { Color, Status } from '../plan';
import { type Marker, textsOf } from '../writing/markers';
import type { Board, BoardCard } from './board';

export interface Filter {
  readonly query: string;
  readonly marker?: Marker;
  readonly status?: Status;
  readonly color?: Color;
}

/** What the author wrote on a card. */
export function writtenOn(card: BoardCard): string[] {
  return card.kind === 'idea' ? textsOf(card.idea) : [card.pin?.note ?? ''];
}

export function colorOf(card: BoardCard): Color | undefined {
  return card.kind === 'idea' ? card.idea.color : card.pin?.color;
}

/** The ids of the cards that pass, or undefined where nothing is asked. */
export function cardsMatching(
  { cards, arrows }: Board,
  { query, marker, status, color }: Filter,
): Set<string> | undefined {
  const words = fold(query).split(/\s+/).filter(Boolean);
  if (words.length === 0 && !marker && !status && !color) return undefined;
  const linkedByMarker = new Set(
    arrows.filter(({ kind, reason }) => marker && kind === 'proposed' && reason.includes(marker)).map(({ to }) => to),
  );
  const passes = (card: BoardCard): boolean => {
    const written = writtenOn(card);
    const text =
      words.length === 0
        ? ''
        : fold([card.face.title, ...card.face.rows.map((row) => row.text), ...written].join('\n'));
    return (
      words.every((word) => text.includes(word)) &&
      (!marker || linkedByMarker.has(card.id) || written.some((one) => one.includes(marker))) &&
      (!status || status === (card.kind === 'idea' ? (card.idea.status ?? 'idea') : 'in_game')) &&
      (!color || color === colorOf(card))
    );
  };
  return new Set([...cards.values()].filter(passes).map(({ id }) => id));
}

import { type Phrase, phrase } from '../../../src-shared/messages/language';
import type { BoardCard } from '../../../src-shared/narrative/board/board';
import { colorOf } from '../../../src-shared/narrative/board/filter';
import type { Color } from '../../../src-shared/narrative/plan';
import type { Tone } from '../../ui/Notice';

export const COLOR_LOOKS: Readonly<Record<Color, { readonly tone: Tone; readonly name: Phrase }>> = {
  red: { tone: 'danger', name: phrase('Red', 'Rouge') },
  orange: { tone: 'warning', name: phrase('Amber', 'Ambre') },
  green: { tone: 'success', name: phrase('Green', 'Vert') },
  teal: { tone: 'teal', name: phrase('Teal', 'Sarcelle') },
  blue: { tone: 'accent', name: phrase('Blue', 'Bleu') },
  purple: { tone: 'violet', name: phrase('Purple', 'Violet') },
};

export function toneOf(card: BoardCard): Tone | undefined {
  const color = colorOf(card);
  return color ? COLOR_LOOKS[color].tone : card.kind === 'vanished' ? 'warning' : undefined;
}

/** An idea is dashed until it is tied to the game. */
export function isDashed(card: BoardCard): boolean {
  return card.kind === 'vanished' || (card.kind === 'idea' && !card.idea.realised_by?.length);
}

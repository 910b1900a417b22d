import type { Board, BoardCard } from './board';
import type { Box } from './boxes';
import type { Point } from './layers';
import { CARD_WIDTH } from './measure';

export function cardAt({ cards }: Board, { x, y }: Point): BoardCard | undefined {
  return [...cards.values()].find(
    ({ box }) => x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height,
  );
}

/** The nearest card in a direction, one straight ahead counting as nearer than one aside. */
export function neighbour({ cards }: Board, from: Box, direction: Point): BoardCard | undefined {
  let best: { card: BoardCard; cost: number } | undefined;
  for (const card of cards.values()) {
    const dx = card.box.x - from.x;
    const dy = card.box.y + card.box.height / 2 - from.y - from.height / 2;
    const ahead = dx * direction.x + dy * direction.y;
    const cost = ahead + (direction.x === 0 ? 4 * Math.abs(dx) : Math.abs(dy));
    if (ahead > (direction.x === 0 ? 10 : CARD_WIDTH / 2) && cost < (best?.cost ?? Infinity)) best = { card, cost };
  }
  return best?.card;
}

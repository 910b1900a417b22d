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

export interface Route {
  /** SVG paths. */
  readonly path: string;
  readonly head: string;
  readonly middle: Point;
}

const RETURN_SWING = 70;
/** An arrow that goes back keeps clear of the one that comes the other way. */
const RETURN_DROP = 14;

/** From the side of one card to the facing side of another, through its lanes. Between cards one above the other, it swings round. */
export function routeOf(from: Box, to: Box, via: readonly Point[]): Route {
  const way = to.x + to.width < from.x ? -1 : 1;
  const drop = way < 0 ? RETURN_DROP : 0;
  const start = { x: way < 0 ? from.x : from.x + from.width, y: from.y + from.height / 2 + drop };
  const end = { x: way < 0 ? to.x + to.width : to.x, y: to.y + to.height / 2 + drop };
  const head = `M${end.x} ${end.y}l${-9 * way} -4.5v9z`;
  if (way > 0 && end.x < start.x) {
    const gap = to.y > from.y + from.height + 20 ? (from.y + from.height + to.y) / 2 : undefined;
    const y = gap ?? Math.max(from.y + from.height, to.y + to.height) + 18;
    const [out, back] = [start.x + RETURN_SWING, end.x - RETURN_SWING];
    return {
      path: `M${start.x} ${start.y}C${out} ${start.y} ${out} ${y} ${start.x} ${y}L${end.x} ${y}C${back} ${y} ${back} ${end.y} ${end.x} ${end.y}`,
      head,
      middle: { x: (start.x + end.x) / 2, y },
    };
  }
  let [path, last] = [`M${start.x} ${start.y}`, start];
  const curveTo = ({ x, y }: Point): string => `C${(last.x + x) / 2} ${last.y} ${(last.x + x) / 2} ${y} ${x} ${y}`;
  for (const { x, y } of via) {
    path += `${curveTo({ x: x - (way * CARD_WIDTH) / 2, y })}h${way * CARD_WIDTH}`;
    last = { x: x + (way * CARD_WIDTH) / 2, y };
  }
  return {
    path: path + curveTo(end),
    head,
    middle: via[Math.floor(via.length / 2)] ?? { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 },
  };
}

import { Position } from '@xyflow/react';
import { useMemo, useRef } from 'react';
import type { Board, BoardArrow, BoardCard } from '../../../src-shared/narrative/board/board';
import { type Box, overlap } from '../../../src-shared/narrative/board/boxes';
import { directRoute, type Router } from '../../../src-shared/narrative/board/routes';
import type { ArrowEdgeType } from './ArrowEdge';
import type { CardNodeType, Detail } from './CardNode';

/** Past this many cards in the window they are painted as one picture, and only the selected ones stay cards. */
const MOST_CARDS = 40;
const MOST_ARROWS = 160;

interface Look {
  readonly board: Board;
  readonly router: Router;
  readonly area: Box;
  readonly isFar: boolean;
  readonly mayCrowd: boolean;
  readonly selection: readonly string[];
  readonly lit: ReadonlySet<string> | undefined;
  readonly canWrite: boolean;
  readonly everyThen: boolean;
  /** Cards under the pointer, which the plan does not know about yet. */
  readonly moving: ReadonlyMap<string, Box>;
}

function nodeOf(data: CardNodeType['data'], { x, y, width, height }: Box, selected: boolean): CardNodeType {
  return {
    id: data.card.id,
    type: 'card',
    data,
    selected,
    position: { x, y },
    width,
    height,
    // Sizes come from the layout, so nothing waits to be measured.
    measured: { width, height },
    handles: [
      { type: 'target', position: Position.Left, x: 0, y: height / 2 },
      { type: 'source', position: Position.Right, x: width, y: height / 2 },
    ],
  };
}

function isSame(a: object | undefined, b: object): boolean {
  return a !== undefined && Object.entries(b).every(([key, value]) => Reflect.get(a, key) === value);
}

function crosses({ cards }: Board, { from, to }: BoardArrow, area: Box): boolean {
  const [a, b] = [cards.get(from)?.box, cards.get(to)?.box];
  if (!a || !b || Math.max(a.x + a.width, b.x + b.width) < area.x || Math.min(a.x, b.x) > area.x + area.width)
    return false;
  return Math.max(a.y + a.height, b.y + b.height) > area.y && Math.min(a.y, b.y) < area.y + area.height;
}

/** The nodes and edges near the view. One that has not changed is the same object, so React leaves it alone. */
export function useElements({
  board,
  router,
  area,
  isFar,
  mayCrowd,
  selection,
  lit,
  canWrite,
  everyThen,
  moving,
}: Look): {
  nodes: CardNodeType[];
  edges: ArrowEdgeType[];
  isCrowded: boolean;
} {
  const known = useRef({ nodes: new Map<string, CardNodeType>(), edges: new Map<string, ArrowEdgeType>() });
  const near = useMemo(() => {
    const selected = new Set(selection);
    const inWindow = [...board.cards.values()].filter(({ box }) => overlap(box, area));
    const isCrowded = mayCrowd && inWindow.length > MOST_CARDS;
    const cards = new Map<string, BoardCard>(
      (isCrowded ? inWindow.filter(({ id }) => selected.has(id)).slice(0, MOST_CARDS) : inWindow).map((card) => [
        card.id,
        card,
      ]),
    );
    const touches = ({ from, to }: BoardArrow): boolean =>
      selected.size === 1 && (selected.has(from) || selected.has(to));
    const weight = (arrow: BoardArrow): number => Number(cards.has(arrow.from)) + Number(cards.has(arrow.to));
    const arrows = board.arrows
      .filter(
        (arrow) =>
          (touches(arrow) || ((arrow.kind !== 'then' || everyThen) && !isCrowded)) && crosses(board, arrow, area),
      )
      .sort((a, b) => weight(b) - weight(a))
      .slice(0, MOST_ARROWS)
      .map((arrow) => ({ arrow, isLit: touches(arrow) }));
    return { selected, cards, arrows, isCrowded };
  }, [board, area, mayCrowd, selection, everyThen]);

  return useMemo(() => {
    const { selected, cards, arrows, isCrowded } = near;
    const nodes = new Map<string, CardNodeType>();
    const edges = new Map<string, ArrowEdgeType>();
    const add = (id: string): Box | undefined => {
      const card = board.cards.get(id);
      if (!card) return undefined;
      const box = moving.get(id) ?? card.box;
      const old = known.current.nodes.get(id);
      const detail: Detail = cards.has(id) || moving.has(id) ? (isFar ? 'title' : 'full') : 'unseen';
      const data = { card, detail, isDimmed: lit?.has(id) === false, canWrite };
      const kept = old && isSame(old.data, data) ? old.data : data;
      const isStill =
        old &&
        kept === old.data &&
        old.selected === selected.has(id) &&
        isSame({ ...old.position, ...old.measured }, box);
      nodes.set(id, isStill ? old : nodeOf(kept, box, selected.has(id)));
      return box;
    };
    for (const id of [...cards.keys(), ...[...moving.keys()].slice(0, MOST_CARDS)]) add(id);
    for (const { arrow, isLit } of arrows) {
      const [from, to] = [add(arrow.from), add(arrow.to)];
      if (!from || !to) continue;
      const route = moving.has(arrow.from) || moving.has(arrow.to) ? directRoute(from, to) : router(arrow);
      if (!route) continue;
      const data = { arrow, route, isLit, hasLabel: !isFar };
      const old = known.current.edges.get(arrow.id);
      const edge: ArrowEdgeType = {
        id: arrow.id,
        type: 'arrow',
        source: arrow.from,
        target: arrow.to,
        data,
        selectable: false,
        selected: selected.has(arrow.id),
      };
      edges.set(arrow.id, old && old.selected === edge.selected && isSame(old.data, data) ? old : edge);
    }
    known.current = { nodes, edges };
    return { nodes: [...nodes.values()], edges: [...edges.values()], isCrowded };
  }, [near, board, router, moving, isFar, lit, canWrite]);
}

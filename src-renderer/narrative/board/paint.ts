import type { Translate } from '../../../src-shared/messages/language';
import type { Board, BoardArrow, BoardCard } from '../../../src-shared/narrative/board/board';
import { type Box, boundsOf, overlap, pointBox } from '../../../src-shared/narrative/board/boxes';
import { ROW_NAMES } from '../../../src-shared/narrative/board/face';
import { METRICS } from '../../../src-shared/narrative/board/measure';
import { type Route, type Router, routerOf } from '../../../src-shared/narrative/board/routes';
import { isDashed, toneOf } from './tones';

type Pen = CanvasRenderingContext2D;

/** The design tokens as they are now, each read once. */
export function tokens(): (name: string) => string {
  const style = getComputedStyle(document.documentElement);
  const known = new Map<string, string>();
  return (name) => {
    const value = known.get(name) ?? style.getPropertyValue(`--${name}`);
    known.set(name, value);
    return value;
  };
}

/** Cards as plain blocks, as on the map. */
export function paintBlocks(
  pen: Pen,
  board: Board,
  area: Box,
  token: (name: string) => string,
  lit?: ReadonlySet<string>,
): void {
  for (const card of board.cards.values()) {
    if (!overlap(card.box, area)) continue;
    pen.fillStyle = token(
      lit?.has(card.id) === false ? 'hover' : (toneOf(card) ?? (card.kind === 'idea' ? 'violet' : 'border-strong')),
    );
    pen.fillRect(card.box.x, card.box.y, card.box.width, card.box.height);
  }
}

/** A text whose first letter is of a script written from the right. A canvas does not tell by itself. */
const RIGHT_TO_LEFT = /^\P{L}*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/u;

/** Writes from the top corner, wrapped, and cut after so many lines. */
function paragraph(pen: Pen, text: string, { x, y, width, height }: Box, lines: number): void {
  const rows = [''];
  const pieces = text
    .trim()
    .split(/(?<=\s)/)
    .flatMap((word) => (pen.measureText(word).width > width ? [...word] : [word.replace(/\s/, ' ')]));
  for (const piece of pieces) {
    const row = rows.at(-1) ?? '';
    if (row !== '' && pen.measureText((row + piece).trimEnd()).width > width) rows.push(piece);
    else rows[rows.length - 1] = row + piece;
  }
  const isRightToLeft = RIGHT_TO_LEFT.test(text);
  pen.direction = isRightToLeft ? 'rtl' : 'ltr';
  for (const [i, row] of rows.slice(0, lines).entries()) {
    const words = i === lines - 1 && rows.length > lines ? `${row.trimEnd()}…` : row;
    pen.fillText(words, isRightToLeft ? x + width : x, y + (i + 0.5) * height, width);
  }
  pen.direction = 'ltr';
}

/** The smallest scale at which titles are still readable. */
const SMALLEST_TITLES = 0.2;

/** Cards as their titles, joined by plain lines; from further away, as blocks. */
export function paintCrowd(
  router: Router,
  pen: Pen,
  board: Board,
  area: Box,
  token: (name: string) => string,
  lit?: ReadonlySet<string>,
): void {
  if (pen.getTransform().a < SMALLEST_TITLES) {
    paintBlocks(pen, board, area, token, lit);
    return;
  }
  const isInArea = (id: string): boolean => {
    const card = board.cards.get(id);
    return card !== undefined && overlap(card.box, area);
  };
  const lines = board.arrows
    .filter(({ from, to, kind }) => kind !== 'then' && (isInArea(from) || isInArea(to)))
    .map((arrow) => router(arrow)?.path ?? '');
  Object.assign(pen, {
    lineWidth: 2,
    strokeStyle: token('border-strong'),
    font: `620 28px ${token('font')}`,
    textBaseline: 'middle',
  });
  pen.stroke(new Path2D(lines.join('')));
  for (const card of board.cards.values()) {
    if (!overlap(card.box, area)) continue;
    const [{ x, y, width, height }, tone] = [card.box, toneOf(card) ?? (card.kind === 'idea' ? 'violet' : undefined)];
    pen.globalAlpha = lit?.has(card.id) === false ? 0.25 : 1;
    pen.fillStyle = token(tone ? `${tone}-soft` : 'surface');
    pen.fillRect(x, y, width, height);
    pen.strokeRect(x, y, width, height);
    pen.fillStyle = token('text');
    paragraph(
      pen,
      card.face.title,
      { x: x + METRICS.padding, y: y + 8, width: width - 2 * METRICS.padding, height: 32 },
      Math.max(1, Math.floor((height - 12) / 32)),
    );
  }
}

function paintCard(pen: Pen, card: BoardCard, token: (name: string) => string, t: Translate): void {
  const { box, face, size } = card;
  const tone = toneOf(card);
  const ink = (color: string, font: string): void => {
    pen.fillStyle = token(color);
    pen.font = `${font} ${token('font')}`;
  };
  pen.setLineDash(isDashed(card) ? [6, 4] : []);
  pen.strokeStyle = token(tone ?? (card.kind === 'idea' ? 'violet' : 'border-strong'));
  pen.fillStyle = token(tone ? `${tone}-soft` : 'surface');
  pen.beginPath();
  pen.roundRect(box.x, box.y, box.width, box.height, 10);
  pen.fill();
  pen.stroke();

  const [x, width] = [box.x + METRICS.padding, box.width - 2 * METRICS.padding];
  ink('muted', '560 11px');
  pen.fillText(face.tag, x, box.y + 20);
  pen.fillText(face.corner, x + width - pen.measureText(face.corner).width, box.y + 20);
  ink('text', '620 14px');
  let y = box.y + 32;
  paragraph(pen, face.title, { x, y, width, height: METRICS.titleLine }, size.titleLines);
  y += size.titleLines * METRICS.titleLine;
  const labels = new Map<string, string>(Object.entries(ROW_NAMES).map(([kind, name]) => [kind, t(name)]));
  face.rows.forEach(({ kind, text }, i) => {
    const [label, lines] = [labels.get(kind), size.rowLines[i] ?? 1];
    const indent = label ? METRICS.label : 0;
    y += METRICS.rowGap;
    ink('muted', '11px');
    pen.fillText(label ?? '', x, y + METRICS.rowLine / 2);
    ink(
      kind === 'rewards' ? 'success' : kind === 'flag' ? 'warning' : 'text',
      `${kind === 'quote' ? 'italic' : ''} 12px`,
    );
    paragraph(pen, text, { x: x + indent, y, width: width - indent, height: METRICS.rowLine }, lines);
    y += lines * METRICS.rowLine;
  });
}

const DASHES = new Map<BoardArrow['kind'], number[]>([
  ['then', [2, 4]],
  ['proposed', [8, 5]],
]);

function paintArrow(pen: Pen, arrow: BoardArrow, route: Route | undefined, token: (name: string) => string): void {
  if (!route) return;
  const { path, head, middle } = route;
  pen.strokeStyle = pen.fillStyle = token(arrow.kind === 'proposed' ? 'violet' : 'muted');
  pen.setLineDash(DASHES.get(arrow.kind) ?? []);
  pen.stroke(new Path2D(path));
  pen.fill(new Path2D(head));
  pen.font = `11px ${token('font')}`;
  if (arrow.kind === 'proposed')
    paragraph(pen, arrow.reason, { x: middle.x - 45, y: middle.y + 4, width: 90, height: 14 }, 3);
}

/** What browsers can hold in one canvas. */
const LARGEST = { side: 16_000, pixels: 60_000_000 };
const MARGIN = 80;

/** The whole board. */
export function pictureOf(board: Board, t: Translate): HTMLCanvasElement {
  const lanes = board.arrows.flatMap(({ via }) => via.map(pointBox));
  const bounds = boundsOf([...[...board.cards.values()].map(({ box }) => box), ...lanes]);
  const [width, height] = [bounds.width + 2 * MARGIN, bounds.height + 2 * MARGIN];
  const scale = Math.min(2, LARGEST.side / Math.max(width, height), Math.sqrt(LARGEST.pixels / (width * height)));
  const canvas = Object.assign(document.createElement('canvas'), {
    width: Math.ceil(width * scale),
    height: Math.ceil(height * scale),
  });
  const pen = canvas.getContext('2d');
  if (!pen) return canvas;
  const token = tokens();
  pen.fillStyle = token('canvas');
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(scale, 0, 0, scale, (MARGIN - bounds.x) * scale, (MARGIN - bounds.y) * scale);
  pen.textBaseline = 'middle';
  pen.lineWidth = 1.5;
  const router = routerOf(board);
  for (const arrow of board.arrows) paintArrow(pen, arrow, router(arrow), token);
  for (const card of board.cards.values()) paintCard(pen, card, token, t);
  return canvas;
}

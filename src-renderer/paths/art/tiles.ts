import type { Material } from '../../../src-shared/data/schema/layout';
import type { Ground } from '../../../src-shared/paths/movement';
import { GROUND_COLOURS, puddle, tuft } from './ground';
import { blob, type Dice, dice, finish, iso, line, oval, type Pen, patch, pick, SNOW, type Spot, trace } from './pen';

export const TILE_COLOURS: Readonly<Record<Material, string>> = {
  dirt: '#D7C7A4',
  gravel: '#c2bdb4',
  pavers: '#9E9E9E',
};
const EDGES: Readonly<Record<Material, string>> = { dirt: '#85643c', gravel: '#655c54', pavers: '#47454d' };

const HALF_WIDTH = 0.38;
/** A little past the tile, so that no seam shows between two. */
const END = 0.52;

export interface TileLook {
  readonly material: Material;
  readonly ground: Ground;
  readonly mask: number;
  /** Bit 0 is set where the tile at NE is there too, then SE, SW and NW: that corner is filled. */
  readonly corners: number;
  readonly variant: number;
}

function sample(from: Spot, via: Spot, to: Spot): Spot[] {
  return Array.from({ length: 9 }, (_, i): Spot => {
    const [a, b, c] = [(1 - i / 8) ** 2, 2 * (i / 8) * (1 - i / 8), (i / 8) ** 2];
    return [a * from[0] + b * via[0] + c * to[0], a * from[1] + b * via[1] + c * to[1]];
  });
}

/** The path's border in each quarter of the tile, drawn for the NE one and turned. It meets the next tile's exactly. */
function bordersOf({ mask, corners, material }: TileLook, roll: Dice): { spots: Spot[]; isOpen: boolean }[] {
  const r = HALF_WIDTH;
  return [0, 1, 2, 3].map((quarter) => {
    const [before, after] = [mask & (1 << quarter), mask & (1 << ((quarter + 1) % 4))];
    const sway = r + (roll() - 0.5) * (material === 'pavers' ? 0.03 : 0.14);
    const isOpen = Boolean(before && after && corners & (1 << quarter));
    let spots: Spot[] = [[END, -END]];
    if (before && after) spots = isOpen ? spots : sample([r, -END], [r, -r], [END, -r]);
    else if (before) spots = sample([r, -END], [sway, -0.25], [r, 0]);
    else if (after) spots = sample([0, -r], [0.25, -sway], [END, -r]);
    else spots = sample([0, -r], [sway, -sway], [r, 0]);
    for (let turn = 0; turn < quarter; turn++) spots = spots.map(([u, v]) => [-v, u]);
    return { spots: spots.map(([u, v]) => iso(u, v)), isOpen };
  });
}

function surface(pen: Pen, material: Material, roll: Dice): void {
  const somewhere = (spread = 0.8): Spot => iso((roll() - 0.5) * spread, (roll() - 0.5) * spread);
  if (material === 'dirt') {
    for (const colour of ['#e4d7b8', '#cdba92', '#e4d7b8']) blob(pen, patch(somewhere(0.55), 7, roll), colour, 0);
    for (let i = 0; i < 7; i++) oval(pen, somewhere(), 0.8, 0.45, '#ad956a');
    const [x, y] = somewhere(0.5);
    line(
      pen,
      [
        [x - 3, y],
        [x, y + 0.7],
        [x + 3, y + 0.3],
      ],
      '#b59d70',
      0.7,
    );
    oval(pen, somewhere(0.6), 1.7, 1.1, '#f1e8d3', 0.5, EDGES.dirt);
  } else if (material === 'gravel') {
    for (let i = 0; i < 49; i++) {
      const spot = iso(((i % 7) - 3.3 + roll() * 0.6) / 7, (Math.floor(i / 7) - 3.3 + roll() * 0.6) / 7);
      const size = 0.9 + roll() * 1.3;
      const colour = pick(['#e9e5dd', '#d8d2c6', '#9E9E9E', '#b3aca2', '#d9c3a5'], roll);
      oval(pen, spot, size, size * 0.68, colour, size > 1.4 ? 0.45 : 0, '#7b7269');
    }
  } else {
    for (let i = 0; i < 16; i++) {
      const [u, v] = [((i % 4) - 1.5) / 4, (Math.floor(i / 4) - 1.5) / 4];
      const half = (): number => 0.105 + roll() * 0.018;
      const stone = [
        iso(u - half(), v - half()),
        iso(u + half(), v - half()),
        iso(u + half(), v + half()),
        iso(u - half(), v + half()),
      ];
      blob(pen, stone, pick(['#9E9E9E', '#9E9E9E', '#b0b0b3', '#bdbab6', '#a6a9b5'], roll), 0.6, '#5f5d66', 0.28);
      line(pen, [iso(u - 0.07, v + 0.05), iso(u - 0.07, v - 0.05)], '#dededf', 0.7);
    }
  }
}

export function drawTile(pen: Pen, look: TileLook): void {
  const { material, ground, mask, variant } = look;
  const roll = dice(mask * 7 + variant * 131);
  const borders = bordersOf(look, roll);
  const edges = borders.filter(({ isOpen }) => !isOpen).map(({ spots }) => spots);
  const outline = (width: number, colour: string): void => {
    for (const edge of edges) {
      trace(pen, edge);
      Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: 'butt', lineJoin: 'round' });
      pen.stroke();
    }
  };
  pen.save();
  trace(
    pen,
    borders.flatMap(({ spots }) => spots),
  );
  finish(pen, material === 'pavers' ? '#838289' : TILE_COLOURS[material], 0);
  pen.clip();
  surface(pen, material, roll);
  const middle = iso(roll() * 0.3 - 0.15, roll() * 0.3 - 0.15);
  if (ground === 'mud' && material !== 'pavers') {
    blob(pen, patch(middle, 12, roll), '#85603980', 0);
    if (variant === 0) puddle(pen, middle, 6.5, roll, '#9dbcb8', '#6b4d30');
    else for (let i = 0; i < 4; i++) oval(pen, iso(i * 0.15 - 0.24, (i % 2) * 0.13 - 0.06), 1.7, 0.9, '#6b4d30b0');
  } else if (ground === 'mud') oval(pen, middle, 2.4, 1.1, '#856039a0');
  if (ground === 'snow') {
    for (let i = 0; i < 9; i++) oval(pen, iso(roll() - 0.5, roll() - 0.5), 0.6 + roll(), 0.6, SNOW);
    if (variant === 0) blob(pen, patch(middle, 8, roll), '#fbfdffd9', 0);
  }
  if (material === 'pavers') {
    outline(5.4, '#5f5d66');
    outline(4.2, '#d3d1cd');
  } else outline(4.5, ground === 'mud' ? '#6b4d3066' : '#85643c33');
  if (ground === 'snow') outline(material === 'pavers' ? 4.2 : 3.6, SNOW);
  pen.restore();
  outline(1.15, EDGES[material]);
  for (const edge of edges) {
    const spot = edge[3 + Math.floor(roll() * 3)];
    if (!spot || roll() < (ground === 'snow' ? 0.65 : 0.45)) continue;
    if (ground === 'snow') blob(pen, patch(spot, 4 + roll() * 4, roll), SNOW, 0.6, GROUND_COLOURS.snow.dark);
    else if (material !== 'pavers') tuft(pen, spot, GROUND_COLOURS[ground].dark, 0.8);
  }
}

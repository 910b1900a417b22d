import { stringifyJson } from '../../src-shared/change/json';
import { MATERIALS, sidesOf } from '../../src-shared/paths/cells';
import { GROUNDS } from '../../src-shared/paths/movement';
import { download } from '../ui/files';
import { blankPen } from './art/sprites';
import { drawTile } from './art/tiles';

const [WIDTH, HEIGHT] = [64, 32];
const IMAGE = 'path_autotile_atlas.png';
const ROWS = GROUNDS.flatMap((ground) => MATERIALS.map((material) => ({ ground, material })));
const MASKS = Array.from({ length: 16 }, (_, mask) => mask);

/** A column for each mask, and a row for each material on each ground. */
export function exportAtlas(): void {
  const pen = blankPen(MASKS.length * WIDTH, ROWS.length * HEIGHT);
  for (const [row, look] of ROWS.entries()) {
    for (const mask of MASKS) {
      const tile = blankPen(WIDTH, HEIGHT);
      tile.translate(WIDTH / 2, HEIGHT / 2);
      drawTile(tile, { ...look, mask, corners: 0, variant: 1 });
      pen.drawImage(tile.canvas, mask * WIDTH, row * HEIGHT);
    }
  }
  pen.canvas.toBlob((image) => image && download(IMAGE, image));
}

export function exportMaskTable(): void {
  const tiles = ROWS.flatMap((look, row) =>
    MASKS.map((mask) => ({
      sprite: `${look.material}_${mask}`,
      ...look,
      mask,
      connected_neighbors: sidesOf(mask),
      column: mask,
      row,
    })),
  );
  const table = { image: IMAGE, tile_width: WIDTH, tile_height: HEIGHT, bits: { N: 1, E: 2, S: 4, W: 8 }, tiles };
  download('path_autotile_atlas.json', `${stringifyJson(table, '  ')}\n`, 'application/json');
}

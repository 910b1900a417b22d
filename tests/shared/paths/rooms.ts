import fc from 'fast-check';

const MATERIALS = { d: 'dirt', g: 'gravel', p: 'pavers' };

/** `d`, `g` and `p` are tiles, `#` a wall, `*` a point, and the first `@` the entrance. */
export function drawn(...rows) {
  const layout = { width: rows[0].length, height: rows.length, blocked: [], points: [], paths: [] };
  rows.forEach((row, y) => {
    [...row].forEach((sign, x) => {
      if (sign === '@') layout.entrance ??= { x, y };
      else if (sign === '#') layout.blocked.push({ x, y });
      else if (sign === '*') layout.points.push({ name: `P${x}${y}`, x, y });
      else if (sign !== '.') layout.paths.push({ type: 'path', material: MATERIALS[sign], x, y });
    });
  });
  return layout;
}

export const anyRows = fc
  .tuple(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 9 }))
  .chain(([width, height]) => {
    const row = fc.array(fc.constantFrom(...'ddddgggppp..#*@'), { minLength: width, maxLength: width });
    return fc.array(
      row.map((signs) => signs.join('')),
      { minLength: height, maxLength: height },
    );
  });

import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';

const ROOT = 'src-shared';

/** From the bottom up. A folder may import those of the rows before its own, and none of its row or of a later one. */
const LAYERS = [
  ['messages'],
  ['change'],
  ['project'],
  ['data'],
  ['story', 'tables', 'images', 'comments', 'godot'],
  ['checks', 'paths'],
  ['script'],
  ['play', 'narrative', 'strings', 'adopting', 'dialogue-manager'],
  ['prover', 'audio'],
  ['voice', 'levels'],
  ['problems'],
];

const folderOf = (path: string): string => relative(ROOT, path).split(sep)[0] ?? '';
const layerOf = (folder: string): number => LAYERS.findIndex((row) => row.includes(folder));

function faultsOf(path: string): string[] {
  const own = folderOf(path);
  if (layerOf(own) < 0) return [`${path}: give ${own}/ a place in scripts/check-layers.ts.`];
  return [...readFileSync(path, 'utf8').matchAll(/(?:from |import\()'(\.[^']*)'/g)].flatMap(([, target = '']) => {
    const other = folderOf(join(dirname(path), target));
    // A failure's details are JSON, and reading JSON may fail.
    const isFoundation = own === 'messages' && target === '../change/json';
    return isFoundation || other === own || layerOf(other) < layerOf(own)
      ? []
      : `${path}: ${own}/ may not import ${other}/.`;
  });
}

const faults = readdirSync(ROOT, { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.ts'))
  .flatMap((name) => faultsOf(join(ROOT, name)));
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;

import type { Dialect } from './names';
import { allNodes, fieldsOf, type ParsedScript } from './parse';
import type { YarnFile } from './yarn-nodes';

function hasLabelPair({ nodes }: ParsedScript): boolean {
  const steps = allNodes(nodes).map(fieldsOf);
  const labels = new Set(steps.flatMap(({ type, name }) => (type === 'label' ? [name] : [])));
  return steps.some(
    ({ type, label, scene }) => type === 'goto' && label !== undefined && (scene !== undefined || labels.has(label)),
  );
}

/**
 * A file's `<<give>>` or `has()` is its game's own, unless the file shows that it was written for Hatchery. `readAsOurs`
 * gives each of its nodes read that way, with the scene that the node replaces.
 */
export function dialectOf(
  { hasOwnTag, isConverted, language, copies }: YarnFile,
  readAsOurs: () => readonly { readonly script: ParsedScript; readonly replaced: ParsedScript }[],
): Dialect {
  if (isConverted) return 'converted';
  if (hasOwnTag) return 'hatchery';
  if (language !== undefined || copies.size > 0) return 'earlier';
  const isOurs = readAsOurs().some(({ script, replaced }) => {
    const had = new Set(replaced.ownWords.map(({ word }) => word));
    return script.ownWords.some(({ word, isSure }) => isSure || had.has(word)) || hasLabelPair(script);
  });
  return isOurs ? 'hatchery' : 'foreign';
}

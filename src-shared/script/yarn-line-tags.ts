import type { Batch } from '../change/batch';
import { asObject, equal, isObject, type JsonObject, withKey } from '../change/json';
import { getAt } from '../change/path';
import { scriptNodes } from '../data/steps';
import { phrase } from '../messages/language';
import { isSpoken, tagOf } from './line-sources';
import { allNodes, fieldsOf, type ParsedScript } from './parse';
import type { LineProblem } from './problem';
import { shadowedId, shadowFault, sourceLinesOf } from './shadow-lines';

export function lineTags(script: ParsedScript): { id: string; line: number }[] {
  return allNodes(script.nodes).flatMap((node) => {
    const id = tagOf(node);
    return id === undefined ? [] : { id, line: node.line };
  });
}

/** A `#line:` tag may stand once, or as often as the scenes that the files replace already had it. */
export function repeatedIds(
  scripts: readonly ParsedScript[],
  replaced: readonly ParsedScript[],
  taken: ReadonlySet<string>,
): LineProblem[] {
  const allowed = new Map<string, number>();
  for (const { id } of replaced.flatMap(lineTags)) allowed.set(id, (allowed.get(id) ?? 0) + 1);
  return scripts.flatMap(lineTags).flatMap(({ id, line }) => {
    const left = allowed.get(id) ?? (taken.has(id) ? 0 : 1);
    allowed.set(id, left - 1);
    return left > 0
      ? []
      : { line, words: phrase(`Another line has the id ${id}.`, `Une autre réplique a l’identifiant ${id}.`) };
  });
}

const SHADOW_FAULTS = {
  missing: ['No line has the id that this one shadows.', 'Aucune réplique n’a l’identifiant que celle-ci reprend.'],
  values: [
    'A line that shows values cannot be shadowed.',
    'Une réplique qui affiche des valeurs ne peut pas être reprise.',
  ],
  different: ['A shadow says the same words as its source.', 'Une reprise dit les mêmes mots que sa source.'],
} as const;

export function wrongShadows(scripts: readonly ParsedScript[], data: JsonObject, language: string): LineProblem[] {
  const lines = scripts.flatMap(({ nodes }) => allNodes(nodes).filter(isSpoken));
  const shadows = lines.filter((node) => shadowedId(fieldsOf(node)) !== undefined);
  const sources = new Map(shadows.length > 0 ? lines.map((node) => [tagOf(node), fieldsOf(node)]) : []);
  const withValues = new Set(
    (shadows.length > 0 ? scripts : []).flatMap(({ uses }) => uses.flatMap(({ wanted, line }) => (wanted ? [] : line))),
  );
  return shadows.flatMap((node) => {
    const id = shadowedId(fieldsOf(node)) ?? '';
    const fault = withValues.has(node.line)
      ? 'values'
      : shadowFault(fieldsOf(node), sources.get(id) ?? sourceLinesOf(data).get(id), language);
    return fault ? { line: node.line, words: phrase(SHADOW_FAULTS[fault][0], SHADOW_FAULTS[fault][1]) } : [];
  });
}

/** Gives each shadow of these scenes the translations of its source that it lacks. */
export function shareTranslations(batch: Batch, data: JsonObject, scenes: Iterable<string>): void {
  for (const scene of scenes) {
    const steps = ['story_scenes', scene, 'steps'];
    for (const { value, path } of scriptNodes(getAt(data, steps), steps)) {
      const id = shadowedId(value);
      const { text } = asObject(id === undefined ? undefined : sourceLinesOf(data).get(id));
      const shared = isObject(text) && { ...text, ...asObject(value.text) };
      if (shared && !equal(shared, value.text)) batch.set(path, withKey(value, 'text', shared));
    }
  }
}

import { asObject, type Json } from '../change/json';
import { nameOf, textIn } from '../data/names';
import { conditionList } from '../data/schema/rules';
import { printConditions } from './conditions';
import type { NameBook } from './names';
import type { Outline } from './outline';
import { Unprintable } from './problem';
import type { TreeNode } from './tree';

/** A place where a scene's ways part or meet. They come in reading order. */
export interface BranchPoint {
  readonly kind: 'start' | 'choice' | 'if' | 'random' | 'label' | 'scene' | 'end';
  readonly words: string;
  readonly depth: number;
  readonly line: number;
}

export interface BranchGraph {
  readonly points: readonly BranchPoint[];
  /** From one point to another, by index. */
  readonly links: readonly (readonly [from: number, to: number])[];
}

/** A scene less its lines and effects: what is left is how it branches. */
export function branchesOf(names: NameBook, { tree, lines }: Outline): BranchGraph {
  const points: BranchPoint[] = [{ kind: 'start', words: '', depth: 0, line: 1 }];
  const [links, jumps, labels]: [[number, number][], [number, string][], Map<string, number>] = [[], [], new Map()];
  const add = (
    from: readonly number[],
    kind: BranchPoint['kind'],
    words: string,
    depth: number,
    node?: TreeNode,
  ): number => {
    const index = points.push({ kind, words, depth, line: (node && lines.get(node)) ?? Infinity }) - 1;
    for (const source of from) links.push([source, index]);
    return index;
  };
  const optionWords = ({ value, children }: TreeNode, type: string): string => {
    const { text, conditions = [], once } = asObject(value);
    if (type !== 'if') return textIn(text ?? asObject(children[0]?.value).text, names.language);
    const clauses = conditionList.safeParse(conditions).data ?? [];
    try {
      return clauses.length > 0 ? printConditions(names, clauses) : once ? 'once' : 'else';
    } catch (error) {
      if (error instanceof Unprintable) return '…';
      throw error;
    }
  };

  const sceneWords = (scene: Json | undefined): string =>
    typeof scene === 'string' ? nameOf(names.data, 'story_scenes', scene, names.language) : '{…}';

  /** Gives the points from which play goes on after these nodes. */
  const visit = (nodes: readonly TreeNode[], entries: readonly number[], depth: number): readonly number[] => {
    let open = entries;
    for (const node of nodes) {
      const { type, name, label, scene } = asObject(node.value);
      if (type === 'label') {
        open = [add(open, 'label', String(name), depth, node)];
        if (!labels.has(String(name))) labels.set(String(name), points.length - 1);
      } else if (type === 'choice' || type === 'if' || type === 'random' || type === 'group') {
        const from = open;
        // The branches of a point are drawn in the column to its right.
        const inner =
          1 + Math.max(depth, from.length === 1 ? Math.min(points[from[0] ?? 0]?.depth ?? 0, depth + 2) : 0);
        const maySkip = node.children.every(
          ({ value }) => asObject(value).conditions !== undefined || asObject(value).once,
        );
        const ends = node.children.flatMap((option) =>
          visit(
            option.children,
            [add(from, type === 'group' ? 'random' : type, optionWords(option, type), inner, option)],
            inner,
          ),
        );
        open = maySkip ? [...ends, ...from] : ends;
      } else if (type === 'detour') open = [add(open, 'scene', `↩ ${sceneWords(scene)}`, depth, node)];
      else if (type === 'goto' || type === 'end' || type === 'return') {
        if (type !== 'goto') add(open, 'end', '', depth + 1, node);
        else if (scene !== undefined || label === undefined) add(open, 'scene', sceneWords(scene), depth + 1, node);
        else for (const source of open) jumps.push([source, String(label)]);
        open = [];
      }
    }
    return open;
  };

  const last = visit(tree, [0], 0);
  if (last.length > 0) add(last, 'end', '', 0);
  return {
    points,
    links: [
      ...links,
      ...jumps.flatMap(([from, label]) => (labels.has(label) ? [[from, labels.get(label) ?? 0] as const] : [])),
    ],
  };
}

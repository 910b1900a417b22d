import { asObject, type Json } from '../change/json';
import { dotted, type Path } from '../change/path';
import type { Game } from '../data/game';
import { compile } from '../story/compile';
import { liveNodes } from '../story/flow';
import type { NameBook } from './names';
import { printTree } from './print';
import { type TreeNode, treeOf } from './tree';

/** Ties the steps of a scene to the lines of a script that reads as them. */
export class Outline {
  readonly tree: readonly TreeNode[];
  /** The scene as it prints, which may be spaced otherwise than the script. */
  readonly printed: string;
  readonly lines = new Map<TreeNode, number>();
  private readonly byPath = new Map<string, number>();

  /** `lines` are those of the script's reading. */
  constructor(names: NameBook, steps: Json | undefined, lines: readonly number[]) {
    this.tree = treeOf(steps, names.format);
    const printed = printTree(names, this.tree);
    this.printed = printed.lines.join('\n');
    for (const [rank, node] of printed.nodes.length === lines.length ? printed.nodes.entries() : []) {
      const line = lines[rank] ?? 1;
      this.lines.set(node, line);
      if (node.path) this.byPath.set(dotted(node.path), line);
    }
  }

  /** The line of the nearest step or option that holds a path, given from the scene's `steps`. */
  lineAt(path: Path): number | undefined {
    for (let length = path.length; length > 0; length--) {
      const line = this.byPath.get(dotted(path.slice(0, length)));
      if (line !== undefined) return line;
    }
    return undefined;
  }

  /** The lines of dialogue that no way through any scene leads to. */
  neverSaid(game: Game, scene: string): number[] {
    const reached = new Set(
      liveNodes(compile(game)).flatMap((node) =>
        node.scene.id === scene && node.step ? dotted(node.step.at.slice(3)) : [],
      ),
    );
    return [...this.lines].flatMap(([{ value, path = [] }, line]) =>
      asObject(value).type === 'line' && !reached.has(dotted(path)) ? line : [],
    );
  }
}

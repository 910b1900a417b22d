import { canonical, withKey } from '../change/json';
import { memoize } from '../change/memo';
import { fieldsOf, type ParsedNode } from './parse';

const GROUPS = ['choice', 'random', 'if'];
/** Past this many pairs, edited lines are told apart by their place alone. */
const MOST_PAIRS = 40_000;

/** All that a node's line says, but its id. */
export const signatureOf: (node: ParsedNode) => string = memoize(
  (node: ParsedNode) =>
    `${node.kind} ${canonical(node.kind === 'raw' ? node.fields : withKey(fieldsOf(node), 'id', undefined))}`,
);

const wordsOf = memoize(
  (node: ParsedNode) =>
    new Set(
      String(fieldsOf(node).text ?? '')
        .toLowerCase()
        .match(/[\p{L}\d]+/gu),
    ),
);

/** The share of words that two texts have in common, from 0 to 1. */
function likeness(a: ParsedNode, b: ParsedNode): number {
  const [left, right] = [wordsOf(a), wordsOf(b)];
  return (2 * [...left].filter((word) => right.has(word)).length) / (left.size + right.size || 1);
}

class NodeMatcher {
  readonly pairs = new Map<ParsedNode, ParsedNode>();
  private readonly used = new Set<ParsedNode>();

  constructor(
    private readonly before: readonly ParsedNode[],
    private readonly after: readonly ParsedNode[],
  ) {}

  pair(node: ParsedNode, old: ParsedNode | undefined): void {
    if (!old || this.used.has(old) || this.pairs.has(node) || old.kind !== node.kind) return;
    this.pairs.set(node, old);
    this.used.add(old);
  }

  /** The nodes still free on each side. A line that names another id is another line. */
  private free(): [ParsedNode[], ParsedNode[]] {
    return [
      this.before.filter((old) => !this.used.has(old)),
      this.after.filter((node) => !this.pairs.has(node) && fieldsOf(node).id === undefined),
    ];
  }

  byId(): void {
    const ids = new Map(this.before.map((old) => [fieldsOf(old).id, old]));
    // A line that stands where it stood comes first, since invalid data may use an id twice.
    for (const [index, node] of this.after.entries()) {
      const [{ id }, there] = [fieldsOf(node), this.before[index]];
      if (id !== undefined) this.pair(node, there && fieldsOf(there).id === id ? there : ids.get(id));
    }
  }

  equalEnds(): void {
    const [before, after] = this.free();
    for (const end of [(index: number) => index, (index: number) => -1 - index]) {
      for (let index = 0; ; index++) {
        const [old, node] = [before.at(end(index)), after.at(end(index))];
        if (!old || !node || signatureOf(old) !== signatureOf(node)) break;
        this.pair(node, old);
      }
    }
  }

  /** Pairs in order the free nodes that have the same key. */
  byKey(keyOf: (node: ParsedNode) => unknown): void {
    const [before, after] = this.free();
    const queues = new Map<unknown, ParsedNode[]>();
    for (const old of before.toReversed()) {
      const key = keyOf(old);
      if (!queues.get(key)?.push(old)) queues.set(key, [old]);
    }
    for (const node of after) this.pair(node, queues.get(keyOf(node))?.pop());
  }

  byLikeness(): void {
    const [before, after] = this.free();
    if (before.length * after.length > MOST_PAIRS) return;
    const scored = after.flatMap((node) => before.map((old) => ({ node, old, score: likeness(node, old) })));
    for (const { node, old } of scored.filter(({ score }) => score >= 0.5).sort((a, b) => b.score - a.score))
      this.pair(node, old);
  }

  /** Lines that were written over: those that follow the same unchanged line on both sides. */
  byPlace(): void {
    const keys = new Map<ParsedNode, string>();
    const ranks = new Map(this.before.map((old, rank) => [old, rank]));
    for (const side of [this.before, this.after]) {
      let anchor = -1;
      for (const node of side) {
        const old = this.used.has(node) ? node : this.pairs.get(node);
        if (old) anchor = ranks.get(old) ?? anchor;
        else keys.set(node, `${anchor} ${node.kind}`);
      }
    }
    this.byKey((node) => keys.get(node));
  }
}

/**
 * Which node of the earlier script each node of the later one is, though lines were edited or moved.
 * `isKnown` names the new lines that are accounted for elsewhere, and so are no edit of an old one.
 */
export function matchNodes(
  before: readonly ParsedNode[],
  after: readonly ParsedNode[],
  isKnown: (node: ParsedNode) => boolean,
): ReadonlyMap<ParsedNode, ParsedNode> {
  const hasLine = ({ kind }: ParsedNode): boolean => !GROUPS.includes(kind);
  const exact = new NodeMatcher(before.filter(hasLine), after.filter(hasLine));
  exact.byId();
  exact.equalEnds();
  exact.byKey(signatureOf);
  const matcher = new NodeMatcher(
    before.filter(hasLine),
    after.filter((node) => hasLine(node) && (exact.pairs.has(node) || !isKnown(node))),
  );
  for (const [node, old] of exact.pairs) matcher.pair(node, old);
  matcher.byLikeness();
  matcher.byPlace();
  // A group has no line of its own, and follows its options.
  const parents = new Map(before.flatMap((old) => old.children.map((child) => [child, old] as const)));
  for (const group of after.filter((node) => !hasLine(node))) {
    for (const option of group.children) {
      const old = matcher.pairs.get(option);
      matcher.pair(group, old && parents.get(old));
    }
  }
  return matcher.pairs;
}

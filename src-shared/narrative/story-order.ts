import { MultiMap } from '../change/multimap';

/** Orders cards so that each comes after those that lead to it, one branch after the other. A cycle is cut at its first card. */
export function inStoryOrder(
  ids: readonly string[],
  links: readonly { readonly from: string; readonly to: string }[],
): string[] {
  const rank = new Map(ids.map((id, i) => [id, i]));
  const [parents, children] = [new MultiMap<string>(), new MultiMap<string>()];
  for (const { from, to } of links.filter((link) => rank.has(link.from) && rank.has(link.to))) {
    parents.add(to, from);
    children.add(from, to);
  }
  const done = new Set<string>();
  const isReady = (id: string): boolean => parents.get(id).every((parent) => done.has(parent));
  for (const first of [...ids.filter(isReady), ...ids]) {
    for (let stack = [first], id = stack.pop(); id !== undefined; id = stack.pop()) {
      if (done.has(id)) continue;
      done.add(id);
      stack.push(
        ...children
          .get(id)
          .filter(isReady)
          .sort((a, b) => (rank.get(b) ?? 0) - (rank.get(a) ?? 0)),
      );
    }
  }
  return [...done];
}

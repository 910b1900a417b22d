import { byName } from '../../src-shared/change/memo';
import { resolvePath } from '../../src-shared/godot/paths';
import type { Link } from '../../src-shared/godot/resources/file';

/** The scenes and resources that Godot loads with the one at this path. */
export function dependenciesIn(text: string, path: string, locate: (link: Link) => string): string[] {
  return [...text.matchAll(/^\[ext_resource .*/gm)]
    .map(([line]) => ({ path: /\bpath="([^"]*)"/.exec(line)?.[1] ?? '', uid: /\buid="([^"]*)"/.exec(line)?.[1] }))
    .map((link) => locate({ ...link, path: resolvePath(path, link.path) }))
    .filter((target) => /^res:\/\/.*\.(tres|tscn)$/.test(target));
}

/** The first of these links that leads back to its own file, as the paths on the way. Godot loads none of them. */
export function firstCircle(
  links: readonly (readonly [from: string, to: string])[],
  dependenciesOf: (path: string) => readonly string[],
): string[] | undefined {
  const next = byName(dependenciesOf);
  for (const [from, to] of links) {
    const ways = new Map([[to, [from, to]]]);
    for (const [path, way] of ways) {
      if (path === from) return way;
      for (const target of next(path)) if (!ways.has(target)) ways.set(target, [...way, target]);
    }
  }
  return undefined;
}

import { memoize } from '../../change/memo';
import { append } from '../../change/multimap';
import type { Rules } from '../../story/rules';
import { walkingGroups } from '../walking';

/** The plain rooms of a slice: no condition names them, and their waves make no difference. */
export interface Country {
  readonly plain: readonly number[];
  /** On a map, each of these is one place. */
  readonly groups: readonly (readonly number[])[];
  /** The largest group. */
  readonly hub: ReadonlySet<number>;
}

const KEPT_COUNTRIES = 64;
const knownOf = memoize((_: Rules) => new Map<string, Country>());

/** The rooms whose waves have conditions, and for each slot those whose enemies write it. */
const fightsOf = memoize(({ rooms }: Rules) => {
  const [conditional, writing]: [number[], Map<number, number[]>] = [[], new Map()];
  for (const [room, { waves }] of rooms.entries()) {
    const enemies = waves.flatMap((wave) => wave.enemies);
    if ([...waves, ...enemies].some(({ tests }) => tests.length > 0)) conditional.push(room);
    for (const { slot } of enemies.flatMap(({ writes }) => writes)) append(writing, slot, room);
  }
  return { conditional, writing };
});

/** The rooms whose enemies write one of some slots. A room may come up twice. */
export function roomsWriting(rules: Rules, slots: Iterable<number>): number[] {
  const { writing } = fightsOf(rules);
  return [...slots].flatMap((slot) => writing.get(slot) ?? []);
}

export function countryOf(rules: Rules, named: ReadonlySet<number>, followed: ReadonlySet<number>): Country {
  const apart = new Set([...named, ...fightsOf(rules).conditional, ...roomsWriting(rules, followed)]);
  const key = [...apart].sort((a, b) => a - b).join();
  const known = knownOf(rules);
  const found = known.get(key);
  if (found) return found;
  const plain = [...rules.rooms.keys()].filter((room) => !apart.has(room));
  const groups = walkingGroups(
    rules,
    plain.filter((room) => !rules.world.placements[room]),
  );
  const hub = new Set(groups.reduce((largest, group) => (group.length > largest.length ? group : largest), []));
  if (known.size >= KEPT_COUNTRIES) known.clear();
  known.set(key, { plain, groups, hub });
  return { plain, groups, hub };
}

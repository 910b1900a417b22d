import { memoize } from '../../change/memo';
import { at, type Rules } from '../../story/rules';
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

export function countryOf(rules: Rules, named: ReadonlySet<number>, followed: ReadonlySet<number>): Country {
  const isPlain = (room: number): boolean =>
    !named.has(room) &&
    at(rules.rooms, room).waves.every(
      ({ tests, enemies }) =>
        tests.length === 0 &&
        enemies.every((enemy) => enemy.tests.length === 0 && !enemy.writes.some(({ slot }) => followed.has(slot))),
    );
  const rooms = [...rules.rooms.keys()];
  const key = rooms.filter((room) => !isPlain(room)).join();
  const known = knownOf(rules);
  const found = known.get(key);
  if (found) return found;
  const plain = rooms.filter(isPlain);
  const groups = walkingGroups(
    rules,
    plain.filter((room) => !rules.world.placements[room]),
  );
  const hub = new Set(groups.reduce((largest, group) => (group.length > largest.length ? group : largest), []));
  if (known.size >= KEPT_COUNTRIES) known.clear();
  known.set(key, { plain, groups, hub });
  return { plain, groups, hub };
}

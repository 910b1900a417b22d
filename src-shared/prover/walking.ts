import { reach } from '../change/multimap';
import { entrancesOf, exitsOf } from '../story/parts';
import { at, type Rules } from '../story/rules';

/** Groups of rooms within which the player can walk from each to every other, through doors with no conditions. */
export function walkingGroups(rules: Rules, rooms: Iterable<number>): number[][] {
  const left = new Set(rooms);
  const groups: number[][] = [];
  const isOpen = (room: number): boolean => at(rules.rooms, room).tests.length === 0;
  for (const room of left) {
    const ahead = reach([room], (from) =>
      exitsOf(rules, from)
        .filter((exit) => left.has(exit.room) && exit.tests.length === 0 && isOpen(exit.room))
        .map((exit) => exit.room),
    );
    const group = reach([room], (to) =>
      (isOpen(to) ? (entrancesOf(rules).get(to) ?? []) : [])
        .filter(({ from, exit }) => ahead.has(from) && exit.tests.length === 0)
        .map(({ from }) => from),
    );
    for (const member of group) left.delete(member);
    groups.push([...group]);
  }
  return groups;
}

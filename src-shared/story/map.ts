import type { Binder } from './binder';
import { BARE_WORLD, type LoweredWorld } from './lowered-world';
import type { ExitRule } from './rules';

/** A world of rooms joined by exits. The player is always in a room. */
export function lowerMap(bind: Binder): LoweredWorld {
  const { rooms, start } = bind.game;
  const exits = [...rooms].map(([id, room]) =>
    (room.exits ?? []).flatMap((exit, index): ExitRule[] => {
      const [to, at] = [bind.rooms.get(exit.room), ['rooms', id, 'exits', index]];
      return to === undefined ? [] : [{ at, room: to, tests: bind.guard(exit.conditions, at) }];
    }),
  );
  const ids = [...rooms.keys()];
  return {
    world: { ...BARE_WORLD, start: start === undefined ? undefined : bind.rooms.get(start), exits },
    gates: exits
      .flat()
      .map(({ room, tests }) => ({ collection: 'rooms', id: ids[room] ?? '', tests, inverted: false })),
    seatsOf: () => [],
    placeOf: () => 'anywhere',
  };
}

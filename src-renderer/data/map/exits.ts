import { asList, asObject, type JsonObject } from '../../../src-shared/change/json';
import { getAt, type Path } from '../../../src-shared/change/path';
import type { Game } from '../../../src-shared/data/game';
import { withList } from '../edit';

/** `open` where some exit has no condition, `guarded` where all have one. */
export type Way = 'open' | 'guarded' | undefined;

/** All the exits between two rooms, drawn as one line. */
export interface Passage {
  readonly id: string;
  readonly from: string;
  readonly to: string;
  readonly forth: Way;
  readonly back: Way;
}

export const passageId = (a: string, b: string): string => JSON.stringify([a, b].sort());

/** An exit to the same room, or to none that exists, is left to the form. */
export function passagesOf(rooms: Game['rooms']): Passage[] {
  const passages = new Map<string, Passage>();
  for (const [from, { exits = [] }] of rooms) {
    for (const { room: to, conditions = [] } of exits) {
      if (to === from || !rooms.has(to)) continue;
      const id = passageId(from, to);
      const known = passages.get(id) ?? { id, from, to, forth: undefined, back: undefined };
      const side = known.from === from ? 'forth' : 'back';
      passages.set(id, { ...known, [side]: known[side] === 'open' || conditions.length === 0 ? 'open' : 'guarded' });
    }
  }
  return [...passages.values()];
}

const exitsPath = (room: string): Path => ['rooms', room, 'exits'];

/** Where the exits from one room to another stand in the data. */
export function exitPaths(data: JsonObject, from: string, to: string): Path[] {
  return asList(getAt(data, exitsPath(from))).flatMap((exit, index) =>
    asObject(exit).room === to ? [[...exitsPath(from), index]] : [],
  );
}

/** Adds an exit, unless there is one already. */
export function withExit(data: JsonObject, from: string, to: string): JsonObject {
  return exitPaths(data, from, to).length > 0
    ? data
    : withList(data, exitsPath(from), [...asList(getAt(data, exitsPath(from))), { room: to }]);
}

export function withoutExit(data: JsonObject, from: string, to: string): JsonObject {
  const exits = asList(getAt(data, exitsPath(from)));
  const kept = exits.filter((exit) => asObject(exit).room !== to);
  return kept.length === exits.length ? data : withList(data, exitsPath(from), kept);
}

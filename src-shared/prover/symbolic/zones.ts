import { append } from '../../change/multimap';
import { roomIndexOf } from '../../play/state';
import { at, DIMENSION, type Rules, type State } from '../../story/rules';
import type { Projection } from './projection';

/** Where the player stands, as far as a question can tell: outside, in one room, or in any of several that are alike. */
export interface Zone {
  readonly dimension: number;
  /** Empty outside. */
  readonly rooms: readonly number[];
  /** The room, unless it is plain: then its waves make no difference, and no condition names it. */
  readonly room: number | undefined;
  /** How many of its waves that have no conditions are beaten. They fall in order. */
  readonly beaten: number;
}

export class Zones {
  /** For each plain room, those that it is one place with. */
  private readonly groups = new Map<number, readonly number[]>();
  private readonly known = new Map<number, Zone[]>();

  constructor(
    private readonly rules: Rules,
    projection: Projection,
  ) {
    const { world } = rules;
    const { plain, groups } = projection.country;
    for (const group of groups) for (const room of group) this.groups.set(room, group);
    const levels = new Map<number | undefined, number[]>();
    for (const room of plain) {
      const placement = world.placements[room];
      if (placement && projection.elementsIn(room).length === 0) append(levels, placement.level, room);
    }
    for (const group of levels.values()) for (const room of group) this.groups.set(room, group);
  }

  /** A room of -1 stands for outside. */
  zone(dimension: number, room: number, beaten = 0): Zone {
    const group = room < 0 ? [] : this.groups.get(room);
    const key = dimension * (this.rules.rooms.length + 1) + (group ? (group[0] ?? -1) : room) + 1;
    const known = this.known.get(key) ?? [];
    const zone =
      known[group ? 0 : beaten] ??
      (group ? { dimension, rooms: group, room: undefined, beaten: 0 } : { dimension, rooms: [room], room, beaten });
    known[zone.beaten] = zone;
    this.known.set(key, known);
    return zone;
  }

  zoneOf(state: State): Zone {
    const room = roomIndexOf(state);
    const waves = this.rules.rooms[room]?.waves ?? [];
    const beaten = waves.filter((wave) => wave.tests.length === 0 && state[wave.beaten] === 1);
    return this.zone(at(state, DIMENSION), room, beaten.length);
  }
}

import { memoize } from '../../change/memo';
import { append } from '../../change/multimap';
import { readingsOf } from '../../story/guards';
import { exitsOf } from '../../story/parts';
import { at, type EventRule, type Rules, type World } from '../../story/rules';
import { type Control, type Edge, FAILED, type PartialEdge, type Point } from './control';
import { EMPTY } from './diagrams';
import { settingsOf } from './settings';
import { TRUE, type Truth } from './values';
import type { Zone } from './zones';

/** Where an action that is not possible leads. */
const NOWHERE: Point = { kind: 'branch', rank: 0, edges: () => [] };

function eventEdge(control: Control, zone: Zone, guard: Truth, rules: readonly EventRule[]): Edge {
  return control.edge(zone, guard, (partial) => {
    for (const { event, writes } of rules) {
      partial.events.push(event.id);
      partial.writes.push(...writes);
    }
    return control.settle(partial);
  });
}

function entering(control: Control, room: number): (partial: PartialEdge) => Point {
  return (partial) => {
    control.enter(partial, room);
    return control.settle(partial);
  };
}

function fights(control: Control, zone: Zone, pending: readonly Truth[]): Edge[] {
  const { rules, values, zones } = control;
  const { room } = zone;
  if (room === undefined) return [];
  return at(rules.rooms, room).waves.map(({ tests, beaten, enemies }, index) => {
    const guard = values.all([at(pending, index), ...enemies.map((enemy) => values.holds(enemy.tests, zone))]);
    return control.edge(zone, guard, (partial) => {
      if (tests.length > 0) partial.writes.push({ slot: beaten, op: 'set', value: 1 });
      partial.writes.push(...enemies.flatMap(({ writes }) => writes));
      control.moveTo(partial, tests.length > 0 ? zone : zones.zone(zone.dimension, room, zone.beaten + 1), []);
      return control.settle(partial);
    });
  });
}

function encounters(control: Control, zone: Zone, isClear: Truth): Edge[] {
  const { values, projection } = control;
  const [edges, speakers]: [Edge[], Map<number, Truth[]>] = [[], new Map()];
  for (const element of new Set(zone.rooms.flatMap(projection.elementsIn))) {
    const { tests, vanish, character, scene, enemy } = element;
    const stays = vanish.length > 0 ? values.not(values.holds(vanish, zone)) : TRUE;
    const present = values.all([isClear, values.holds(tests, zone), stays]);
    if (character !== undefined && projection.keepsSpeaker(character)) append(speakers, character, present);
    if (scene !== undefined) edges.push(control.edge(zone, present, (partial) => control.happen(partial, element)));
    if (enemy)
      edges.push(eventEdge(control, zone, values.all([present, values.holds(enemy.tests, zone)]), [element, enemy]));
  }
  for (const [character, ways] of speakers)
    edges.push(control.edge(zone, values.any(ways), () => control.speaking(zone, character)));
  return edges;
}

/** A zone of several rooms keeps its list from one model to the next. */
const exitsLeaving = memoize((rules: Rules) =>
  memoize((rooms: readonly number[]) => {
    const inside = new Set(rooms);
    return rooms.flatMap((from) => exitsOf(rules, from)).filter(({ room }) => !inside.has(room));
  }),
);

function exits(control: Control, zone: Zone, isClear: Truth): Edge[] {
  const { rules, values, zones } = control;
  const ways = new Map<Zone, Truth[]>();
  for (const { room, tests } of zone.room === undefined ? exitsLeaving(rules)(zone.rooms) : exitsOf(rules, zone.room))
    append(ways, zones.zone(0, room), values.holds([...tests, ...at(rules.rooms, room).tests], zone));
  return [...ways].map(([to, guards]) =>
    control.edge(zone, values.all([isClear, values.any(guards)]), entering(control, at(to.rooms, 0))),
  );
}

function anyOpen({ rules, values }: Control, zone: Zone, rooms: readonly number[]): Truth {
  return rooms.some((room) => at(rules.rooms, room).tests.length === 0)
    ? TRUE
    : values.any(rooms.map((room) => values.holds(at(rules.rooms, room).tests, zone)));
}

const readsPlace = memoize((rules: Rules) =>
  memoize((rooms: readonly number[]) =>
    readingsOf(rooms.flatMap((room) => at(rules.rooms, room).tests)).some(
      ({ reads }) => reads === 'current' || reads === 'cleared',
    ),
  ),
);

/** The candidates of one level. Of rooms that are one zone, it is enough that one is offered. */
function offer(control: Control, { placements }: World, from: Zone, level: number, rooms: readonly number[]): Point {
  const { rules, values, zones } = control;
  const zone = readsPlace(rules)(rooms) ? from : zones.zone(from.dimension, -1);
  return control.point(zone, `offer ${level}`, 'offer', 0, () => {
    const groups = new Map<Zone, number[]>();
    for (const room of rooms) append(groups, zones.zone(zone.dimension, room), room);
    const kindOf = (room: number): string => at(placements, room).kind;
    const sure = rooms.filter((room) => kindOf(room) === 'sure');
    return [...groups.values()].map((group) => {
      const ordinary = group.filter((room) => kindOf(room) === 'ordinary');
      const hiding = ordinary.length > 0 ? sure.filter((room) => !group.includes(room)) : [];
      const isOpen = (list: readonly number[]): Truth => anyOpen(control, zone, list);
      const isOffered =
        hiding.length === 0
          ? isOpen(group)
          : values.any([
              isOpen(group.filter((room) => kindOf(room) !== 'ordinary')),
              values.all([isOpen(ordinary), values.not(isOpen(hiding))]),
            ]);
      return control.edge(zone, groups.size === 1 ? TRUE : isOffered, entering(control, at(group, 0)));
    });
  });
}

function nextLevelOffer(control: Control, world: World, zone: Zone): Point {
  const { values } = control;
  const current = world.placements[zone.rooms[0] ?? -1]?.level ?? 0;
  const levels = at(world.dimensions, zone.dimension).levels.filter(({ level }) => level > current);
  return control.point(zone, 'descent', 'branch', 0, () =>
    values.firstOf(levels.map(({ rooms }) => anyOpen(control, zone, rooms))).map((guard, index) => {
      const next = levels[index];
      return control.edge(zone, guard, () => (next ? offer(control, world, zone, next.level, next.rooms) : NOWHERE));
    }),
  );
}

function leavingEdge(control: Control, zone: Zone, guard: Truth, dimension: number, ending: readonly string[]): Edge {
  return control.edge(zone, guard, (partial) => {
    control.moveTo(partial, control.zones.zone(dimension, -1), ending);
    return control.settle(partial);
  });
}

function outside(control: Control, { chores, dimensions, speakers }: World, zone: Zone): Edge[] {
  const { values, projection } = control;
  const next = dimensions[zone.dimension + 1];
  return [
    ...chores
      .filter((chore) => projection.mattering.has(chore))
      .map((chore) => control.edge(zone, values.holds(chore.tests, zone), (partial) => control.happen(partial, chore))),
    ...speakers
      .filter(({ character }) => projection.keepsSpeaker(character))
      .map(({ character, tests }) =>
        control.edge(zone, values.holds(tests, zone), () => control.speaking(zone, character)),
      ),
    ...(next
      ? [leavingEdge(control, zone, values.holds(next.tests, zone), zone.dimension + 1, ['visit', 'run', 'dimension'])]
      : []),
  ];
}

function settings(control: Control, zone: Zone): Edge[] {
  const { values, projection, affectedTriggers } = control;
  return settingsOf(values, projection, projection.isFree).map(({ slots, guard, change, writes }) => {
    const lead = (partial: PartialEdge): Point => {
      partial.writes.push(...writes);
      return slots.every(projection.isFree)
        ? control.rest(zone)
        : control.settle({ ...partial, affected: affectedTriggers.bySlots(slots) });
    };
    return { ...control.edge(zone, guard, lead, change), reliesOn: control.keysOf(slots) };
  });
}

/** Makes an action that begins with a branch on followed values one action for each side, which keeps diagrams smaller. */
function split(control: Control, edge: Edge, depth: number): Edge[] {
  const { guard, change, to } = edge;
  const sides =
    depth > 0 && to.kind === 'branch' && to !== FAILED && !change.after && guard.may !== EMPTY ? to.edges() : undefined;
  if (!sides || sides.some((side) => side.guard.may !== side.guard.must)) return [edge];
  return sides.flatMap((side) => {
    const both = control.values.all([guard, side.guard]);
    control.guards.push(both.may, both.must);
    const events = [...edge.events, ...side.events];
    return split(
      control,
      { ...side, reliesOn: edge.reliesOn, guard: both, events, steps: edge.steps + side.steps },
      depth - 1,
    );
  });
}

/** What the player and the game can do at rest. It follows `possibleActions`. */
export function actionsAt(control: Control, zone: Zone): Edge[] {
  const { world } = control.rules;
  const pending = control.values.pending(zone);
  const isClear = pending.at(-1) ?? TRUE;
  const edges = [...settings(control, zone), ...fights(control, zone, pending), ...encounters(control, zone, isClear)];
  const isOutside = zone.rooms.length === 0;
  edges.push(...(isOutside ? outside(control, world, zone) : exits(control, zone, isClear)));
  if (at(world.dimensions, zone.dimension).levels.length > 0)
    edges.push(control.edge(zone, isClear, () => nextLevelOffer(control, world, zone)));
  if (!isOutside && world.canLeave) edges.push(leavingEdge(control, zone, TRUE, zone.dimension, ['visit', 'run']));
  return edges.flatMap((edge) => split(control, edge, 2));
}

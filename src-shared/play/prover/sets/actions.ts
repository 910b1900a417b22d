import { comparisonsOf } from '../../../story/guards';
import { append, exitsOf } from '../../../story/parts';
import { at, type Dungeon, type EventRule } from '../../../story/rules';
import type { Control, Draft, Edge, Point } from './control';
import { EMPTY } from './diagrams';
import type { Site } from './sites';
import { TRUE, type Truth } from './values';

/** Where an action that is not possible leads. */
const NOWHERE: Point = { kind: 'branch', rank: 0, edges: () => [] };

function happening(control: Control, site: Site, guard: Truth, rules: readonly EventRule[]): Edge {
  return control.edge(site, guard, (draft) => {
    for (const { event, writes } of rules) {
      draft.events.push(event.id);
      draft.writes.push(...writes);
    }
    return control.settle(draft);
  });
}

function entering(control: Control, room: number): (draft: Draft) => Point {
  return (draft) => {
    control.enter(draft, room);
    return control.settle(draft);
  };
}

function fights(control: Control, site: Site, pending: readonly Truth[]): Edge[] {
  const { rules, values, sites } = control;
  const { room } = site;
  if (room === undefined) return [];
  return at(rules.rooms, room).waves.map(({ tests, beaten, enemies }, index) => {
    const guard = values.all([at(pending, index), ...enemies.map((enemy) => values.holds(enemy.tests, site))]);
    return control.edge(site, guard, (draft) => {
      if (tests.length > 0) draft.writes.push({ slot: beaten, op: 'set', value: 1 });
      draft.writes.push(...enemies.flatMap(({ writes }) => writes));
      control.moveTo(draft, tests.length > 0 ? site : sites.site(site.dimension, room, site.beaten + 1), []);
      return control.settle(draft);
    });
  });
}

function encounters(control: Control, site: Site, isClear: Truth): Edge[] {
  const { rules, values, sites } = control;
  const [edges, speakers]: [Edge[], Map<number, Truth[]>] = [[], new Map()];
  for (const element of new Set(site.rooms.flatMap((room) => at(rules.rooms, room).elements))) {
    if (!sites.isKept(element)) continue;
    const { tests, vanish, character, scene, enemy } = element;
    const stays = vanish.length > 0 ? values.not(values.holds(vanish, site)) : TRUE;
    const present = values.all([isClear, values.holds(tests, site), stays]);
    if (character !== undefined && sites.speaksUsefully(character)) append(speakers, character, present);
    if (scene !== undefined) edges.push(control.edge(site, present, (draft) => control.happen(draft, element)));
    if (enemy)
      edges.push(happening(control, site, values.all([present, values.holds(enemy.tests, site)]), [element, enemy]));
  }
  for (const [character, ways] of speakers)
    edges.push(control.edge(site, values.any(ways), () => control.speaking(site, character)));
  return edges;
}

function exits(control: Control, site: Site, isClear: Truth): Edge[] {
  const { rules, values, sites } = control;
  const ways = new Map<Site, Truth[]>();
  for (const { room, tests } of site.rooms.flatMap((from) => exitsOf(rules, from))) {
    const to = sites.site(0, room);
    if (to !== site || site.room !== undefined)
      append(ways, to, values.holds([...tests, ...at(rules.rooms, room).tests], site));
  }
  return [...ways].map(([to, guards]) =>
    control.edge(site, values.all([isClear, values.any(guards)]), entering(control, at(to.rooms, 0))),
  );
}

/** The candidates of one level. Of rooms that are one site, it is enough that one is offered. */
function offer(control: Control, { placements }: Dungeon, from: Site, level: number, rooms: readonly number[]): Point {
  const { rules, values, sites } = control;
  const tests = comparisonsOf(rooms.flatMap((room) => at(rules.rooms, room).tests));
  const readsPlace = tests.some(({ reads }) => reads === 'current' || reads === 'cleared');
  const site = readsPlace ? from : sites.site(from.dimension, -1);
  return control.point(site, `offer ${level}`, 'offer', 0, () => {
    const groups = new Map<Site, number[]>();
    for (const room of rooms) append(groups, sites.site(site.dimension, room), room);
    const anyOpen = (list: readonly number[]): Truth =>
      values.any(list.map((room) => values.holds(at(rules.rooms, room).tests, site)));
    const kindOf = (room: number): string => at(placements, room).kind;
    return [...groups.values()].map((group) => {
      const ordinary = group.filter((room) => kindOf(room) === 'ordinary');
      const hiding =
        ordinary.length > 0 ? rooms.filter((room) => kindOf(room) === 'sure' && !group.includes(room)) : [];
      const isOffered = values.any([
        anyOpen(group.filter((room) => kindOf(room) !== 'ordinary')),
        values.all([anyOpen(ordinary), values.not(anyOpen(hiding))]),
      ]);
      return control.edge(site, groups.size === 1 ? TRUE : isOffered, entering(control, at(group, 0)));
    });
  });
}

function descent(control: Control, world: Dungeon, site: Site): Point {
  const { rules, values } = control;
  const current = world.placements[site.rooms[0] ?? -1]?.level ?? 0;
  const levels = at(world.dimensions, site.dimension).levels.filter(({ level }) => level > current);
  const isOpen = (rooms: readonly number[]): Truth =>
    rooms.some((room) => at(rules.rooms, room).tests.length === 0)
      ? TRUE
      : values.any(rooms.map((room) => values.holds(at(rules.rooms, room).tests, site)));
  return control.point(site, 'descent', 'branch', 0, () =>
    values.firstOf(levels.map(({ rooms }) => isOpen(rooms))).map((guard, index) => {
      const next = levels[index];
      return control.edge(site, guard, () => (next ? offer(control, world, site, next.level, next.rooms) : NOWHERE));
    }),
  );
}

function goingOut(control: Control, site: Site, guard: Truth, dimension: number, ending: readonly string[]): Edge {
  return control.edge(site, guard, (draft) => {
    control.moveTo(draft, control.sites.site(dimension, -1), ending);
    return control.settle(draft);
  });
}

function restaurant(control: Control, { chores, dimensions }: Dungeon, site: Site): Edge[] {
  const { rules, values, focus, sites } = control;
  const next = dimensions[site.dimension + 1];
  return [
    ...chores.filter(focus.matters).map((chore) => happening(control, site, values.holds(chore.tests, site), [chore])),
    ...rules.characters.flatMap(({ seats }, character) => {
      if (seats.length === 0 || !sites.speaksUsefully(character)) return [];
      const isSeated = values.any(seats.map((seat) => values.where(seat, (value) => value === 1)));
      return control.edge(site, isSeated, () => control.speaking(site, character));
    }),
    ...(next
      ? [goingOut(control, site, values.holds(next.tests, site), site.dimension + 1, ['visit', 'run', 'dimension'])]
      : []),
  ];
}

function settings(control: Control, site: Site): Edge[] {
  const { rules, values, focus } = control;
  const settable = [...focus.slots].filter((slot) => at(rules.slots, slot).setByGame);
  const free = settable.filter(focus.isFree);
  return [
    ...(free.length > 0 ? [control.edge(site, TRUE, () => control.rest(site), values.choice(free))] : []),
    ...settable
      .filter((slot) => !focus.isFree(slot))
      .map((slot) =>
        control.edge(
          site,
          TRUE,
          (draft) => control.settle({ ...draft, stirred: control.stirring.bySlots([slot]) }),
          values.choice([slot]),
        ),
      ),
  ];
}

/** An action that begins with a branch on known values is one action for each side. Sets then grow one story at a time. */
function split(control: Control, edge: Edge, depth: number): Edge[] {
  const { guard, change, to } = edge;
  const sides = depth > 0 && to.kind === 'branch' && !change.after && guard.may !== EMPTY ? to.edges() : undefined;
  if (!sides || sides.some((side) => side.guard.may !== side.guard.must)) return [edge];
  return sides.flatMap((side) => {
    const both = control.values.all([guard, side.guard]);
    control.guards.push(both.may, both.must);
    const events = [...edge.events, ...side.events];
    return split(control, { ...side, guard: both, events, steps: edge.steps + side.steps }, depth - 1);
  });
}

/** What the player and the game can do at rest. It follows `possibleActions`. */
export function actionsAt(control: Control, site: Site): Edge[] {
  const { world } = control.rules;
  const pending = control.values.pending(site);
  const isClear = pending.at(-1) ?? TRUE;
  const edges = [...settings(control, site), ...fights(control, site, pending), ...encounters(control, site, isClear)];
  if (world.kind === 'map') edges.push(...exits(control, site, isClear));
  else {
    if (site.rooms.length === 0) edges.push(...restaurant(control, world, site));
    edges.push(control.edge(site, isClear, () => descent(control, world, site)));
    if (site.rooms.length > 0) edges.push(goingOut(control, site, TRUE, site.dimension, ['visit', 'run']));
  }
  return edges.flatMap((edge) => split(control, edge, 2));
}

import { append } from '../../change/multimap';
import { Queue } from '../queue';

/** Taking `move` carries a set from one stop to another. */
export interface Arc<Stop, Move> {
  readonly from: Stop;
  readonly to: Stop | undefined;
  readonly move: Move;
  /** Higher for a move that only some states can take. */
  readonly cost: number;
}

/** For each stop, the last arc of a cheapest way to it. */
function waysFrom<Stop, A extends { cost: number }>(
  root: Stop,
  arcs: ReadonlyMap<Stop | undefined, readonly A[]>,
  end: (arc: A) => Stop | undefined,
  ways = new Map<Stop, A | undefined>(),
): Map<Stop, A | undefined> {
  const queue = new Queue<{ stop: Stop; arc: A | undefined; cost: number }>();
  queue.push(0, { stop: root, arc: undefined, cost: 0 });
  for (let item = queue.pop(); item; item = queue.pop()) {
    if (ways.has(item.stop)) continue;
    ways.set(item.stop, item.arc);
    for (const arc of arcs.get(item.stop) ?? []) {
      const [stop, cost] = [end(arc), item.cost + arc.cost];
      if (stop !== undefined && !ways.has(stop)) queue.push(cost, { stop, arc, cost });
    }
  }
  return ways;
}

/**
 * An order in which to take every move. It comes back from each side trip before it starts the next, so that a set
 * gains one quest's step in all its states at once, and its diagram stays small. Any order gives the same sets in the end.
 */
export function scheduleOf<Stop, Move>(hub: Stop, arcs: readonly Arc<Stop, Move>[]): Move[] {
  const leaving = new Map<Stop | undefined, Arc<Stop, Move>[]>();
  const arriving = new Map<Stop | undefined, Arc<Stop, Move>[]>();
  for (const arc of arcs) {
    append(leaving, arc.from, arc);
    append(arriving, arc.to, arc);
  }
  const homeward = waysFrom(hub, arriving, ({ from }) => from);
  const tree = new Map<Stop, Arc<Stop, Move> | undefined>();
  const schedule: Move[] = [];
  const [path, depths]: [Move[], Map<Stop | undefined, number>] = [[], new Map()];
  const goBack = (from: Stop, to: Stop): void => {
    const direct = leaving.get(from)?.filter((arc) => arc.to === to) ?? [];
    for (const { move } of direct) schedule.push(move);
    if (direct.length > 0) return;
    for (let arc = homeward.get(from); arc; arc = arc.to === undefined ? undefined : homeward.get(arc.to)) {
      schedule.push(arc.move);
      const depth = depths.get(arc.to);
      if (depth === undefined) continue;
      schedule.push(...path.slice(depth));
      return;
    }
  };
  const visit = (stop: Stop): void => {
    depths.set(stop, path.length);
    for (const arc of leaving.get(stop) ?? []) {
      if (schedule.at(-1) !== arc.move) schedule.push(arc.move);
      if (arc.to === undefined || tree.get(arc.to) !== arc) continue;
      path.push(arc.move);
      visit(arc.to);
      path.pop();
      goBack(arc.to, stop);
    }
    depths.delete(stop);
  };
  for (const root of [hub, ...leaving.keys()]) {
    if (root === undefined || tree.has(root)) continue;
    waysFrom(root, leaving, ({ to }) => to, tree);
    visit(root);
  }
  return schedule;
}

import type { Limits } from '../loops';
import type { Edge, Point } from './control';
import { type Diagrams, EMPTY, type StateSet } from './diagrams';

/** `may`: the move leads there if the unknown conditions fall right. `must`: however they fall, and with no runaway. */
export type Mode = 'may' | 'must';

export const isStop = ({ kind }: Point): boolean => kind !== 'branch' && kind !== 'settling';
const isVague = ({ guard }: Edge): boolean => guard.may !== guard.must;

/** The states at a point that lead to a goal, with the most that they run and fire on the way to the next stop. */
interface Preimage extends Limits {
  readonly set: StateSet;
}

const NO_PREIMAGE: Preimage = { set: EMPTY, steps: 0, firings: 0 };

export interface Goal {
  readonly mode: Mode;
  readonly limits: Limits;
  /** The states that are known to lead to the goal. */
  at(stop: Point): StateSet;
  /** States that count as the goal in the middle of settling, where a scene that is left out may pause. */
  readonly transient?: StateSet | undefined;
}

/** One edge out of a stop, and all that follows by itself up to the next stops. */
export class Move {
  /** The states that have taken it so far. */
  taken: StateSet = EMPTY;
  readonly ends = new Set<Point>();
  /** The edges that some state follows. */
  readonly used = new Map<Point, Set<Edge>>();
  /** The states that come to each settling, and to each branch on what is not followed. */
  readonly passing = new Map<Point, StateSet>();
  private order: Point[] | undefined;

  constructor(
    private readonly sets: Diagrams,
    readonly from: Point,
    readonly edge: Edge,
  ) {}

  get edges(): Edge[] {
    return this.taken === EMPTY ? [] : [this.edge, ...[...this.used.values()].flatMap((edges) => [...edges])];
  }

  /** The image of a set. `states` must hold all that was given before. */
  forward(states: StateSet, arrive: (stop: Point, states: StateSet) => void): void {
    const { sets } = this;
    const able = sets.and(states, this.edge.guard.may);
    if (able === this.taken) return;
    this.taken = able;
    this.passing.clear();
    const [waiting, seen] = [new Map<Point, StateSet>(), new Map<Point, StateSet>()];
    const follow = ({ to, change }: Edge, set: StateSet): void => {
      const after = sets.apply(set, change.after);
      if (!isStop(to)) waiting.set(to, sets.or(waiting.get(to) ?? EMPTY, after));
      else {
        this.ends.add(to);
        arrive(to, after);
      }
    };
    follow(this.edge, able);
    while (waiting.size > 0) {
      const point = [...waiting.keys()].reduce((first, other) => (other.rank < first.rank ? other : first));
      const set = sets.minus(waiting.get(point) ?? EMPTY, seen.get(point) ?? EMPTY);
      waiting.delete(point);
      if (set === EMPTY) continue;
      const all = sets.or(seen.get(point) ?? EMPTY, set);
      seen.set(point, all);
      const used = this.used.get(point) ?? new Set<Edge>();
      this.used.set(point, used);
      const edges = point.edges();
      const isKnown = !edges.some(isVague);
      if (point.kind === 'settling' || !isKnown) this.passing.set(point, all);
      let isUntouched = isKnown;
      for (const edge of edges) {
        const part = isUntouched && edge === edges.at(-1) ? set : sets.and(set, edge.guard.may);
        if (part === EMPTY) continue;
        isUntouched = false;
        used.add(edge);
        follow(edge, part);
        if (isKnown && part === set) break;
      }
    }
  }

  /** The preimage of a goal: the states from which the move leads there, at its start and at each point on its way. */
  backward(goal: Goal): { states: StateSet; at(point: Point): StateSet } {
    const { sets } = this;
    const { mode, limits, transient } = goal;
    const preimages = new Map<Point, Preimage>();
    const preimageAt = (point: Point): Preimage =>
      isStop(point) ? { ...NO_PREIMAGE, set: goal.at(point) } : (preimages.get(point) ?? NO_PREIMAGE);
    const through = (edges: Iterable<Edge>, isOpen: boolean): Preimage | undefined => {
      let [won, lost, steps, firings] = [EMPTY, EMPTY, 0, 0];
      for (const edge of edges) {
        const next = preimageAt(edge.to);
        const before = sets.apply(next.set, edge.change[mode]);
        won = sets.or(won, sets.and(edge.guard.may, before));
        if (isOpen) lost = sets.or(lost, sets.minus(edge.guard.may, before));
        if (before === EMPTY) continue;
        steps = Math.max(steps, next.steps + edge.steps);
        firings = Math.max(firings, next.firings + edge.firings);
      }
      const isTooLong = mode === 'must' && (steps > limits.steps || firings > limits.firings);
      return isTooLong ? undefined : { set: sets.minus(won, lost), steps, firings };
    };
    const [changedAt, lookedAt] = [new Map<Point, number>(), new Map<Point, number>()];
    for (let clock = 0, before = -1; before < clock; ) {
      before = clock;
      for (const point of this.lastFirst()) {
        const [edges, last] = [[...(this.used.get(point) ?? [])], lookedAt.get(point)];
        if (last !== undefined && edges.every(({ to }) => (changedAt.get(to) ?? 0) <= last)) continue;
        lookedAt.set(point, clock);
        const lead = through(edges, mode === 'must' && edges.some(isVague));
        if (!lead) continue;
        const set =
          point.kind === 'settling'
            ? sets.and(sets.or(lead.set, transient ?? EMPTY), this.passing.get(point) ?? EMPTY)
            : lead.set;
        if (set === preimageAt(point).set) continue;
        preimages.set(point, { ...lead, set });
        changedAt.set(point, ++clock);
      }
    }
    const won = sets.and(this.taken, through([this.edge], false)?.set ?? EMPTY);
    return { states: won, at: (point) => preimageAt(point).set };
  }

  /** Its points in postorder. It is cached, so it must not be asked for before the space is explored. */
  private lastFirst(): readonly Point[] {
    if (this.order) return this.order;
    const [order, seen]: [Point[], Set<Point>] = [[], new Set()];
    const visit = (point: Point): void => {
      if (isStop(point) || seen.has(point)) return;
      seen.add(point);
      for (const { to } of this.used.get(point) ?? []) visit(to);
      order.push(point);
    };
    visit(this.edge.to);
    this.order = order;
    return order;
  }
}

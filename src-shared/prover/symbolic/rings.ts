import { append } from '../../change/multimap';
import { at, type State } from '../../story/rules';
import type { Task } from '../task';
import type { Edge, Point } from './control';
import { EMPTY, type StateSet } from './diagrams';
import { isStop } from './move';
import type { Region, Search, StateSpace } from './state-space';

/** One move on the way to a target, and where it arrives. */
export interface Leg {
  readonly edges: readonly Edge[];
  readonly stop: Point;
  readonly set: StateSet;
  readonly time: number;
}

/** A target grown backwards, with the time at which each state joined it. From each, some move leads to an earlier one. */
export class Rings {
  /** All that may lead to the target. */
  readonly region: Region;
  /** To be held for as long as the space is searched. */
  readonly sets: StateSet[] = [];
  private readonly gains = new Map<Point, { set: StateSet; time: number }[]>();

  constructor(
    private readonly space: StateSpace,
    target: Region,
  ) {
    this.region = new Map(target);
    for (const [stop, set] of target) this.note(stop, set, 0);
  }

  grow(search: Pick<Search, 'wanted' | 'transient'>): Task {
    const onGain = (stop: Point, set: StateSet): void => this.note(stop, set, this.sets.length + 1);
    return this.space.growBack(this.region, { ...search, mode: 'may', onGain });
  }

  /** Undefined for a real state that does not lead to the target, or that waits in a scene which is left out. */
  timeOf(state: State): number | undefined {
    const { sets, values } = this.space;
    const [stop, classes] = [this.space.stopOf(state), values.project(state)];
    return stop && this.firstGain(stop, (set) => sets.has(set, classes))?.time;
  }

  /** A way from some states to the target, in the over-approximation. Each move gets as far as any can. */
  wayFrom(start: Point, states: StateSet): Leg[] {
    const way: Leg[] = [];
    for (let here = this.arrival([], start, states); here && here.time > 0; ) {
      const next = this.bestMove(here);
      here = next && next.time < here.time ? next : undefined;
      if (here) way.push(here);
    }
    return way;
  }

  private bestMove(from: Leg): Leg | undefined {
    const { sets } = this.space;
    const seen = new Map<Point, StateSet>();
    const pending = [{ point: from.stop, states: from.set, edges: [] as Edge[] }];
    let best: Leg | undefined;
    for (const { point, states, edges } of pending) {
      for (const edge of point.edges()) {
        const known = seen.get(edge.to) ?? EMPTY;
        const after = sets.minus(sets.apply(sets.and(states, edge.guard.may), edge.change.after), known);
        if (after === EMPTY) continue;
        seen.set(edge.to, sets.or(known, after));
        if (!isStop(edge.to)) pending.push({ point: edge.to, states: after, edges: [...edges, edge] });
        const leg = this.arrival([...edges, edge], edge.to, after);
        if (leg && leg.time < (best?.time ?? Infinity)) best = leg;
      }
    }
    return best;
  }

  private arrival(edges: readonly Edge[], stop: Point, states: StateSet): Leg | undefined {
    const { sets } = this.space;
    const gain = this.firstGain(stop, (set) => sets.and(set, states) !== EMPTY);
    return gain && { edges, stop, set: sets.and(gain.set, states), time: gain.time };
  }

  /** A binary search, since each gain of a stop holds those before it. */
  private firstGain(stop: Point, isIn: (set: StateSet) => boolean): { set: StateSet; time: number } | undefined {
    const gains = this.gains.get(stop) ?? [];
    let low = 0;
    for (let high = gains.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (isIn(at(gains, middle).set)) high = middle;
      else low = middle + 1;
    }
    return gains[low];
  }

  private note(stop: Point, set: StateSet, time: number): void {
    append(this.gains, stop, { set, time });
    this.sets.push(set);
  }
}

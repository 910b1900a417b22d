import { at, type State } from '../../story/rules';
import { classesOf } from '../classes';
import type { Loops } from '../loops';
import { unstatedOf } from '../reliance';
import type { Task } from '../task';
import { actionsAt } from './actions';
import { Control, type Point } from './control';
import { ALL, type Diagrams, EMPTY, type StateSet, type Transfer } from './diagrams';
import { type Goal, isStop, type Mode, Move } from './move';
import { orderOf } from './order';
import type { Projection } from './projection';
import { type Arc, scheduleOf } from './schedule';
import type { Slice } from './slice';
import { TRUE, Values } from './values';

/** A set of states for each stop, which is a point where the player picks. */
export type Region = Map<Point, StateSet>;

export interface Search {
  readonly mode: Mode;
  readonly transient?: StateSet | undefined;
  /** No sure move counts on these. Unless told, they are all that the author has left unstated. */
  readonly doubted?: ReadonlySet<string>;
  /** The search may end once it has found all of these. */
  readonly wanted?: Region;
  /** No move is made from these stops. */
  readonly avoided?: ReadonlySet<Point> | undefined;
  /** Told each time that a stop gains states. */
  onGain?(stop: Point, states: StateSet): void;
}

export interface SpaceOptions {
  /** How finely values are cut into classes. */
  readonly grain: number;
  readonly from: State;
  /** Slots that count as reached with every value. That only adds states, and keeps the diagrams small. */
  readonly widened?: readonly number[];
  /** An addition that may land in several classes leads nowhere. That only removes states, so it serves to count them. */
  readonly dropsForks?: boolean;
}

/** How often in a row a move that comes back to its own stop is taken. */
const REPEATS = 4;
const WORK_IN_A_STEP = 20_000;

/** Every state that a game may reach, as far as a projection sees it. */
export class StateSpace {
  readonly projection: Projection;
  readonly values: Values;
  readonly sets: Diagrams;
  readonly control: Control;
  readonly reached: Region = new Map();
  readonly moves: Move[] = [];
  /** What its users hold on to. Any other set of theirs is lost when a task pauses. */
  readonly held = new Set<{ values(): Iterable<StateSet> }>([this.reached]);
  readonly start: Point;
  /** A measure of the time that it has taken, which is the same on every machine. */
  effort = 0;
  private readonly loops: Loops;
  private readonly widening: Transfer | undefined;
  private hub: Point;
  private schedules: readonly (readonly Move[])[] | undefined;
  private pausedAt = 0;
  private steps = 0;

  constructor({ rules, projection, loops }: Slice, { grain, from, widened = [], dropsForks }: SpaceOptions) {
    [this.projection, this.loops] = [projection, loops];
    this.values = new Values(rules, orderOf(rules, [...projection.slots]), classesOf(rules, grain), dropsForks);
    this.widening = this.values.choice(widened).after;
    this.sets = this.values.sets;
    this.control = new Control(rules, projection, this.values, loops, actionsAt);
    const zone = this.control.zones.zoneOf(from);
    const first = this.control.edge(zone, TRUE, () => this.control.pointOf(from));
    this.start = { kind: 'offer', rank: 0, edges: () => [first] };
    this.hub = this.start;
    this.arrive(this.start, this.sets.only(this.values.project(from)));
  }

  *explore(): Task {
    const seen = new Map<Move, number>();
    const versions = new Map<Point, number>();
    let schedule: Move[] = [];
    for (let clock = 0, before = -1, known = -1; before < clock; ) {
      before = clock;
      const arcs = this.arcs(false);
      const size = arcs.length + arcs.filter(({ to }) => to).length;
      if (size !== known) [schedule, known] = [scheduleOf(this.findHub(), arcs), size];
      const count = this.moves.length;
      // Moves out of new stops are taken at once, though they have no place in the schedule yet.
      for (let index = 0; index < schedule.length + this.moves.length - count; index++) {
        const move = schedule[index] ?? at(this.moves, index - schedule.length + count);
        for (let turn = 0; turn < REPEATS && seen.get(move) !== (versions.get(move.from) ?? 0); turn++) {
          seen.set(move, versions.get(move.from) ?? 0);
          move.forward(this.reached.get(move.from) ?? EMPTY, (stop, states) => {
            if (this.arrive(stop, states)) versions.set(stop, ++clock);
          });
          if (this.isTimeToPause()) yield;
        }
      }
    }
  }

  /** The reached states, at stops where values are looked at, that lie in a set. */
  where(set: StateSet): Region {
    const region: Region = new Map();
    for (const [stop, states] of this.reached) {
      const part = stop.kind === 'offer' ? EMPTY : this.sets.and(states, set);
      if (part !== EMPTY) region.set(stop, part);
    }
    return region;
  }

  minus(region: Region, other: Region): Region {
    const parts = [...region].map(([stop, set]) => [stop, this.sets.minus(set, other.get(stop) ?? EMPTY)] as const);
    return new Map(parts.filter(([, set]) => set !== EMPTY));
  }

  /** Whether some state of a set comes up in the middle of settling. */
  isTransient(set: StateSet): boolean {
    return this.moves.some(({ passing }) =>
      [...passing].some(([{ kind }, states]) => kind === 'settling' && this.sets.and(states, set) !== EMPTY),
    );
  }

  /** What the game may set or answer in it. */
  help(): string[] {
    return [...new Set(this.moves.flatMap(({ edge }) => edge.reliesOn ?? []))];
  }

  /** The stop of a real state, unless it waits in a scene that is left out. */
  stopOf(state: State): Point | undefined {
    const point = this.control.pointOf(state);
    return isStop(point) ? point : undefined;
  }

  holds(region: Region, state: State): boolean {
    const stop = this.stopOf(state);
    return stop !== undefined && this.sets.has(region.get(stop) ?? EMPTY, this.values.project(state));
  }

  goal(region: Region, mode: Mode, transient?: StateSet): Goal {
    return { mode, transient, limits: this.loops.limits, at: (stop) => region.get(stop) ?? EMPTY };
  }

  /** Grows a region by every reached state that leads to it. */
  *growBack(
    region: Region,
    { mode, transient, wanted, avoided, onGain, doubted = unstatedOf(this.values.rules) }: Search,
  ): Task {
    const { sets } = this;
    this.schedules ??= [this.arcs(true).reverse(), this.arcs(true)].map((arcs) => scheduleOf(this.findHub(), arcs));
    const goal = this.goal(region, mode, transient);
    const holding = [region, wanted ?? region, [transient ?? EMPTY]].filter((each) => !this.held.has(each));
    for (const each of holding) this.held.add(each);
    const [seen, versions] = [new Map<Move, number>(), new Map<Point, number>()];
    const isStale = (move: Move): boolean => {
      const last = seen.get(move);
      if (last === undefined) return true;
      for (const end of move.ends) if ((versions.get(end) ?? 0) > last) return true;
      return false;
    };
    for (let clock = 0, before = -1, round = 0; before < clock; round++) {
      if (wanted && this.minus(wanted, region).size === 0) break;
      before = clock;
      for (const move of at(this.schedules, round % 2)) {
        const { from, edge } = move;
        if (avoided?.has(from) || (mode === 'must' && edge.reliesOn?.some((name) => doubted.has(name)))) continue;
        for (let turn = 0; turn < REPEATS && isStale(move); turn++) {
          seen.set(move, clock);
          const known = region.get(from) ?? EMPTY;
          if (sets.minus(sets.and(move.taken, edge.guard[mode]), known) === EMPTY) break;
          const grown = sets.or(known, sets.and(move.backward(goal).states, edge.guard[mode]));
          if (grown !== known) {
            region.set(from, grown);
            versions.set(from, ++clock);
            onGain?.(from, grown);
          }
          if (this.isTimeToPause()) yield;
        }
      }
    }
    for (const each of holding) this.held.delete(each);
  }

  /** To be asked between two moves, with every set that is still needed in `held`. */
  isTimeToPause(): boolean {
    this.effort = this.sets.work + 100 * ++this.steps;
    if (this.effort - this.pausedAt < WORK_IN_A_STEP) return false;
    this.pausedAt = this.effort;
    this.sets.collectGarbage(() => [
      ...this.control.guards,
      ...[...this.held].flatMap((sets) => [...sets.values()]),
      ...this.moves.flatMap(({ taken, passing }) => [taken, ...passing.values()]),
    ]);
    return true;
  }

  private arrive(stop: Point, states: StateSet): boolean {
    const known = this.reached.get(stop);
    if (known === undefined) for (const edge of stop.edges()) this.moves.push(new Move(this.sets, stop, edge));
    const grown = this.sets.or(known ?? EMPTY, this.sets.apply(states, this.widening));
    this.reached.set(stop, grown);
    return grown !== known;
  }

  /** The stop that most moves come to. */
  private findHub(): Point {
    const counts = new Map<Point, number>();
    for (const { ends } of this.moves) for (const end of ends) counts.set(end, (counts.get(end) ?? 0) + 1);
    for (const [stop, count] of counts) if (count > (counts.get(this.hub) ?? 0)) this.hub = stop;
    return this.hub;
  }

  private arcs(isBackward: boolean): Arc<Point, Move>[] {
    return this.moves.flatMap((move): Arc<Point, Move>[] => {
      const cost = move.edge.guard.must === ALL && move.ends.size === 1 ? 1 : 16;
      if (move.ends.size === 0) return [{ from: move.from, to: undefined, move, cost }];
      return [...move.ends].map((end) =>
        isBackward ? { from: end, to: move.from, move, cost } : { from: move.from, to: end, move, cost },
      );
    });
  }
}

import { roomIndexOf } from '../../play/state';
import { type FlowNode, flowOf, nodesFrom } from '../../story/flow';
import { linesOfTrigger } from '../../story/parts';
import { at, type Rules, type State, WAITING_SCENE, WAITING_STEP } from '../../story/rules';
import { type Hazard, loopsOf } from '../loops';
import { relaxationOf } from '../planning/relaxation';
import { RelaxedGraph } from '../planning/relaxed-graph';
import { walkingGroups } from '../walking';

/** Rooms between which the player walks freely. It is a trap if, at rest there, they may never get back. */
export interface Area {
  readonly kind: 'rooms';
  readonly key: string;
  readonly rooms: readonly number[];
  /** Areas are ranked by how soon play can come to them. Home, where it starts, is 0. */
  readonly rank: number;
}

/** Steps at which play waits. They are a trap if, from one of them, it may never come to rest again. */
export interface Talk {
  readonly kind: 'scene';
  readonly key: string;
  readonly nodes: ReadonlySet<FlowNode>;
  /** Undefined for a scene that is none. */
  readonly hazard?: Hazard;
}

export type TrapPlace = Area | Talk;

const waits = ({ step }: FlowNode): boolean => step?.does === 'pick' || step?.does === 'ask' || step?.does === 'pause';

/** None, if play waits nowhere in it. */
function talksOfHazard(rules: Rules, hazard: Hazard, rank: number): Talk[] {
  const { nodes, trigger } = hazard;
  const started = trigger ? [trigger, ...linesOfTrigger(rules, trigger)] : [];
  const waiting = [...nodes, ...started.flatMap(({ scene }) => nodesFrom(rules, scene))].filter(waits);
  return waiting.length > 0 ? [{ kind: 'scene', key: `hazard ${rank}`, nodes: new Set(waiting), hazard }] : [];
}

/** The areas that play may come to, in order. Only a map has any: in other worlds the player can always go back outside. */
function areasOf(rules: Rules, from: State): Area[] {
  if (rules.world.start === undefined) return [];
  const isGuarded = (room: number): boolean =>
    at(rules.rooms, room).waves.some(({ enemies }) => enemies.some(({ tests }) => tests.length > 0));
  const rooms = [...rules.rooms.keys()];
  const free = rooms.filter((room) => !isGuarded(room));
  const groups = [...walkingGroups(rules, free), ...rooms.filter(isGuarded).map((room) => [room])];
  const relaxed = groups.length > 1 ? new RelaxedGraph(relaxationOf(rules)) : undefined;
  relaxed?.explore(from);
  const costOf = (room: number): number => {
    if (room === roomIndexOf(from)) return -1;
    const atom = relaxed?.relaxation.here(room);
    return relaxed?.has(atom) ? at(relaxed.costs, atom ?? 0) : Infinity;
  };
  return groups
    .map((group) => ({ group, cost: group.reduce((least, room) => Math.min(least, costOf(room)), Infinity) }))
    .filter(({ cost }) => cost < Infinity)
    .sort((a, b) => a.cost - b.cost)
    .map(({ group }, rank) => ({ kind: 'rooms', key: `rooms ${group[0]}`, rooms: group, rank }));
}

/** Where a game may hold the player for good, as far as its text tells. */
export class Places {
  readonly home: Area | undefined;
  readonly areas: readonly Area[];
  readonly talks: readonly Talk[];
  private readonly byRoom = new Map<number, Area>();
  private readonly reachedWithout = new Map<Area, ReadonlySet<Area>>();
  private readonly ownTalks = new Map<number, Talk>();
  private relaxed: RelaxedGraph | undefined;

  constructor(
    private readonly rules: Rules,
    private readonly from: State,
  ) {
    const areas = areasOf(rules, from);
    for (const area of areas) for (const room of area.rooms) this.byRoom.set(room, area);
    this.home = areas[0];
    this.areas = areas.slice(1);
    this.talks = loopsOf(rules).hazards.flatMap((hazard, rank) => talksOfHazard(rules, hazard, rank));
  }

  /** Undefined at home, and outside. */
  areaOf(room: number | undefined): Area | undefined {
    const area = this.byRoom.get(room ?? -1);
    return area === this.home ? undefined : area;
  }

  /**
   * Whether a player who leaves an area for a room has got back: it is at home, or in an area that they had to come
   * through. A pit that is merely nearer to home is no way out.
   */
  isBackFrom(area: Area, room: number | undefined): boolean {
    const other = this.byRoom.get(room ?? -1);
    return !!other && other.rank < area.rank && (other === this.home || !this.areasWithout(other).has(area));
  }

  /** A scene that is no hazard can only hold the player through what follows it. It is then a place of its own. */
  talkAt(scene: number, step: number): Talk | undefined {
    if (scene < 0) return undefined;
    const nodes = at(flowOf(this.rules), scene);
    const known = this.talks.find((talk) => talk.nodes.has(at(nodes, step))) ?? this.ownTalks.get(scene);
    if (known) return known;
    const own: Talk = { kind: 'scene', key: `scene ${scene}`, nodes: new Set(nodes.filter(waits)) };
    this.ownTalks.set(scene, own);
    return own;
  }

  /** Undefined at rest. */
  talkOf(state: State): Talk | undefined {
    return this.talkAt(at(state, WAITING_SCENE) - 1, at(state, WAITING_STEP));
  }

  /** At rest in an area, or waiting at a step of a talk. */
  isIn(place: TrapPlace, state: State): boolean {
    const scene = at(state, WAITING_SCENE) - 1;
    if (place.kind === 'rooms') return scene < 0 && this.areaOf(roomIndexOf(state)) === place;
    return scene >= 0 && place.nodes.has(at(at(flowOf(this.rules), scene), at(state, WAITING_STEP)));
  }

  /** The areas that the relaxed game comes to, if the player does nothing in one of them. */
  private areasWithout(avoided: Area): ReadonlySet<Area> {
    const known = this.reachedWithout.get(avoided);
    if (known) return known;
    this.relaxed ??= new RelaxedGraph(relaxationOf(this.rules));
    const { relaxed } = this;
    const { relaxation } = relaxed;
    relaxed.explore(this.from, [], { barred: relaxation.actionsIn(avoided.rooms) });
    const reached = new Set(this.areas.filter(({ rooms }) => rooms.some((room) => relaxed.has(relaxation.here(room)))));
    this.reachedWithout.set(avoided, reached);
    return reached;
  }
}

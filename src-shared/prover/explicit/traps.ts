import { once } from '../../change/memo';
import { append } from '../../change/multimap';
import { QuestState } from '../../data/address';
import { roomIndexOf } from '../../play/state';
import { at, PLACE, WAITING_SCENE, WAITING_STEP } from '../../story/rules';
import type { ProofContext } from '../context';
import { leastNeeded, unstatedOf, usedToSucceed } from '../reliance';
import type { Task } from '../task';
import { actionsOf, stepsOf, type Trace } from '../trace';
import { areasOn, type LeewayBounds } from '../traps/leeway';
import type { Area, Talk, TrapPlace } from '../traps/places';
import type { Leeway } from '../traps/trap-answers';
import { type Graph, ROOT } from './graph';
import { distancesTo, edgeOf, endsOf, FAR, helpIn, reachedWithin, surelyReach } from './reach';
import { shortestPlay } from './witness';

/** Answers about traps, and about the dead ends that lie outside them, from a complete list of states. */
export class ListedTraps {
  private readonly nodes: readonly number[];
  private readonly rooms: readonly number[];
  /** Undefined at rest. */
  private readonly talks: readonly (Talk | undefined)[];

  constructor(
    private readonly context: ProofContext,
    private readonly graph: Graph,
  ) {
    this.nodes = [...graph.keys.keys()];
    this.rooms = graph.keys.map((key) => graph.packer.valueAt(key, PLACE) - 1);
    this.talks = graph.keys.map((key) =>
      context.results.traps.places.talkAt(
        graph.packer.valueAt(key, WAITING_SCENE) - 1,
        graph.packer.valueAt(key, WAITING_STEP),
      ),
    );
  }

  *askTraps(): Task {
    const { graph, nodes, rooms } = this;
    const { traps } = this.context.results;
    const { places } = traps;
    const resting = nodes.filter((node) => !this.talks[node]);
    const free = distancesTo(graph, resting.concat(edgeOf(graph)));
    const talks = new Map<string, TrapPlace>(places.talks.map((talk) => [talk.key, talk]));
    const inside = new Map<string | undefined, number[]>();
    for (const node of nodes) {
      const talk = this.talks[node];
      if (!talk) append(inside, places.areaOf(rooms[node])?.key, node);
      else {
        if (free[node] === FAR) talks.set(talk.key, talk);
        append(inside, talk.key, node);
      }
    }
    for (const talk of talks.values()) yield* this.askTrap(talk, inside.get(talk.key) ?? [], resting, free);
    for (const area of traps.suspectAreas) {
      const back = resting.filter((node) => places.isBackFrom(area, rooms[node]));
      yield* this.askTrap(area, inside.get(area.key) ?? [], back, distancesTo(graph, back.concat(edgeOf(graph))));
    }
  }

  /** `deadEnds` are those of the quest, whatever leads to them. */
  *askOwn(id: string, deadEnds: readonly number[]): Task {
    const { graph, context } = this;
    const { results, simulator } = context;
    if (results.traps.isClear || results.quest(id).dead_end === 'no') return;
    const slot = results.slotOf(id);
    const { least, most } = yield* this.leewayOf(slot);
    // A place in doubt may yet be cleared, and the answer must then still hold.
    const doubted = results.traps.suspectAreas.filter((area) => results.traps.open.has(area));
    const wide = { ...most, areas: new Set([...most.areas, ...doubted]) };
    const needed = graph.isClosed ? yield* this.neededToEnd(slot, wide, deadEnds) : undefined;
    const { countedOn } = results.traps;
    if (countedOn.size > 0) results.relies(id, 'toGetOut', needed ?? [...countedOn]);
    if (needed) return results.hasNoOwnDeadEnd(id, needed);

    const { counted, toRest } = this.comingThrough(least);
    const own = new Set(deadEnds.filter((node) => counted.has(node)));
    const stuck = yield* this.playTo(least, [...own], (trace) => own.has(graph.locate(simulator.stateAt(trace))));
    const isThrough = (trace: Trace): boolean => {
      const state = simulator.stateAt(trace);
      const isThere = results.traps.isThrough(least, roomIndexOf(state), results.traps.places.talkOf(state));
      return isThere && this.keepsOut(least, trace);
    };
    if (stuck && (yield* shortestPlay(graph, simulator, { distances: toRest, isMet: isThrough, from: stuck })))
      results.hasOwnDeadEnd(id, stuck, true);
  }

  /** What the game has to do for a quest to have no dead end within some traps. Undefined if it may have one anyway. */
  private *neededToEnd(slot: number, leeway: Leeway, deadEnds: readonly number[]): Task<string[] | undefined> {
    const { graph, rooms, talks } = this;
    const { results, simulator } = this.context;
    const { traps } = results;
    const running = graph.nodesWhere(slot, (state) => state === QuestState.inProgress);
    const ended = graph.nodesWhere(slot, (state) => state > QuestState.inProgress);
    const endsFrom = (counted: ReadonlySet<number>, doubted?: ReadonlySet<string>): Task<boolean> =>
      surelyReach(
        graph,
        running.filter((node) => counted.has(node)),
        ended,
        doubted,
      );
    const { counted } = this.comingThrough(leeway);
    if (deadEnds.some((node) => counted.has(node)) || !(yield* endsFrom(counted))) return undefined;
    if (helpIn(graph).length === 0) return [];

    // Without the game's help, the quest may have to enter more traps.
    const won = graph.nodesWhere(slot, (state) => state === QuestState.succeeded);
    const isWon = (trace: Trace): boolean => simulator.stateAt(trace)[slot] === QuestState.succeeded;
    const isShunned = (talk: Talk | undefined): boolean =>
      !!talk && traps.isSuspect(talk) && leeway.scenes !== 'all' && !leeway.scenes.has(talk.key);
    const isWithin = (node: number): boolean => traps.allows(leeway, at(rooms, node)) && !isShunned(talks[node]);
    const success = yield* this.playTo(leeway, won, isWon, isShunned);
    const used = success ? usedToSucceed(simulator, slot, actionsOf(success)) : [];
    const onAnyWay = once(() => this.comingThrough(this.widened(leeway, this.stopsOnTheWay(won))).counted);
    return yield* leastNeeded(helpIn(graph), function* (doubted) {
      if (!(yield* endsFrom(counted, doubted))) return false;
      if (!used.some((name) => doubted.has(name))) return true;
      return (
        (yield* surelyReach(graph, [ROOT], won.filter(isWithin), doubted, isWithin)) ||
        (yield* endsFrom(onAnyWay(), doubted))
      );
    });
  }

  /** With the places of some states as well. */
  private widened({ areas, scenes }: Leeway, nodes: readonly number[]): Leeway {
    const { places } = this.context.results.traps;
    return {
      areas: new Set([...areas, ...nodes.flatMap((node) => places.areaOf(this.rooms[node]) ?? [])]),
      scenes: scenes === 'all' ? scenes : new Set([...scenes, ...nodes.flatMap((node) => this.talks[node]?.key ?? [])]),
    };
  }

  private *askTrap(place: TrapPlace, inside: readonly number[], out: readonly number[], free: Int32Array): Task {
    const { graph } = this;
    const { results, simulator } = this.context;
    const held = new Set(inside.filter((node) => free[node] === FAR));
    if (held.size === 0) {
      const leadsOut = (doubted?: ReadonlySet<string>): Task<boolean> => surelyReach(graph, inside, out, doubted);
      if (!results.traps.open.has(place) || !graph.isClosed || !(yield* leadsOut())) return;
      const unstated = helpIn(graph).filter((name) => unstatedOf(graph.rules).has(name));
      for (const name of yield* leastNeeded(unstated, leadsOut)) results.traps.countedOn.add(name);
      return results.traps.clear(place);
    }
    const isMet = (trace: Trace): boolean => !trace.isRunaway && held.has(graph.locate(simulator.stateAt(trace)));
    const trace = yield* shortestPlay(graph, simulator, { distances: distancesTo(graph, [...held]), isMet });
    if (trace) results.traps.holds(place, trace, simulator.stateAt(trace));
  }

  /** It follows `leewayOf`, with all the plays at hand where that has one. */
  private *leewayOf(slot: number): Task<LeewayBounds> {
    const { graph } = this;
    const { results, simulator } = this.context;
    const { traps } = results;
    const suspects = traps.suspectAreas;
    const won = graph.nodesWhere(slot, (state) => state === QuestState.succeeded);
    const isWon = (trace: Trace): boolean => simulator.stateAt(trace)[slot] === QuestState.succeeded;
    const within = (areas: readonly Area[]): Leeway => ({ areas: new Set(areas), scenes: new Set() });
    const mayWin = (areas: readonly Area[]): boolean => {
      const reached = reachedWithin(graph, this.allowedBy(within(areas)));
      return !graph.isClosed || won.some((node) => reached.has(node));
    };
    const needed = suspects.filter((area) => !mayWin(suspects.filter((other) => other !== area)));
    const toWin = distancesTo(graph, won);
    const onTheWay = graph
      .nodesWhere(slot, (state) => state !== QuestState.succeeded)
      .filter((node) => toWin[node] !== FAR);
    const passed = new Set([...needed, ...onTheWay.map((node) => traps.places.areaOf(this.rooms[node]))]);
    const choices = graph.isExact && won.length > 0 ? suspects.filter((area) => passed.has(area)) : suspects;
    const rested = won.filter((node) => !this.talks[node]);
    const isRested = (trace: Trace): boolean => isWon(trace) && simulator.stateAt(trace)[WAITING_SCENE] === 0;
    const neverRests = graph.isClosed && rested.length === 0;
    const mayNotRest = traps.hasScenes('suspect') && !(yield* this.playTo(within(suspects), rested, isRested));
    const scenes = yield* this.scenesNeeded(won, isWon, neverRests);
    const widest = mayNotRest && !neverRests ? yield* this.scenesNeeded(won, isWon, true) : scenes;
    // A way round an area is none if it leads through a scene trap that the quest could do without.
    const isShunned = (talk: Talk | undefined): boolean =>
      !!talk && traps.isSuspect(talk) && !scenes.least.has(talk.key);
    const areEnough = (yield* this.playTo(within(needed), won, isWon, isShunned)) !== undefined;
    const hasToChoose = !areEnough && graph.isExact && traps.open.size === 0;
    return {
      least: {
        areas: new Set((hasToChoose ? choices : needed).filter((area) => traps.isFound(area))),
        scenes: scenes.least,
      },
      most: {
        areas: new Set(areEnough ? needed : choices),
        scenes: widest.most,
      },
    };
  }

  /**
   * The scene traps that every success waits in. If those are not enough, all that some success waits in. Where the game
   * `isOver` with the success, the scenes that follow it count too.
   */
  private *scenesNeeded(
    won: readonly number[],
    isWon: (trace: Trace) => boolean,
    isOver: boolean,
  ): Task<Record<keyof LeewayBounds, Set<string>>> {
    const { graph, talks } = this;
    const { results, simulator } = this.context;
    const { traps } = results;
    const among = (nodes: readonly number[]): Set<Talk | undefined> => new Set(nodes.map((node) => talks[node]));
    const suspects = [...new Set(talks)].flatMap((talk) => (talk && traps.isSuspect(talk) ? talk : []));
    if (suspects.length === 0) return { least: new Set(), most: new Set() };
    const avoiding = (avoided: ReadonlySet<Talk | undefined>): Int32Array => {
      const isOutside = (node: number): boolean => !avoided.has(talks[node]);
      return distancesTo(graph, won.filter(isOutside), isOutside);
    };
    const needed: Talk[] = [];
    for (const talk of graph.isClosed ? suspects : []) {
      if (avoiding(new Set([talk]))[ROOT] === FAR) needed.push(talk);
      yield;
    }
    const others = new Set<Talk | undefined>(suspects.filter((talk) => !needed.includes(talk)));
    const distances = avoiding(others);
    const isMet = (trace: Trace): boolean =>
      !trace.isRunaway &&
      isWon(trace) &&
      stepsOf(trace).every((step) => !others.has(traps.places.talkOf(simulator.stateAt(step))));
    const areEnough = (yield* shortestPlay(graph, simulator, { distances, isMet })) !== undefined;
    const hasToChoose = graph.isExact && traps.open.size === 0 && distances[ROOT] === FAR;
    const passed = among(areEnough ? [] : this.stopsOnTheWay(won));
    const after = among(isOver ? won : []);
    const keysOf = (isKept: (talk: Talk) => boolean): Set<string> =>
      new Set(suspects.filter((talk) => needed.includes(talk) || isKept(talk)).map(({ key }) => key));
    const least = keysOf((talk) => (graph.isExact && after.has(talk)) || (hasToChoose && passed.has(talk)));
    for (const talk of suspects) if (!traps.isFound(talk)) least.delete(talk.key);
    return { least, most: keysOf((talk) => after.has(talk) || passed.has(talk)) };
  }

  /** The states that some play stops in, up to its first that is among the goals. */
  private stopsOnTheWay(goals: readonly number[]): number[] {
    const { graph } = this;
    const [isGoal, distances] = [new Set(goals), distancesTo(graph, goals)];
    const ends = graph.sources.flatMap((source, move) => (isGoal.has(source) ? [] : endsOf(graph, move)));
    return [ROOT, ...ends].filter((node) => node >= 0 && distances[node] !== FAR);
  }

  private allowedBy(leeway: Leeway): (node: number) => boolean {
    return (node) => this.context.results.traps.allows(leeway, at(this.rooms, node));
  }

  private keepsOut(leeway: Leeway, trace: Trace): boolean {
    const { traps } = this.context.results;
    return (
      !trace.isRunaway && [...areasOn(this.context, trace)].every(({ rooms }) => traps.allows(leeway, at(rooms, 0)))
    );
  }

  /** The states that a player who keeps out of the traps comes to, and from which they can come through. */
  private comingThrough(leeway: Leeway): { counted: Set<number>; toRest: Int32Array } {
    const { graph, rooms } = this;
    const { traps } = this.context.results;
    const isAllowed = this.allowedBy(leeway);
    const through = this.nodes.filter((node) => traps.isThrough(leeway, at(rooms, node), this.talks[node]));
    const toRest = distancesTo(graph, through, isAllowed);
    return { counted: new Set([...reachedWithin(graph, isAllowed)].filter((node) => toRest[node] !== FAR)), toRest };
  }

  private playTo(
    leeway: Leeway,
    goals: readonly number[],
    isMet: (trace: Trace) => boolean,
    isShunned?: (talk: Talk | undefined) => boolean,
  ): Task<Trace | undefined> {
    const { simulator, results } = this.context;
    const isInside = this.allowedBy(leeway);
    const isAllowed = (node: number): boolean => isInside(node) && !isShunned?.(this.talks[node]);
    const waitsIn = (step: Trace): boolean => !!isShunned?.(results.traps.places.talkOf(simulator.stateAt(step)));
    return shortestPlay(this.graph, simulator, {
      distances: distancesTo(this.graph, goals.filter(isAllowed), isAllowed),
      isMet: (trace) =>
        !trace.isRunaway && isMet(trace) && this.keepsOut(leeway, trace) && !stepsOf(trace).some(waitsIn),
    });
  }
}

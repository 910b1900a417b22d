import { append } from '../../story/parts';
import { at, DIMENSION, type Dungeon, PLACE, type State, WAITING_SCENE } from '../../story/rules';
import { type Action, enterAction, gameAction, possibleActions } from '../actions';
import { allHold, nextRooms, pendingWave, pickedLine, roomIndexOf } from '../state';
import { initialState } from '../turn';
import type { Classes } from './classes';
import { WAYS } from './cone';
import { type Abstraction, type Outcomes, outcomesOf } from './outcomes';
import { Packer } from './packing';
import type { Slice } from './slice';

/** The node before the game has settled for the first time. */
export const ROOT = 0;
/** An outcome that is not known: anything may follow from it, and nothing must. */
export const ANYWHERE = -1;
/** An outcome from which no play goes on. */
export const RUNAWAY = -2;

/** The player can surely make this move, though not choose among its outcomes. */
export const SURE = 1;
export const RAISES = 2;
export const DRIFTS = 4;

const MAX_BYTES = 300e6;

export interface Limits {
  readonly states: number;
  readonly forceReductions?: boolean;
  isOver(): boolean;
}

/** Every state that a slice may reach, with the moves between them. */
export class Graph {
  readonly packer: Packer;
  readonly keys: string[] = [''];
  /** The moves of node n are `firstMove[n]` up to `firstMove[n + 1]`, and likewise for a move's outcomes. */
  readonly firstMove: number[] = [0];
  readonly firstOutcome: number[] = [0];
  readonly outcomes: number[] = [];
  readonly sources: number[] = [];
  readonly flags: number[] = [];
  /** Undefined for the start, and for a move that only gathers the outcomes of others. */
  readonly actions: (Action | undefined)[] = [];
  /** The moves in which each event, and `runaway`, may happen. */
  readonly events = new Map<string, number[]>();
  /** Every node has been expanded. */
  readonly isComplete: boolean;
  /** A scene that was left out could change an outcome by pausing. */
  needsPauses = false;
  mostRepeats = 0;
  mostSteps = 0;
  private isVague = false;
  private readonly nodes = new Map<string, number>();
  private readonly known = new Map<string, Action>();
  private readonly view: Abstraction;
  private readonly settings: readonly Action[];

  constructor(
    readonly slice: Slice,
    readonly classes: readonly Classes[],
    watched: string | undefined,
    limits: Limits,
  ) {
    const { rules, pauses } = slice;
    this.packer = new Packer(classes);
    this.view = {
      rules,
      classes,
      glimpsed: pauses.length > 0 && watched !== undefined ? rules.slotOf.get(watched) : undefined,
    };
    this.settings = classes.flatMap(({ cuts }, slot) =>
      at(rules.slots, slot).setByGame ? cuts.map((cut) => gameAction(rules, slot, cut)) : [],
    );
    this.addMove(ROOT, this.rounded(initialState(rules)), undefined, true);
    this.firstMove.push(this.sources.length);
    for (let node = 1; node < this.keys.length; node++) {
      const bytes = this.keys.length * (this.packer.bytes + 100) + this.sources.length * 80;
      if (this.keys.length > limits.states || bytes > MAX_BYTES || (node % 16 === 0 && limits.isOver())) break;
      this.expand(node);
      this.firstMove.push(this.sources.length);
    }
    this.isComplete = this.expanded === this.keys.length;
  }

  get expanded(): number {
    return this.firstMove.length - 1;
  }

  /** Nothing can happen in the slice that is not in the graph. */
  get isClosed(): boolean {
    return this.isComplete && !this.isVague;
  }

  nodesWhere(slot: number, isWanted: (value: number) => boolean): number[] {
    const nodes: number[] = [];
    for (let node = 1; node < this.keys.length; node++)
      if (isWanted(this.packer.valueAt(at(this.keys, node), slot))) nodes.push(node);
    return nodes;
  }

  /** The node of a state of the whole game; or, if it waits in a scene that is left out, those that it leads to. */
  locate(whole: State): { nodes: number[]; waitsOutside: boolean } {
    const state = this.rounded(this.slice.project(whole));
    const find = (key: string): number => this.nodes.get(key) ?? ANYWHERE;
    if (whole[WAITING_SCENE] === 0 || state[WAITING_SCENE] !== 0)
      return { nodes: [find(this.packer.pack(state))], waitsOutside: false };
    return { nodes: this.ends(outcomesOf(this.view, state, undefined), find), waitsOutside: true };
  }

  private rounded(state: State): number[] {
    return this.packer.unpack(this.packer.pack(state));
  }

  private readonly intern = (key: string): number => {
    const known = this.nodes.get(key);
    if (known !== undefined) return known;
    this.nodes.set(key, this.keys.length);
    return this.keys.push(key) - 1;
  };

  private ends({ turns, isCut }: Outcomes, nodeOf: (key: string) => number): number[] {
    const ends = isCut ? [ANYWHERE] : [];
    for (const turn of turns) {
      // A pause starts the count of firings afresh, so a loop that runs away here might not in the whole game.
      if (turn.runaway ? this.slice.pauses.length > 0 : turn.hidesAState) {
        this.needsPauses = true;
        ends.push(ANYWHERE);
      }
      ends.push(turn.runaway ? RUNAWAY : nodeOf(this.packer.pack(turn.state)));
    }
    return ends;
  }

  private addMove(node: number, state: State, action: Action | undefined, isSure: boolean): number[] {
    const outcomes = outcomesOf(this.view, state, action);
    const move = this.sources.length;
    let flags = isSure ? SURE : 0;
    for (const { events, runaway, raises, drifts, steps } of outcomes.turns) {
      flags |= (raises ? RAISES : 0) | (drifts ? DRIFTS : 0);
      if (runaway) append(this.events, 'runaway', move);
      for (const event of events) if (this.events.get(event)?.at(-1) !== move) append(this.events, event, move);
      if (events.length > 2) this.mostRepeats = Math.max(this.mostRepeats, events.length - new Set(events).size);
      this.mostSteps = Math.max(this.mostSteps, steps);
    }
    const ends = this.ends(outcomes, this.intern);
    this.isVague ||= ends.includes(ANYWHERE);
    if (action && !this.known.has(action.text)) this.known.set(action.text, action);
    this.record(node, action && this.known.get(action.text), flags, ends);
    return ends;
  }

  private record(node: number, action: Action | undefined, flags: number, ends: readonly number[]): void {
    this.sources.push(node);
    this.actions.push(action);
    this.flags.push(flags);
    for (const end of ends) this.outcomes.push(end);
    this.firstOutcome.push(this.outcomes.length);
  }

  private expand(node: number): void {
    const { rules, outlines, shadowed, sureWeapons, parts } = this.slice;
    const state = this.packer.unpack(at(this.keys, node));
    const isRisky = state[PLACE] !== 0 && outlines[at(state, PLACE) - 1]?.isRisky === true;
    const isSure = ({ kind, index }: Action): boolean => {
      if (kind === 'talk') return !shadowed.has(pickedLine(rules, state, at(rules.characters, index))?.event.id ?? '');
      if (kind !== 'fight') return kind !== 'next_dimension' || parts.has(WAYS);
      const enemies = pendingWave(rules, state)?.enemies ?? [];
      return !isRisky && enemies.every((enemy) => allHold(rules, state, sureWeapons.get(enemy.id) ?? []));
    };
    const { world } = rules;
    for (const action of possibleActions(rules, state, world.kind === 'map' ? nextRooms : () => []))
      this.addMove(node, state, action, isSure(action));
    if (state[WAITING_SCENE] !== 0) return;
    if (world.kind === 'dungeon' && !pendingWave(rules, state)) this.descend(world, node, state, !isRisky);
    for (const action of this.settings)
      if (state[action.index] !== action.value) this.addMove(node, state, action, true);
  }

  /** Heading for a room that is surely offered ends there, or in an uncertain stand-in that comes first or hides it. */
  private descend({ placements }: Dungeon, node: number, state: State, isFree: boolean): void {
    const { rules, uncertain } = this.slice;
    const sure = nextRooms(rules, state);
    const from = placements[roomIndexOf(state)]?.level ?? 0;
    const to = sure[0] === undefined ? Infinity : (at(placements, sure[0]).level ?? 0);
    const isHidden = sure.some((room) => at(placements, room).kind === 'sure');
    const earlier: number[] = [];
    const hiding: number[] = [];
    for (const { level, rooms } of at(uncertain, at(state, DIMENSION))) {
      if (level <= from || level > to) continue;
      for (const room of rooms) {
        const { kind } = at(placements, room);
        if (level === to && isHidden && kind === 'ordinary') continue;
        const ends = this.addMove(node, state, enterAction(rules, room), false);
        if (level < to) earlier.push(...ends);
        else if (kind === 'sure') hiding.push(...ends);
      }
    }
    for (const room of sure) {
      const detours = at(placements, room).kind === 'ordinary' ? [...earlier, ...hiding] : earlier;
      const ends = this.addMove(node, state, enterAction(rules, room), isFree && detours.length === 0);
      if (isFree && detours.length > 0) this.record(node, undefined, SURE | DRIFTS, [...ends, ...detours]);
    }
  }
}

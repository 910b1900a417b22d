import { type Action, gameAction, possibleActions } from '../../play/actions';
import { append } from '../../story/parts';
import { at, type Rules, type State, WAITING_SCENE } from '../../story/rules';
import type { Classes } from '../classes';
import type { Task } from '../task';
import { outcomesOf } from './outcomes';
import { Packer } from './packing';

export const ROOT = 0;
/** An outcome that is not known: anything may follow from it, and nothing must. */
export const ANYWHERE = -1;
/** An outcome from which no play goes on. */
export const RUNAWAY = -2;

const MAX_BYTES = 200e6;

/** Every state that the whole game may reach, one by one, with the moves between them. */
export class Graph {
  readonly packer: Packer;
  readonly keys: string[] = [];
  /** The moves of node n are `firstMove[n]` up to `firstMove[n + 1]`, and likewise for a move's outcomes. */
  readonly firstMove: number[] = [0];
  readonly firstOutcome: number[] = [0];
  readonly outcomes: number[] = [];
  readonly sources: number[] = [];
  /** For each move: it raises no value that effects lower, and any choice of outcome comes from lowering a value. */
  readonly onlyLowers: boolean[] = [];
  /** The moves in which each event, and `runaway`, may happen. */
  readonly events = new Map<string, number[]>();
  /** The `game` actions: one for each class of each value that the game may set. */
  readonly settings: readonly Action[];
  private isVague = false;
  private readonly nodes = new Map<string, number>();

  constructor(
    readonly rules: Rules,
    readonly classes: readonly Classes[],
    from: State,
  ) {
    this.packer = new Packer(classes);
    this.settings = classes.flatMap(({ cuts }, slot) =>
      at(rules.slots, slot).setByGame ? cuts.map((cut) => gameAction(rules, slot, cut)) : [],
    );
    this.intern(from);
  }

  get isComplete(): boolean {
    return this.firstMove.length > this.keys.length;
  }

  /** Nothing can happen that is not in the graph. */
  get isClosed(): boolean {
    return this.isComplete && !this.isVague;
  }

  /** Goes on until it is complete, or has more states than this, or is too large to keep. */
  *grow(most: number): Task {
    while (!this.isComplete && this.keys.length <= most) {
      if (this.keys.length * (this.packer.bytes + 100) + this.sources.length * 70 > MAX_BYTES) return;
      const node = this.firstMove.length - 1;
      const state = this.packer.unpack(at(this.keys, node));
      for (const action of possibleActions(this.rules, state)) this.addMove(node, state, action);
      for (const action of state[WAITING_SCENE] === 0 ? this.settings : [])
        if (state[action.index] !== action.value) this.addMove(node, state, action);
      this.firstMove.push(this.sources.length);
      if (node % 16 === 0) yield;
    }
  }

  nodesWhere(slot: number, isWanted: (value: number) => boolean): number[] {
    return [...this.keys.keys()].filter((node) => isWanted(this.packer.valueAt(at(this.keys, node), slot)));
  }

  locate(state: State): number {
    return this.nodes.get(this.packer.pack(state)) ?? ANYWHERE;
  }

  private intern(state: State): number {
    const key = this.packer.pack(state);
    const known = this.nodes.get(key);
    if (known !== undefined) return known;
    this.nodes.set(key, this.keys.length);
    return this.keys.push(key) - 1;
  }

  private addMove(node: number, state: State, action: Action): void {
    const { turns, isCut } = outcomesOf(this, state, action);
    const move = this.sources.push(node) - 1;
    this.isVague ||= isCut;
    if (isCut) this.outcomes.push(ANYWHERE);
    for (const turn of turns) {
      if (turn.runaway) append(this.events, 'runaway', move);
      for (const event of turn.events) if (this.events.get(event)?.at(-1) !== move) append(this.events, event, move);
      this.outcomes.push(turn.runaway ? RUNAWAY : this.intern(turn.state));
    }
    this.onlyLowers.push(!turns.some(({ raises, forksOtherwise }) => raises || forksOtherwise));
    this.firstOutcome.push(this.outcomes.length);
  }
}

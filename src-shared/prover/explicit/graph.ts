import { append } from '../../change/multimap';
import { type Action, gameAction } from '../../play/actions';
import { gameMaySet, waitingQuestion } from '../../play/state';
import { at, type Rules, type State } from '../../story/rules';
import { type Classes, settableValues } from '../classes';
import { gameMovesAt, movesAt } from '../moves';
import { functionOf } from '../reliance';
import type { Task } from '../task';
import { LiveSlots } from './live-slots';
import { type Outcomes, outcomesOf } from './outcomes';
import { Packer } from './packing';

export const ROOT = 0;
/** An outcome that is not known: anything may follow from it, and nothing must. */
export const ANYWHERE = -1;
/** An outcome from which no play goes on. */
export const RUNAWAY = -2;

/** A story that is leaving its past behind stays narrow however long it is, so each slot that dies allows more states. */
const STATES_PER_FORGOTTEN_SLOT = 100;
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
  /** The address that each move of the game sets, and the function that each node waits for. */
  readonly setters: (string | undefined)[] = [];
  readonly calls = new Map<number, string>();
  /** The `game` actions: one for each class of each value that the game may set. */
  readonly settings: readonly Action[];
  /** The game may set an exact slot to more values than `settings` tries. */
  private readonly hasOtherSettings: boolean;
  private readonly live: LiveSlots;
  private isVague = false;
  private readonly nodes = new Map<string, number>();

  constructor(
    readonly rules: Rules,
    readonly classes: readonly Classes[],
    from: State,
  ) {
    this.packer = new Packer(classes);
    this.live = new LiveSlots(rules);
    this.settings = rules.slots.flatMap((slot, index) =>
      slot.setByGame ? settableValues(slot, at(classes, index)).map((value) => gameAction(rules, index, value)) : [],
    );
    this.hasOtherSettings = rules.slots.some(({ setByGame, cases, min, max }, index) => {
      const { exact } = at(classes, index);
      return setByGame && exact !== undefined && !cases && exact.values.size <= max - min;
    });
    this.intern(from);
  }

  get isComplete(): boolean {
    return this.firstMove.length > this.keys.length;
  }

  /** Nothing can happen that is not in the graph. */
  get isClosed(): boolean {
    return this.isComplete && !this.isVague;
  }

  /** Each move has one outcome, so all that is in the graph can happen. */
  get isExact(): boolean {
    return this.isClosed && this.outcomes.length === this.sources.length;
  }

  /** Goes on until it is complete, or has well over this many states, or is too large to keep. */
  *grow(most: number): Task {
    while (!this.isComplete && this.keys.length <= most + STATES_PER_FORGOTTEN_SLOT * this.live.forgotten) {
      if (this.keys.length * (this.packer.bytes + 100) + this.sources.length * 70 > MAX_BYTES) return;
      const node = this.firstMove.length - 1;
      const state = this.packer.unpack(at(this.keys, node));
      const { actions, isComplete } = movesAt(this.rules, state);
      const maySet = gameMaySet(this.rules, state);
      const question = waitingQuestion(this.rules, state);
      const called = question && functionOf(question);
      if (called !== undefined) this.calls.set(node, called);
      for (const action of actions) this.addMove(node, outcomesOf(this, state, action));
      for (const action of maySet ? gameMovesAt(this.rules, state, this.settings) : []) {
        // Nothing tells apart the values of a slot with one class.
        if (at(this.classes, action.index).cuts.length === 1 && !at(this.classes, action.index).exact) continue;
        this.addMove(node, outcomesOf(this, state, action), at(this.rules.slots, action.index).key);
      }
      if (!isComplete || (maySet && this.hasOtherSettings)) this.addMove(node, { turns: [], isCut: true });
      this.firstMove.push(this.sources.length);
      if (node % 16 === 0) yield;
    }
  }

  nodesWhere(slot: number, isWanted: (value: number) => boolean): number[] {
    return [...this.keys.keys()].filter((node) => isWanted(this.packer.valueAt(at(this.keys, node), slot)));
  }

  locate(state: State): number {
    return this.nodes.get(this.packer.pack(state, this.live.at(state)) ?? '') ?? ANYWHERE;
  }

  private intern(state: State): number {
    const key = this.packer.pack(state, this.live.at(state));
    if (key === undefined) {
      this.isVague = true;
      return ANYWHERE;
    }
    const known = this.nodes.get(key);
    if (known !== undefined) return known;
    this.nodes.set(key, this.keys.length);
    return this.keys.push(key) - 1;
  }

  private addMove(node: number, { turns, isCut }: Outcomes, sets?: string): void {
    this.setters.push(sets);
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

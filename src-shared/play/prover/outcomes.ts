import { applied } from '../../data/address';
import type { GameEvent } from '../../story/events';
import { at, type Rules, type State, type Write } from '../../story/rules';
import type { Action } from '../actions';
import { Turn } from '../turn';
import { type Classes, runOf } from './classes';

/** A slice, seen through classes of values. */
export interface Abstraction {
  readonly rules: Rules;
  readonly classes: readonly Classes[];
  /** The quest's state, where a scene that is left out could pause settling and show it half way. */
  readonly glimpsed: number | undefined;
}

const MAX_OUTCOMES = 48;

/** A turn over classes. Where an addition can land in several, `picks` says which, and the lowest comes first. */
class AbstractTurn extends Turn {
  readonly events: string[] = [];
  /** How many classes each fork had. */
  readonly forks: number[] = [];
  /** It wrote, other than by lowering, a value that effects also lower. */
  raises = false;
  /** It forked other than by lowering a value that only effects write. */
  drifts = false;
  private glimpses = 0;

  constructor(
    private readonly view: Abstraction,
    before: State,
    private readonly picks: readonly number[],
  ) {
    super(view.rules, [...before]);
  }

  /** The quest was, at some point where play could pause, in a state that the end of the turn does not account for. */
  get hidesAState(): boolean {
    if (this.view.glimpsed === undefined) return false;
    const last = at(this.state, this.view.glimpsed);
    const harmless = 0b1 | (1 << last) | (last >= 2 ? 0b10 : 0);
    return (this.glimpses & ~harmless) !== 0;
  }

  protected override onEvent({ id }: GameEvent): void {
    this.events.push(id);
  }

  protected override onSettling(): void {
    if (this.view.glimpsed !== undefined) this.glimpses |= 1 << at(this.state, this.view.glimpsed);
  }

  protected override write(write: Pick<Write, 'op' | 'value' | 'slot'>): void {
    const { cuts, top, isLowered } = at(this.view.classes, write.slot);
    const slot = at(this.rules.slots, write.slot);
    const { min, setByGame } = slot;
    const low = this.state[write.slot] ?? 0;
    let run = runOf(cuts, applied(write, low, slot));
    const lowers = write.op === 'add' && write.value <= 0;
    if (write.op === 'add') {
      const high = (cuts[runOf(cuts, low) + 1] ?? top + 1) - 1;
      const width = runOf(cuts, applied(write, high, slot)) - run + 1;
      if (width > 1) {
        run += this.picks[this.forks.length] ?? 0;
        this.forks.push(width);
        this.drifts ||= !lowers || setByGame;
      }
    }
    this.raises ||= isLowered && !lowers && !setByGame && cuts.length <= top - min;
    this.state[write.slot] = at(cuts, run);
  }

  protected override reset(slot: number): void {
    const { min, start } = at(this.rules.slots, slot);
    if (start === min) this.state[slot] = min;
    else this.write({ op: 'set', value: start, slot });
  }
}

export interface Outcomes {
  readonly turns: readonly AbstractTurn[];
  /** There were too many to list. */
  readonly isCut: boolean;
}

/** Every way in which an action can end, from any of the states that this one stands for. */
export function outcomesOf(view: Abstraction, state: State, action: Action | undefined): Outcomes {
  const turns: AbstractTurn[] = [];
  for (let picks: number[] = []; turns.length < MAX_OUTCOMES; ) {
    const turn = new AbstractTurn(view, state, picks).play(action);
    turns.push(turn);
    const taken = picks;
    const fork = turn.forks.findLastIndex((width, index) => (taken[index] ?? 0) + 1 < width);
    if (fork < 0) return { turns, isCut: false };
    picks = Array.from({ length: fork + 1 }, (_, index) => (taken[index] ?? 0) + Number(index === fork));
  }
  return { turns, isCut: true };
}

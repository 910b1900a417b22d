import { applied } from '../../data/address';
import type { Action } from '../../play/actions';
import { Turn } from '../../play/turn';
import type { GameEvent } from '../../story/events';
import {
  at,
  type OptionRule,
  type Rules,
  type SceneRule,
  type State,
  type StepRule,
  type Write,
} from '../../story/rules';
import { type Classes, landings, runOf } from '../classes';
import { optionEvent } from '../events';

/** A game, seen through classes of values. */
export interface Abstraction {
  readonly rules: Rules;
  readonly classes: readonly Classes[];
}

const MAX_OUTCOMES = 48;

/** A turn over classes. Where an addition can land in several, `picks` says which, and the lowest comes first. */
class AbstractTurn extends Turn {
  readonly events: string[] = [];
  /** How many classes each fork had. */
  readonly forks: number[] = [];
  /** It wrote, other than by lowering, a value that effects also lower. */
  raises = false;
  /** It had several outcomes because it raised a value, or added to one that the game may set. */
  forksOtherwise = false;

  constructor(
    private readonly model: Abstraction,
    before: State,
    private readonly picks: readonly number[],
  ) {
    super(model.rules, [...before]);
  }

  protected override onEvent({ id }: GameEvent): void {
    this.events.push(id);
  }

  protected override onOption(_: SceneRule, option: OptionRule): void {
    this.events.push(optionEvent(option));
  }

  protected override write(write: Pick<Write, 'op' | 'value' | 'slot'>): void {
    const classes = at(this.model.classes, write.slot);
    const { cuts, top, isLowered, exact } = classes;
    if (exact) {
      super.write(write);
      return;
    }
    const slot = at(this.rules.slots, write.slot);
    const { min, setByGame } = slot;
    const low = this.state[write.slot] ?? 0;
    let run = runOf(cuts, applied(write, low, slot));
    const lowers = write.op === 'add' && write.value <= 0;
    if (write.op === 'add') {
      const width = landings(classes, slot, write, runOf(cuts, low)).count;
      if (width > 1) {
        run += this.picks[this.forks.length] ?? 0;
        this.forks.push(width);
        this.forksOtherwise ||= !lowers || setByGame;
      }
    }
    this.raises ||= isLowered && !lowers && !setByGame && cuts.length <= top - min;
    this.state[write.slot] = at(cuts, run);
  }

  /** Where nothing tells its results apart, what it reads is not kept either. */
  protected override assign(step: Extract<StepRule, { does: 'assign' }>): void {
    const { cuts, exact } = at(this.model.classes, step.slot);
    if (exact || cuts.length > 1 || step.mayFail) super.assign(step);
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
export function outcomesOf(model: Abstraction, state: State, action: Action): Outcomes {
  const turns: AbstractTurn[] = [];
  for (let picks: number[] = []; turns.length < MAX_OUTCOMES; ) {
    const turn = new AbstractTurn(model, state, picks).play(action);
    turns.push(turn);
    const taken = picks;
    const fork = turn.forks.findLastIndex((width, index) => (taken[index] ?? 0) + 1 < width);
    if (fork < 0) return { turns, isCut: false };
    picks = Array.from({ length: fork + 1 }, (_, index) => (taken[index] ?? 0) + Number(index === fork));
  }
  return { turns, isCut: true };
}

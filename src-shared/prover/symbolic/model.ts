import type { Comparison } from '../../story/rules';
import type { Task } from '../task';
import type { Slice } from './slice';
import type { StateSpace } from './state-space';

/** An over-approximation of a game: the states that its slice may reach, and what is already proved of the game. */
export interface Model {
  readonly slice: Slice;
  readonly space: StateSpace;
  /** Comparisons that the player can always make hold for good. Only states in which they do need a way on. */
  readonly given: readonly Comparison[];
  /** The state slots of quests that can always be ended once they are in progress, and that then stay ended. */
  readonly sideQuests: readonly number[];
  /** How many actions a search for a witness may try. */
  readonly budget: number;
}

/** A question gives the slots that it would help to follow, and nothing once it is done. */
export type Ask = (model: Model) => Task<number[] | undefined>;

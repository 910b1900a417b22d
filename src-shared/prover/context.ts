import type { Rules, State } from '../story/rules';
import type { Planner } from './planning/planner';
import type { Results } from './results';
import type { Simulator } from './trace';

/** What the methods of one proof share. */
export interface ProofContext {
  readonly rules: Rules;
  /** The state that every play starts from. */
  readonly from: State;
  readonly results: Results;
  /** Whatever it plays is noted in `results`. */
  readonly simulator: Simulator;
  /** It is only made if a method asks for it. */
  planner(): Planner;
}

import type { Rules, State } from '../../story/rules';
import type { Ledger } from './ledger';
import type { Player } from './trail';

/** What the methods of one proof share. */
export interface Inquiry {
  readonly rules: Rules;
  /** The state that every play starts from. */
  readonly from: State;
  readonly ledger: Ledger;
  /** The ledger sees all that it plays. */
  readonly player: Player;
}

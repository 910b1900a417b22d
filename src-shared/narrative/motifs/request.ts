import type { JsonObject } from '../../change/json';
import type { Conflict } from '../../change/merge';
import type { Game } from '../../data/game';
import type { Phrase } from '../../messages/language';
import type { Sending } from '../plan';
import type { Plan } from '../read-plan';
import type { RecordChange } from './change-set';
import type { Remark } from './context';
import type { Keep } from './merge-sending';

export interface Request {
  /** What the records are added to: the draft when they are sent, the master for a brief. */
  readonly game: Game;
  readonly plan: Plan;
  readonly story: string;
  /** The project's. With more than one, texts are stored by language. */
  readonly languages: readonly string[];
  /** A brief and a playtest cover every idea as best they can. Only whole motifs are sent to the draft. */
  readonly purpose: 'brief' | 'send';
}

export interface Translation {
  /** The records that the game lacks, or holds otherwise. */
  readonly records: readonly RecordChange[];
  /** What the ideas and the data manager have both changed since the last sending. */
  readonly conflicts: readonly Conflict[];
  /** The game with the story in it. A conflict keeps the data manager's side, unless told. */
  applied(keep?: Keep): JsonObject;
  /** To be noted in the plan once the change is made. */
  readonly sending: Sending;
  readonly quest: string | undefined;
  /** Every idea, each after those that lead to it. */
  readonly order: readonly string[];
  readonly leftOut: ReadonlyMap<string, Phrase>;
  readonly remarks: readonly Remark[];
}

import type { Trigger } from '../data/schema/story';
import type { Gate, Rules, TriggerRule } from './rules';

/** What one kind of world adds to the rules that all share. */
export interface LoweredWorld {
  readonly world: Rules['world'];
  readonly gates: readonly Gate[];
  /** The slots that make a character present outside any room. */
  seatsOf(character: string): readonly number[];
  placeOf(trigger: Trigger): TriggerRule['place'];
}

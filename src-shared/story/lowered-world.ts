import type { Trigger } from '../data/schema/story';
import type { Gate, TriggerRule, World } from './rules';

/** A world in which nothing can be done. */
export const BARE_WORLD: World = {
  start: undefined,
  exits: [],
  dimensions: [{ id: undefined, order: 1, tests: [], levels: [] }],
  placements: [],
  chores: [],
  speakers: [],
  canLeave: false,
};

/** What one kind of world adds to the rules that all share. */
export interface LoweredWorld {
  readonly world: World;
  readonly gates: readonly Gate[];
  /** The slots that make a character present outside any room. */
  seatsOf(character: string): readonly number[];
  placeOf(trigger: Trigger): TriggerRule['place'];
}

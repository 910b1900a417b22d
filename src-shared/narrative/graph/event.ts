import type { Path } from '../../change/path';
import { addressOf } from '../../data/address';
import type { CollectionName } from '../../data/collections';
import type { Expression } from '../../data/schema/expression';
import type { Effect } from '../../data/schema/rules';
import type { GameEvent } from '../../story/events';
import { comparisonsOf, readingsOf, sureComparisons } from '../../story/guards';
import type { Comparison, Guard, Test } from '../../story/rules';
import type { EventKind } from '../plan';

/** Something that must hold for an event to happen. */
export interface Need {
  readonly test: Test;
  /** Every comparison of the test. There are several where it is an OR. */
  readonly comparisons: readonly Comparison[];
  /** The addresses that its expressions read. */
  readonly calculated: readonly string[];
  readonly at: Path;
  readonly origin: 'own' | 'place' | 'recipe' | 'weapon';
}

export interface Change {
  readonly effect: Effect;
  readonly at: Path;
  /** Set where it depends on a choice or a condition. Changes with the same number happen together. */
  readonly branch?: number;
  /** A counter or a computed value, which no record writes. */
  readonly implicit?: boolean;
  /** The value is set to this expression, so `effect` only says which. */
  readonly to?: Expression;
}

/** Something that happens in the game: one card. */
export interface StoryEvent extends GameEvent<EventKind> {
  readonly collection: CollectionName;
  /** Sorts events in file order. Outcomes come after all the others. */
  readonly order: number;
  readonly own: readonly Need[];
  readonly changes: readonly Change[];
  /** The scene that it plays. */
  readonly scene?: string | undefined;
  /** What that scene tests, in the scenes that it jumps to as well. */
  readonly sceneReads: readonly string[];
  /** `sceneReads` moves here when the scene's outcomes have their own cards, which then carry the conditions. */
  readonly mentions: readonly string[];
  /** Who takes part, or speaks in its scenes. */
  readonly characters: readonly string[];
  /** The character that a trigger makes speak. */
  readonly calls?: string | undefined;
  /** It needs one event of each group to have happened: a room entered, a customer seated. */
  readonly places: readonly (readonly string[])[];
  /** The events that a `then` arrow comes from. */
  readonly follows: readonly string[];
  /** The rooms that it can happen in. */
  readonly rooms: readonly string[];
  /** It happens in those rooms and nowhere else. */
  readonly confined: boolean;
}

/** The addresses that an event looks at. What can only happen in one place looks at being there. */
export function readsOf(event: StoryEvent): string[] {
  const [room, other] = event.rooms;
  const isBound = event.confined && other === undefined && ['line', 'defeated', 'used'].includes(event.kind);
  return [
    ...event.own.flatMap(({ comparisons }) => comparisons.map(({ address }) => address)),
    ...event.own.flatMap(({ calculated }) => calculated),
    ...event.sceneReads,
    ...(isBound && room ? [addressOf('rooms.*.current', room)] : []),
  ];
}

/** It happens by itself, where the others wait for the player. */
export function isAutomatic({ kind }: StoryEvent): boolean {
  return kind === 'trigger' || kind === 'wave';
}

/** The conditions that surely hold, which leaves out those that have alternatives. */
export function sureConditions(needs: readonly Need[]): Comparison[] {
  return sureComparisons(needs.map(({ test }) => test));
}

const NEED_ORIGINS = { own: 'own', action: 'own', item: 'place', recipe: 'recipe', weapon: 'weapon' } as const;

/** The needs in a guard. Tests that only stop an event from repeating are left out. */
export function needsIn(guard: Guard, origin?: Need['origin']): Need[] {
  return guard.flatMap((test) => {
    if (test.origin === 'repeat') return [];
    const comparisons = comparisonsOf([test]);
    const others = test.any || test.term ? readingsOf([test]).filter((one) => !comparisons.some((c) => c === one)) : [];
    const calculated = others.map(({ address }) => address);
    return { test, comparisons, calculated, at: test.at, origin: origin ?? NEED_ORIGINS[test.origin] };
  });
}

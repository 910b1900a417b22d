import type { Path } from '../../change/path';
import type { CollectionName } from '../../data/collections';
import type { Condition, Effect } from '../../data/schema/rules';
import type { EventKind } from '../plan';

/** Something that must hold for an event to happen. */
export interface Need {
  /** One of these is enough. Only the weapons that can hurt an enemy come as several. */
  readonly anyOf: readonly Condition[];
  readonly at: Path;
  readonly origin: 'own' | 'place' | 'recipe' | 'weapon';
}

export interface Change {
  readonly effect: Effect;
  readonly at: Path;
  /** Set where it depends on a choice. Changes with the same number happen together. */
  readonly branch?: number;
  /** A counter or a computed value, which no record writes. */
  readonly implicit?: boolean;
}

/** Something that happens in the game: one card. */
export interface StoryEvent {
  readonly id: string;
  readonly kind: EventKind;
  readonly collection: CollectionName;
  readonly record: string;
  readonly index?: number;
  readonly own: readonly Need[];
  readonly changes: readonly Change[];
  readonly scene?: string;
  /** It needs one event of each group to have happened: a room entered, a customer seated. */
  readonly places: readonly (readonly string[])[];
  /** The events that a `then` arrow comes from. */
  readonly follows: readonly string[];
  /** The rooms that it can happen in. */
  readonly rooms: readonly string[];
  /** It happens in those rooms and nowhere else. */
  readonly confined: boolean;
}

export const EVENT_COLLECTIONS = {
  trigger: 'story_triggers',
  line: 'characters',
  enter: 'rooms',
  wave: 'rooms',
  cleared: 'rooms',
  seated: 'customer_profiles',
  served: 'customer_profiles',
  set_aside: 'quests',
  defeated: 'enemies',
  hired: 'employees',
} as const satisfies Record<EventKind, CollectionName>;

export function eventId(kind: EventKind, record: string, index?: number): string {
  return index === undefined ? `${kind}:${record}` : `${kind}:${record}:${index}`;
}

/** It happens by itself, where the others wait for the player. */
export function isAutomatic({ kind }: StoryEvent): boolean {
  return kind === 'trigger' || kind === 'wave';
}

/** The conditions that surely hold, which leaves out needs with alternatives. */
export function sureConditions(needs: readonly Need[]): Condition[] {
  return needs.flatMap(({ anyOf }) => (anyOf.length === 1 ? anyOf : []));
}

export function needsAt(
  conditions: readonly Condition[] | undefined,
  at: Path,
  origin: Need['origin'] = 'own',
): Need[] {
  return (conditions ?? []).map((condition, i) => ({ anyOf: [condition], at: [...at, i], origin }));
}

import type { CollectionName } from '../data/collections';

/** Each kind of event, with the collection of the record that it is about. */
export const EVENT_COLLECTIONS = {
  trigger: 'story_triggers',
  line: 'characters',
  enter: 'rooms',
  wave: 'rooms',
  cleared: 'rooms',
  seated: 'customer_profiles',
  served: 'customer_profiles',
  dismissed: 'customer_profiles',
  set_aside: 'quests',
  defeated: 'enemies',
  hired: 'employees',
  used: 'room_elements',
  started: 'story_scenes',
  scene: 'story_scenes',
  outcome: 'story_scenes',
} as const satisfies Record<string, CollectionName>;

export type GameEventKind = keyof typeof EVENT_COLLECTIONS;

/** Something that can happen in play. */
export interface GameEvent<Kind extends GameEventKind = GameEventKind> {
  /** `KIND:RECORD` or `KIND:RECORD:INDEX`, as logs and cards name it. A record's id may hold colons, so never split it. */
  readonly id: string;
  readonly kind: Kind;
  readonly record: string;
  /** Which of a character's lines, of a room's waves, or of a scene's effects. */
  readonly index?: number | undefined;
}

export function eventId(kind: GameEventKind, record: string, index?: number): string {
  return index === undefined ? `${kind}:${record}` : `${kind}:${record}:${index}`;
}

export function gameEvent<Kind extends GameEventKind>(kind: Kind, record: string, index?: number): GameEvent<Kind> {
  return { id: eventId(kind, record, index), kind, record, index };
}

import { own } from '../change/json';
import { addressOf } from '../data/address';
import type { Game } from '../data/game';
import type { Enemy, Room, RoomElement } from '../data/schema/dungeon';
import type { Condition } from '../data/schema/rules';

/** At this multiplier or below, a damage type cannot win a fight. */
const USELESS_MULTIPLIER = 0.1;

export function hurts(damageType: string, enemy: Enemy): boolean {
  return (own(enemy.resistances, damageType) ?? 1) > USELESS_MULTIPLIER;
}

/** The weapons of which one must be owned to beat an enemy. Undefined where the player needs none. */
export function weaponsNeededFor(game: Game, enemy: Enemy): string[] | undefined {
  if (hurts('direct', enemy)) return undefined;
  return [...game.weapons]
    .filter(([, weapon]) => weapon.damage_types?.some((type) => hurts(type, enemy)))
    .map(([id]) => id);
}

export interface Placement {
  readonly dimension: string | undefined;
  /** Undefined for a room that can never be a candidate. */
  readonly level: number | undefined;
  readonly kind: 'ordinary' | 'variant' | 'sure';
}

/** Where a room stands in the dungeon. An empty `replaces` makes no variant. */
export function placementOf({ replaces, dimension, level }: Room): Placement {
  if (replaces?.level === undefined && replaces?.chance === undefined) return { dimension, level, kind: 'ordinary' };
  const chance = replaces.chance ?? 0;
  return {
    dimension: replaces.dimension ?? dimension,
    level: chance > 0 ? (replaces.level ?? level) : undefined,
    kind: chance === 1 ? 'sure' : 'variant',
  };
}

export interface Npc {
  readonly character: string;
  /** It is gone when these are not empty and all hold. */
  readonly vanish: readonly Condition[];
  readonly conditions: readonly Condition[];
}

function npcOf({ character, vanish_conditions = [], required_item }: RoomElement): Npc[] {
  if (character === undefined) return [];
  const items = required_item === undefined ? [] : [addressOf('key_items.*.owned', required_item)];
  return [
    { character, vanish: vanish_conditions, conditions: items.map((address) => ({ address, op: '>=', value: 1 })) },
  ];
}

/** The characters that can be present in a room, through its elements. */
export function npcsOf(game: Game, room: Room): Npc[] {
  return (room.elements ?? []).flatMap((id) => npcOf(game.room_elements.get(id) ?? {}));
}

import { own } from '../../change/json';
import type { Game } from '../../data/game';

/** The weapons that can hurt an enemy, or none if the player can from the start. */
export function weaponsNeeded(game: Game, enemy: string): string[] {
  const hurts = (type: string): boolean => (own(game.enemies.get(enemy)?.resistances, type) ?? 1) > 0.1;
  if (hurts('direct')) return [];
  const weapons = [...game.weapons].filter(([, weapon]) => weapon.damage_types?.some(hurts));
  return weapons.some(([, weapon]) => weapon.starting) ? [] : weapons.map(([id]) => id);
}

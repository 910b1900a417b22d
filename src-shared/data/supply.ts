import type { Path } from '../change/path';
import type { Address } from './address';
import type { Game } from './game';
import type { Supply } from './schema/supply';

/** What an author has said of a value that the game sets, and where. Coins and ingredients can always be had. */
export function supplyOf(game: Game, { form, collection = '', id }: Address): { said: Supply; at: Path } {
  if (form === 'player.coins') return { said: { ...game.coins, game_always_gives: true }, at: ['world', 'coins'] };
  const at = [collection, id];
  if (form === 'ingredients.*.owned') return { said: { ...game.ingredients.get(id), game_always_gives: true }, at };
  return { said: (form === 'fact.*' ? game.facts.get(id) : game.inventory.get(collection)?.get(id)) ?? {}, at };
}

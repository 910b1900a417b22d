import * as z from 'zod';
import { field, onlyWith, played } from './describe';

const MOST_GIVEN = 1000;

/** What the game's own code does with a value that it sets. The playtest and the prover keep to it. */
export const supply = z.object({
  game_always_gives: played(
    field(
      z.boolean(),
      ['The game can always give more', 'Le jeu peut toujours en donner'],
      ['However much was spent, the player can get it again.', 'Quoi qu’il ait dépensé, le joueur peut en ravoir.'],
    ),
  ),
  game_gives_at_most: played(
    field(
      z.int().min(0).max(MOST_GIVEN),
      ['The game gives at most', 'Le jeu en donne au plus'],
      [
        'In all, until the value is reset. It overrides the box above.',
        'En tout, jusqu’à sa remise à zéro. Prime sur la case ci-dessus.',
      ],
    ),
  ),
  game_never_takes: played(field(z.boolean(), ['The game never takes any away', 'Le jeu n’en retire jamais'])),
  bound_to: field(
    z.string(),
    ['Bound to', 'Lié à'],
    [
      'A member of an autoload, such as Inventory.keys. The game and the story then share the value.',
      'Un membre d’un autoload, comme Inventory.keys. Le jeu et le récit partagent alors la valeur.',
    ],
  ),
});

/** For a record that has `set_by_game`. */
export const supplyIfSet = {
  game_always_gives: onlyWith('set_by_game', true, supply.shape.game_always_gives),
  game_gives_at_most: onlyWith('set_by_game', true, supply.shape.game_gives_at_most),
  game_never_takes: onlyWith('set_by_game', true, supply.shape.game_never_takes),
  bound_to: onlyWith('set_by_game', true, supply.shape.bound_to),
};

export type Supply = z.infer<typeof supply>;

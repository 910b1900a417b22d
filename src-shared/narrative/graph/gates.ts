import type { CollectionName } from '../../data/collections';
import type { Game } from '../../data/game';
import type { Condition } from '../../data/schema/rules';

/** A record that conditions make possible without anything happening: it is opened or closed, and has no card. */
export interface Gate {
  readonly collection: CollectionName;
  readonly id: string;
  readonly conditions: readonly Condition[];
  /** The conditions make it vanish. */
  readonly inverted: boolean;
}

const GATED = ['rooms', 'recipes', 'customer_profiles', 'employees', 'dimensions'] as const;

export function ownsItem(item: string): Condition {
  return { address: `key_items.${item}.owned`, op: '>=', value: 1 };
}

export function gatesOf(game: Game): Gate[] {
  const gates: Gate[] = [];
  for (const collection of GATED) {
    for (const [id, { conditions = [] }] of game[collection])
      gates.push({ collection, id, conditions, inverted: false });
  }
  for (const [id, { vanish_conditions = [], required_item }] of game.room_elements) {
    gates.push({ collection: 'room_elements', id, conditions: vanish_conditions, inverted: true });
    if (required_item)
      gates.push({ collection: 'room_elements', id, conditions: [ownsItem(required_item)], inverted: false });
  }
  return gates.filter(({ conditions }) => conditions.length > 0);
}

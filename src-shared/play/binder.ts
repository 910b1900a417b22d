import { parseAddress, rangeOf } from '../data/address';
import type { Game } from '../data/game';
import type { Condition, Effect } from '../data/schema/rules';
import type { Slot, Test, Write } from './rules';

export function indexById(ids: Iterable<string>): Map<string, number> {
  return new Map([...ids].map((id, index) => [id, index]));
}

/** Gives each address a slot the first time that it is named. */
export class Binder {
  readonly slotOf = new Map<string, number>();
  private readonly rooms: ReadonlyMap<string, number>;

  constructor(
    private readonly game: Game,
    readonly slots: Slot[],
  ) {
    this.rooms = indexById(game.rooms.keys());
  }

  slot(address: string, scope: Slot['scope'] = 'visit'): number {
    const known = this.slotOf.get(address);
    if (known !== undefined) return known;
    this.slotOf.set(address, this.slots.length);
    return this.slots.push(this.describe(address, scope)) - 1;
  }

  tests(conditions: readonly Condition[] = []): Test[] {
    return conditions.map(({ address, op, value }) => {
      const [reads, index] = this.source(address);
      return { address, op, value: Number(value), reads, index };
    });
  }

  write({ address, op, value }: Effect): Write {
    return { address, op, value: Number(value), slot: this.slot(address) };
  }

  writes(effects: readonly Effect[] = []): Write[] {
    return effects.map((effect) => this.write(effect));
  }

  private source(text: string): [Test['reads'], number] {
    const address = parseAddress(text);
    if (address?.form === 'player.dimension') return ['dimension', 0];
    if (address?.collection !== 'rooms') return ['slot', this.slot(text)];
    return [address.form === 'rooms.*.current' ? 'current' : 'cleared', this.rooms.get(address.id) ?? this.rooms.size];
  }

  private describe(text: string, scope: Slot['scope']): Slot {
    const address = parseAddress(text);
    if (!address) return { address: text, max: 1, start: 0, scope, setByGame: false };
    const range = rangeOf(this.game, address);
    const setByGame =
      address.form === 'fact.*'
        ? this.game.facts.get(address.id)?.set_by_game === true
        : address.form === 'player.coins' || address.form === 'ingredients.*.owned';
    const isSeat = address.form === 'customer_profiles.*.seated';
    return { address: text, max: range.max, start: range.start, scope: isSeat ? 'visit' : range.scope, setByGame };
  }
}

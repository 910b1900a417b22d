import { type Path, pathTo } from '../change/path';
import { addressIn, rangeOf } from '../data/address';
import type { Game } from '../data/game';
import type { Clause, Condition, Effect } from '../data/schema/rules';
import {
  type Comparison,
  controlSlots,
  type Guard,
  internalSlot,
  type Purpose,
  type Slot,
  type TestOrigin,
  type Write,
} from './rules';

export const NONE: readonly never[] = [];

export function indexById(ids: Iterable<string>): Map<string, number> {
  const indexes = new Map<string, number>();
  for (const id of ids) indexes.set(id, indexes.size);
  return indexes;
}

/** The test that something has not happened yet, and the write that says that it has. */
export interface Once {
  readonly tests: Guard;
  readonly writes: readonly Write[];
}

export const REPEATABLE: Once = { tests: NONE, writes: NONE };

/** Binds conditions and effects to slots, giving each address a slot the first time that it is named. */
export class Binder {
  readonly slots: Slot[] = controlSlots(0, 0, []);
  readonly slotOf = new Map<string, number>();
  readonly rooms: ReadonlyMap<string, number>;
  readonly scenes: ReadonlyMap<string, number>;
  readonly characters: ReadonlyMap<string, number>;

  constructor(readonly game: Game) {
    this.rooms = indexById(game.rooms.keys());
    this.scenes = indexById(game.story_scenes.keys());
    this.characters = indexById(game.characters.keys());
  }

  slot(text: string): number {
    const known = this.slotOf.get(text);
    if (known !== undefined) return known;
    const address = addressIn(this.game.format, text);
    // Only data with errors has such an address. It is read as a value that nothing else names.
    if (!address) return this.add({ ...internalSlot('control', text, 'meta'), key: text });
    const { min, max, start, scope, setByGame } = rangeOf(this.game, address);
    const isSeat = address.form === 'customer_profiles.*.seated';
    return this.add({ kind: 'value', address, key: text, min, max, start, scope: isSeat ? 'visit' : scope, setByGame });
  }

  /** The key of a flag that the rules keep to themselves. */
  internal(purpose: Purpose, name: string | number, scope: Slot['scope']): string {
    const slot = internalSlot(purpose, name, scope);
    if (!this.slotOf.has(slot.key)) this.add(slot);
    return slot.key;
  }

  once(purpose: 'spent' | 'gone', name: string, at: Path): Once {
    const address = this.internal(purpose, name, 'meta');
    return {
      tests: [this.test({ address, op: '==', value: 0 }, at, 'repeat')],
      writes: [this.write({ address, op: 'set', value: 1 }, at, 'implicit')],
    };
  }

  test({ address, op, value }: Condition, at: Path, origin: TestOrigin): Comparison {
    const computed = this.slotOf.has(address) ? undefined : addressIn(this.game.format, address);
    const test = (reads: Comparison['reads'], index: number): Comparison => ({
      address,
      op,
      value: Number(value),
      reads,
      index,
      origin,
      at,
    });
    if (computed?.form === 'player.dimension') return test('dimension', 0);
    if (computed?.form !== 'rooms.*.current' && computed?.form !== 'rooms.*.cleared')
      return test('slot', this.slot(address));
    return test(
      computed.form === 'rooms.*.current' ? 'current' : 'cleared',
      this.rooms.get(computed.id) ?? this.rooms.size,
    );
  }

  /** `clauses` is the list at `key` of what stands at `owner`. */
  guard(
    clauses: readonly Clause[] | undefined,
    owner: Path,
    key: string | number = 'conditions',
    origin: TestOrigin = 'own',
  ): Guard {
    if (!clauses) return NONE;
    return clauses.map((clause, index) => {
      const at = pathTo(owner, key, index);
      if (!clause.any) return this.test(clause, at, origin);
      return { any: clause.any.map((list, rank) => this.guard(list, [...at, 'any'], rank, origin)), origin, at };
    });
  }

  write({ address, op, value }: Effect, at: Path, origin: Write['origin']): Write {
    return { address, op, value: Number(value), slot: this.slot(address), origin, at };
  }

  effects(effects: readonly Effect[] | undefined, owner: Path, key: string): readonly Write[] {
    return effects?.map((effect, index) => this.write(effect, pathTo(owner, key, index), 'effect')) ?? NONE;
  }

  count(address: string, at: Path): Write {
    return this.write({ address, op: 'add', value: 1 }, at, 'implicit');
  }

  private add(slot: Slot): number {
    this.slotOf.set(slot.key, this.slots.length);
    return this.slots.push(slot) - 1;
  }
}

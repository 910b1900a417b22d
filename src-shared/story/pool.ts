import { memoize } from '../change/memo';
import { applied } from '../data/address';
import { isStorable, shown, toNumber, toPrecision, type Value } from '../data/values/value';
import { at, type Rules, type Slot } from './rules';

const ranksOf = memoize((pool: Value[]) => new Map(pool.map((value, rank) => [value, rank])));

/** The rank of a value in a game's pool, which gains it if it is new. */
export function pooled(pool: Value[], value: Value): number {
  const ranks = ranksOf(pool);
  const known = ranks.get(value);
  if (known !== undefined) return known;
  ranks.set(value, pool.length);
  return pool.push(value) - 1;
}

/** The value that a slot's number stands for. */
export function valueInSlot({ slots, pool }: Pick<Rules, 'slots' | 'pool'>, slot: number, stored: number): Value {
  return at(slots, slot).pooled ? (pool[stored] ?? '') : stored;
}

/** The number that a slot holds for a value, within its range. Undefined if it cannot hold it. */
export function numberInSlot(pool: Value[], slot: Slot, value: Value): number | undefined {
  if (!isStorable(value)) return undefined;
  if (slot.pooled === 'any') return pooled(pool, value);
  if (slot.pooled === 'string') return pooled(pool, shown(value));
  const number = toPrecision(toNumber(value));
  if (Number.isNaN(number)) return undefined;
  return slot.pooled ? pooled(pool, number) : applied({ op: 'set', value: Math.trunc(number) + 0 }, 0, slot);
}

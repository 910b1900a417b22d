import { applied, type Bounds, holds, parseAddress, rangeOf } from '../../data/address';
import type { Game } from '../../data/game';
import type { Condition } from '../../data/schema/rules';
import { compile } from '../../story/compile';
import { possibleValues, samplesOf } from '../../story/possible-values';
import type { Change } from './event';

/** Something that changes values, with what is known to hold when it does. */
export interface Cause {
  readonly requires: readonly Condition[];
  readonly changes: readonly Change[];
}

const UNBOUNDED: Bounds = { min: 0, max: Infinity };

/** A value that no slot holds is a room's flag or the dimension. */
function boundsOf(game: Game, address: string): Bounds {
  const { slots, slotOf } = compile(game);
  const slot = slots[slotOf.get(address) ?? -1];
  const computed = slot ? undefined : parseAddress(address);
  return slot ?? (computed ? rangeOf(game, computed) : UNBOUNDED);
}

function allows(known: readonly Condition[], address: string, value: number): boolean {
  return known.every((bound) => bound.address !== address || holds(bound, value));
}

/** The values of an address that `known` allows: enough of them to tell all these conditions apart. */
function samples(game: Game, asked: Condition, known: readonly Condition[], shifts: readonly number[] = []): number[] {
  const { min, max } = boundsOf(game, asked.address);
  const bounds = known.filter(({ address }) => address === asked.address);
  const values: number[] = [];
  const add = (value: number): void => {
    if (value >= min && value <= max && !values.includes(value) && allows(bounds, asked.address, value))
      values.push(value);
  };
  const pinned = bounds.find(({ op }) => op === '==');
  if (pinned) add(Number(pinned.value));
  else {
    for (const { value } of [{ value: min }, asked, ...bounds]) {
      for (const by of [0, ...shifts]) for (const near of [-1, 0, 1]) add(Number(value) - by + near);
    }
  }
  return values;
}

/** Samples that the address can really hold: a value that only ever gains 5 is never 3. */
function heldSamples(game: Game, asked: Condition, known: readonly Condition[], shifts: readonly number[]): number[] {
  const rules = compile(game);
  const [slot, all] = [rules.slotOf.get(asked.address), samples(game, asked, known, shifts)];
  if (slot === undefined) return all;
  const possible = possibleValues(rules, slot);
  if (all.every((value) => value >= possible.from || possible.listed.includes(value))) return all;
  return samplesOf(possible, all).filter((value) => allows(known, asked.address, value));
}

/** Each way in which a cause can move the address of a condition, as a value before and a value after. */
export function moves(game: Game, { requires, changes }: Cause, asked: Condition): [number, number][] {
  const writes = changes.filter(({ effect }) => effect.address === asked.address);
  const bounds = boundsOf(game, asked.address);
  const shifts = writes.filter(({ effect }) => effect.op === 'add').map(({ effect }) => Number(effect.value));
  const found: [number, number][] = [];
  for (const before of heldSamples(game, asked, requires, shifts)) {
    let values = [before];
    for (const { effect, branch, to } of writes) {
      const written =
        to === undefined ? values.map((value) => applied(effect, value, bounds)) : samples(game, asked, []);
      values = branch === undefined ? written : [...new Set([...values, ...written])];
    }
    for (const after of values) found.push([before, after]);
  }
  return found;
}

export function canMakeTrue(game: Game, cause: Cause, condition: Condition): boolean {
  return moves(game, cause, condition).some(([before, after]) => !holds(condition, before) && holds(condition, after));
}

export function canMakeFalse(game: Game, cause: Cause, condition: Condition): boolean {
  return moves(game, cause, condition).some(([before, after]) => holds(condition, before) && !holds(condition, after));
}

export function canHoldAfter(game: Game, cause: Cause, condition: Condition): boolean {
  return moves(game, cause, condition).some(([, after]) => holds(condition, after));
}

export function canHold(game: Game, known: readonly Condition[], condition: Condition): boolean {
  return samples(game, condition, known).some((value) => holds(condition, value));
}

export function implies(game: Game, known: readonly Condition[], condition: Condition): boolean {
  const isMentioned = known.some(({ address }) => address === condition.address);
  return isMentioned && samples(game, condition, known).every((value) => holds(condition, value));
}

/** The lowest value of an address that all these conditions allow. */
export function lowestValue(game: Game, known: readonly Condition[], address: string): number {
  const values = samples(game, { address, op: '>=', value: 0 }, known);
  return values.length > 0 ? Math.min(...values) : 0;
}

export function holdsAtStart(game: Game, condition: Condition): boolean {
  const address = parseAddress(condition.address);
  return address !== undefined && holds(condition, rangeOf(game, address).start);
}

import { memoize } from '../../change/memo';
import { applied, holds, parseAddress, rangeOf } from '../../data/address';
import type { Game } from '../../data/game';
import type { Condition } from '../../data/schema/rules';
import type { Change } from './event';

/** Something that changes values, with what is known to hold when it does. */
export interface Cause {
  readonly requires: readonly Condition[];
  readonly changes: readonly Change[];
}

const maxima = memoize((_: Game) => new Map<string, number>());

function maxOf(game: Game, text: string): number {
  const known = maxima(game).get(text);
  if (known !== undefined) return known;
  const address = parseAddress(text);
  const max = address ? rangeOf(game, address).max : Infinity;
  maxima(game).set(text, max);
  return max;
}

/** The values of an address that `known` allows: enough of them to tell all these conditions apart. */
function samples(game: Game, asked: Condition, known: readonly Condition[], shifts: readonly number[] = []): number[] {
  const max = maxOf(game, asked.address);
  const bounds = known.filter(({ address }) => address === asked.address);
  const values: number[] = [];
  const add = (value: number): void => {
    if (value >= 0 && value <= max && !values.includes(value) && bounds.every((bound) => holds(bound, value)))
      values.push(value);
  };
  const pinned = bounds.find(({ op }) => op === '==');
  if (pinned) add(Number(pinned.value));
  else {
    for (const { value } of [{ value: 0 }, asked, ...bounds]) {
      for (const by of [0, ...shifts]) for (const near of [-1, 0, 1]) add(Number(value) - by + near);
    }
  }
  return values;
}

/** Each way in which a cause can move the address of a condition, as a value before and a value after. */
export function moves(game: Game, { requires, changes }: Cause, asked: Condition): [number, number][] {
  const writes = changes.filter(({ effect }) => effect.address === asked.address);
  const max = maxOf(game, asked.address);
  const shifts = writes.filter(({ effect }) => effect.op === 'add').map(({ effect }) => Number(effect.value));
  const found: [number, number][] = [];
  for (const before of samples(game, asked, requires, shifts)) {
    let values = [before];
    for (const { effect, branch } of writes) {
      const written = values.map((value) => applied(effect, value, max));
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

/** True of a condition that a flag is on, such as being in a room. */
export function asksForTrue(condition: Condition): boolean {
  return holds(condition, 1) && !holds(condition, 0);
}

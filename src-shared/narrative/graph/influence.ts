import { applied, holds, parseAddress, rangeOf } from '../../data/address';
import type { Game } from '../../data/game';
import type { Condition } from '../../data/schema/rules';
import type { Change } from './event';

/** Something that changes values, with what is known to hold when it does. */
export interface Cause {
  readonly requires: readonly Condition[];
  readonly changes: readonly Change[];
}

function maxOf(game: Game, text: string): number {
  const address = parseAddress(text);
  return address ? rangeOf(game, address).max : Infinity;
}

/** The values of an address that `known` allows: enough of them to tell all these conditions apart. */
function samples(game: Game, asked: Condition, known: readonly Condition[], shifts: readonly number[] = []): number[] {
  const max = maxOf(game, asked.address);
  const bounds = known.filter(({ address }) => address === asked.address);
  const edges = [0, ...[asked, ...bounds].map(({ value }) => Number(value))];
  const around = edges.flatMap((edge) => [0, ...shifts].flatMap((by) => [edge - by - 1, edge - by, edge - by + 1]));
  return [...new Set(around)].filter((v) => v >= 0 && v <= max && bounds.every((bound) => holds(bound, v)));
}

/** Each way in which a cause can move the address of a condition, as a value before and a value after. */
export function moves(game: Game, { requires, changes }: Cause, asked: Condition): [number, number][] {
  const writes = changes.filter(({ effect }) => effect.address === asked.address);
  const max = maxOf(game, asked.address);
  const shifts = writes.map(({ effect }) => (effect.op === 'add' ? Number(effect.value) : 0));
  return samples(game, asked, requires, shifts).flatMap((before) => {
    let values = [before];
    for (const { effect, branch } of writes) {
      const written = values.map((value) => applied(effect, value, max));
      values = [...new Set(branch === undefined ? written : [...values, ...written])];
    }
    return values.map((after): [number, number] => [before, after]);
  });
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

/** What an expression gives. A case of an enum is its raw value. */
export type Value = boolean | number | string;

/** A longer text cannot be stored in a fact, so that one which grows for ever is stopped. */
export const LONGEST_STRING = 10_000;

const MOST_DECIMALS = 15;

/** Whole numbers are exact. Decimals have single precision, as in Yarn, where 0.1 + 0.2 is 0.3. */
export function toPrecision(number: number): number {
  if (!Number.isFinite(number)) return number;
  const bounded = Math.max(Number.MIN_SAFE_INTEGER, Math.min(Number.MAX_SAFE_INTEGER, number));
  // Adding 0 turns -0 into 0.
  return (Number.isInteger(bounded) ? bounded : Math.fround(bounded)) + 0;
}

/** A number with exactly so many decimals. A half goes away from 0. */
export function withDecimals(number: number, decimals: number): string {
  const size = Math.abs(number);
  const scale = 10 ** decimals;
  const fraction = Math.floor((size % 1) * scale + 0.5);
  // A percentage may pass 2^53, where a number would print rounded digits.
  const whole = BigInt(Math.floor(size) + (fraction >= scale ? 1 : 0));
  const digits = decimals > 0 ? `${whole}.${String(fraction % scale).padStart(decimals, '0')}` : String(whole);
  return number < 0 && /[1-9]/.test(digits) ? `-${digits}` : digits;
}

/** A value as a player reads it. A decimal has the fewest digits that give it back. */
export function shown(value: Value): string {
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'string' || Number.isInteger(value) || !Number.isFinite(value)) return String(value);
  for (let decimals = 1; decimals < MOST_DECIMALS; decimals++) {
    const digits = withDecimals(value, decimals);
    if (Math.fround(Number(digits)) === Math.fround(value)) return digits;
  }
  return withDecimals(value, MOST_DECIMALS).replace(/\.?0+$/, '');
}

/** A value as JSON and actions write it: 0.1, and not the 0.10000000149 that single precision holds. */
export function written(value: Value): Value {
  if (typeof value !== 'number') return value;
  return Number.isFinite(value) ? Number(shown(value)) : shown(value);
}

const DECIMAL = /^\s*[-+]?(\d+\.?\d*|\.\d+)\s*$/;

export function toNumber(value: Value | undefined): number {
  if (typeof value !== 'string') return Number(value ?? 0);
  return DECIMAL.test(value) ? toPrecision(Number(value)) : Number.NaN;
}

export function toBoolean(value: Value | undefined): boolean {
  return typeof value === 'string' ? value.trim().toLowerCase() === 'true' : Number(value ?? 0) !== 0;
}

/** Whether a fact can hold it. */
export function isStorable(value: Value): boolean {
  return typeof value === 'string'
    ? value.length <= LONGEST_STRING || [...value].length <= LONGEST_STRING
    : Number.isFinite(Number(value));
}

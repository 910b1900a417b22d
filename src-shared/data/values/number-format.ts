import { shown, type Value, withDecimals } from './value';

/** `{{`, `}}`, or `{0}` with its format as the first group. */
const ITEM = /\{\{|\}\}|\{0(?::([^{}]*))?\}/g;
const STANDARD = /^([FNP])(\d)?$/i;
const DIGITS = /^(0+)(?:\.(0*)(#*))?$/;
const MOST_PLACES = 9;

const grouped = (digits: string): string => digits.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));

function formatNumber(number: number, format: string): string | undefined {
  const [, letter, places = '2'] = STANDARD.exec(format.toUpperCase()) ?? [];
  if (letter === 'F') return withDecimals(number, Number(places));
  if (letter === 'N') return grouped(withDecimals(number, Number(places)));
  if (letter === 'P') return `${grouped(withDecimals(number * 100, Number(places)))}%`;
  const [, zeros, needed = '', optional = ''] = DIGITS.exec(format) ?? [];
  if (zeros === undefined || needed.length + optional.length > MOST_PLACES) return undefined;
  return withDecimals(number, needed.length + optional.length)
    .replace(new RegExp(`0{0,${optional.length}}$`), '')
    .replace(/\.$/, '')
    .replace(/\d+/, (whole) => whole.padStart(zeros.length, '0'));
}

/** Yarn's `format("{0:F2}", x)`, for the formats of .NET that dialogue uses. With another, the value shows as it is. */
export function formatted(pattern: string, value: Value): string {
  return pattern.replace(ITEM, (whole, format: string | undefined) => {
    if (whole === '{{' || whole === '}}') return whole.charAt(0);
    return (format && Number.isFinite(value) && formatNumber(Number(value), format)) || shown(value);
  });
}

/** The first format of a pattern that `formatted` does not know. */
export function unknownFormat(pattern: string): string | undefined {
  return [...pattern.matchAll(ITEM)].map(([, format]) => format).find((format) => format && !formatNumber(0, format));
}

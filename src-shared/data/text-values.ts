import { type Address, addressIn } from './address';
import { BASE_SCHEMA, type Format } from './format';

/** `\{`, or a `{name}` with its name as the first group. */
export const PLACEHOLDER = /\\\{|\{([^{}]+)\}/g;

/** The addresses that a text shows as `{ADDRESS}`. */
export function addressesShown(text: string, format: Format): Address[] {
  if (format.version === BASE_SCHEMA || !text.includes('{')) return [];
  return [...text.matchAll(PLACEHOLDER)].flatMap(([, name]) => (name && addressIn(format, name)) || []);
}

/** A text with its values filled in and `\{` as a brace. Any other `{name}` is left for the game. */
export function fillText(text: string, format: Format, read: (address: string) => number): string {
  if (format.version === BASE_SCHEMA) return text;
  return text.replace(PLACEHOLDER, (whole, name: string | undefined) => {
    if (name === undefined) return '{';
    return addressIn(format, name) ? String(read(name)) : whole;
  });
}

/** A text that shows the address `to` wherever it showed `from`. */
export function withAddressShown(text: string, from: string, to: string): string {
  return text.replace(PLACEHOLDER, (whole, name: string | undefined) => (name === from ? `{${to}}` : whole));
}

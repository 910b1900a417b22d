import { type Address, addressIn } from './address';
import { BASE_SCHEMA, type Format } from './format';
import { shown, type Value } from './values/value';

/** `\{`, or a `{name}` with its name as the first group. */
export const PLACEHOLDER = /\\\{|\{([^{}]+)\}/g;

/** Each `{name}` of a text. */
export function namesShown(text: string): string[] {
  return text.includes('{') ? [...text.matchAll(PLACEHOLDER)].flatMap(([, name]) => name ?? []) : [];
}

/** The addresses that a text shows as `{ADDRESS}`. */
export function addressesShown(text: string, format: Format): Address[] {
  return format.version === BASE_SCHEMA ? [] : namesShown(text).flatMap((name) => addressIn(format, name) ?? []);
}

/** A text with its values filled in and `\{` as a brace. A `{name}` that `read` does not know is left for the game. */
export function fillText(text: string, format: Format, read: (name: string) => Value | undefined): string {
  if (format.version === BASE_SCHEMA) return text;
  return text.replace(PLACEHOLDER, (whole, name: string | undefined) =>
    name === undefined ? '{' : shown(read(name) ?? whole),
  );
}

/** A text that shows the address `to` wherever it showed `from`. */
export function withAddressShown(text: string, from: string, to: string): string {
  return text.replace(PLACEHOLDER, (whole, name: string | undefined) => (name === from ? `{${to}}` : whole));
}

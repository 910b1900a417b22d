/** It starts with a letter, since JavaScript sorts keys of digits apart. */
export function randomKey(): string {
  const letters = 'abcdefghijklmnopqrstuvwxyz0123456789';
  return [...crypto.getRandomValues(new Uint8Array(10))].map((byte, i) => letters[byte % (i === 0 ? 26 : 36)]).join('');
}

/** The offset just past the string that opens at `start`. */
export function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let slashes = 0;
    while (text.charCodeAt(at - 1 - slashes) === 92) slashes++;
    if (slashes % 2 === 0) return at + 1;
  }
  return text.length;
}

/** The offset just past the value that starts at `start`, in valid JSON. */
export function endOfValue(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const char = text.charCodeAt(at);
    if (char === 34) at = endOfString(text, at) - 1;
    else if (char === 123 || char === 91) depth++;
    else if (char === 125 || char === 93) {
      if (--depth < 0) return at;
    } else if (depth === 0 && (char === 44 || char <= 32)) return at;
  }
  return text.length;
}

/** The offset of the next character that is neither white space nor the given punctuation. */
export function skipPast(text: string, start: number, punctuation: string): number {
  let at = start;
  while (at < text.length && (text.charCodeAt(at) <= 32 || text[at] === punctuation)) at++;
  return at;
}

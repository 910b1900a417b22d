/** A word, number or sign as it is written. A string's `text` is what it holds, and a doc comment's what it says. */
export interface Token {
  readonly kind: 'word' | 'number' | 'string' | 'name' | 'sign' | 'doc' | 'newline';
  readonly text: string;
}

export type Tokens = readonly Token[];

const COMMON = String.raw`(?<number>0[xXbB][\da-fA-F_]+|(?:\d[\d_]*(?:\.(?![A-Za-z_])[\d_]*)?|\.\d+)(?:[eE][-+]?\d+)?)[fFdDmMlLuU]*|(?<word>[\p{L}_][\p{L}\p{N}_]*)|(?<sign><<|>>|\*\*|[-+*/=!<>]=|=>|->|\S)`;
const QUOTED = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;

/** In GDScript, a `newline` holds the next line's indent. */
export const GDSCRIPT: RegExp = new RegExp(
  String.raw`##(?<doc>[^\n]*)|#[^\n]*|\\\n|\n(?<newline>[ \t]*)|(?<prefix>[&^r]?)(?<string>""".*?"""|'''.*?'''|${QUOTED})|${COMMON}`,
  'gsu',
);
export const CSHARP: RegExp = new RegExp(
  String.raw`///(?<doc>[^\n]*)|//[^\n]*|/\*.*?\*/|#[^\n]*|(?<prefix>[@$]*)(?<string>""".*?"""|(?<=@)"(?:""|[^"])*"|${QUOTED})|${COMMON}`,
  'gsu',
);

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f', '\n': '' };

function stringToken(quoted: string, prefix: string): Token {
  const width = /^("""|''').{3}/s.test(quoted) ? 3 : 1;
  const raw = quoted.slice(width, -width);
  // What an interpolated string holds is known only when the game runs.
  if (prefix.includes('$')) return { kind: 'sign', text: '$' };
  if (prefix === 'r' || prefix === '@')
    return { kind: 'string', text: prefix === '@' ? raw.replaceAll('""', '"') : raw };
  const text = raw.replace(/\\(u[\da-fA-F]{4}|.)/gs, (_, code: string) =>
    code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
  );
  return { kind: prefix === '&' ? 'name' : 'string', text };
}

export function tokensOf(source: string, language: RegExp): Token[] {
  const tokens: Token[] = [];
  for (const { groups = {} } of source.replaceAll('\r\n', '\n').matchAll(language)) {
    if (groups.string !== undefined) tokens.push(stringToken(groups.string, groups.prefix ?? ''));
    for (const kind of ['word', 'sign', 'newline', 'number', 'doc'] as const) {
      const text = groups[kind];
      if (text !== undefined) tokens.push({ kind, text });
    }
  }
  return tokens;
}

/** Whether a token is one of these words or signs, and no string that spells it. */
export function is(token: Token | undefined, ...texts: string[]): boolean {
  return (token?.kind === 'sign' || token?.kind === 'word') && texts.includes(token.text);
}

export function depthChange(token: Token): number {
  return Number(is(token, '(', '[', '{')) - Number(is(token, ')', ']', '}'));
}

/** The index of the first of these words or signs that no bracket encloses, from `start` on; else the length. */
export function findOutside(tokens: Tokens, start: number, ...texts: string[]): number {
  let depth = 0;
  for (let at = start; at < tokens.length; at++) {
    const token = tokens[at];
    if (depth === 0 && is(token, ...texts)) return at;
    if (token) depth += depthChange(token);
  }
  return tokens.length;
}

/** The index of the bracket that closes the one at `open`. */
export function closeOf(tokens: Tokens, open: number): number {
  return findOutside(tokens, open + 1, ')', ']', '}');
}

export function splitAt(tokens: Tokens, separator: string): Tokens[] {
  const parts: Tokens[] = [];
  for (let at = 0; at < tokens.length; ) {
    const end = findOutside(tokens, at, separator);
    if (end > at) parts.push(tokens.slice(at, end));
    at = end + 1;
  }
  return parts;
}

/** What stands between the bracket at `open` and its match, cut at the commas. */
export function listAt(tokens: Tokens, open: number): Tokens[] {
  const inside = tokens.slice(open + 1, closeOf(tokens, open));
  return splitAt(
    inside.filter(({ kind }) => kind !== 'doc'),
    ',',
  );
}

export function spell(tokens: Tokens): string {
  return tokens.map(({ kind, text }) => (kind === 'string' || kind === 'name' ? JSON.stringify(text) : text)).join('');
}

import type { Value } from '../data/values/value';

type Shape =
  | { readonly kind: 'constant'; readonly value: Value; readonly isDecimal: boolean }
  /** `gold`, `Player.stats.luck` or `Flags.seen["cave"]`. */
  | { readonly kind: 'path'; readonly steps: readonly string[] }
  | { readonly kind: 'call'; readonly callee: Code; readonly args: readonly Code[] }
  | { readonly kind: 'list'; readonly args: readonly Code[] }
  /** An assignment too. */
  | { readonly kind: 'operation'; readonly op: string; readonly args: readonly Code[] }
  /** What only Godot can work out, such as `null` or `items[rank]`. */
  | { readonly kind: 'other' };

/** An expression of a `.dialogue` file. */
export type Code = Shape & { readonly source: string };

const TOKEN = /[&^]?(?:"[^"]*"|'[^']*')|\d+(?:\.\d+)?|[\p{L}_][\p{L}\p{M}\d_]*|[-+*/<>=!]=|&&|\|\||\?\.|#.*|\S/gu;
const NAME = /^[\p{L}_][\p{L}\p{M}\d_]*$/u;
const SYNONYMS = new Map(Object.entries({ '&&': 'and', '||': 'or', '!': 'not' }));
export const ASSIGNMENTS = ['=', '+=', '-=', '*=', '/='];
export const COMPARISONS = ['==', '!=', '<', '<=', '>', '>=', 'in'];
/** From the loosest to the tightest. Unlike in GDScript, `and` binds like `or`, and `not` tighter than `==`. */
const LEVELS = [ASSIGNMENTS, ['and', 'or'], COMPARISONS, ['not'], ['+', '-'], ['*', '/', '%']];
const MOST_TOKENS = 300;

class Unparsed extends Error {}

class CodeParser {
  private position = 0;
  private readonly tokens: RegExpExecArray[];

  constructor(private readonly source: string) {
    this.tokens = [...source.matchAll(TOKEN)].filter(([token]) => !token.startsWith('#'));
  }

  whole(): Code {
    if (this.tokens.length > MOST_TOKENS) throw new Unparsed();
    const code = this.level(0);
    this.take(':');
    if (this.position < this.tokens.length) throw new Unparsed();
    return code;
  }

  private take(...wanted: readonly string[]): string | undefined {
    const written = this.tokens[this.position]?.[0] ?? '';
    const token = SYNONYMS.get(written) ?? written;
    if (!wanted.includes(token)) return undefined;
    this.position++;
    return token;
  }

  private since(start: number, shape: Shape): Code {
    const last = this.tokens[this.position - 1];
    return { ...shape, source: this.source.slice(this.tokens[start]?.index, last && last.index + last[0].length) };
  }

  private level(rank: number): Code {
    const start = this.position;
    const operators = LEVELS[rank];
    if (!operators) return this.operand();
    if (operators.includes('not'))
      return this.take('not')
        ? this.since(start, { kind: 'operation', op: 'not', args: [this.level(rank)] })
        : this.level(rank + 1);
    let left = this.level(rank + 1);
    for (let op = this.take(...operators); op; op = this.take(...operators))
      left = this.since(start, { kind: 'operation', op, args: [left, this.level(rank + 1)] });
    return left;
  }

  private list(close: string): Code[] {
    const items: Code[] = [];
    while (!this.take(close)) {
      items.push(this.level(0));
      this.take(',', ':');
    }
    return items;
  }

  private operand(): Code {
    const start = this.position;
    let code = this.atom();
    for (let sign = this.take('.', '?.', '(', '['); sign; sign = this.take('.', '?.', '(', '[')) {
      if (sign === '(') {
        code = this.since(start, { kind: 'call', callee: code, args: this.list(')') });
        continue;
      }
      const [key] = sign === '[' ? this.list(']') : [];
      const step = sign === '[' ? key?.kind === 'constant' && key.value : this.tokens[this.position++]?.[0];
      const isStep = sign !== '?.' && typeof step === 'string' && NAME.test(step);
      code = this.since(
        start,
        isStep && code.kind === 'path' ? { kind: 'path', steps: [...code.steps, step] } : { kind: 'other' },
      );
    }
    return code;
  }

  private atom(): Code {
    const start = this.position;
    const [token = ''] = this.tokens[this.position++] ?? [];
    const constant = (value: Value, isDecimal = false): Code =>
      this.since(start, { kind: 'constant', value, isDecimal });
    if (token === '(') {
      const inner = this.level(0);
      if (!this.take(')')) throw new Unparsed();
      return this.since(start, inner);
    }
    if (token === '-') {
      const inner = this.operand();
      return inner.kind === 'constant' && typeof inner.value === 'number'
        ? constant(0 - inner.value, inner.isDecimal)
        : this.since(start, { kind: 'operation', op: 'negate', args: [inner] });
    }
    if (token === '[') return this.since(start, { kind: 'list', args: this.list(']') });
    if (token === '{') this.list('}');
    if (token === '{' || token === 'null' || /^\d{16}/.test(token)) return this.since(start, { kind: 'other' });
    if (/^[&^]?["']./.test(token))
      return token.includes('\\') ? this.since(start, { kind: 'other' }) : constant(token.replace(/^[&^]?.|.$/g, ''));
    if (/^\d/.test(token)) return constant(Number(token), token.includes('.'));
    if (/^(true|false)$/i.test(token)) return constant(token.toLowerCase() === 'true');
    if (!NAME.test(token)) throw new Unparsed();
    return this.since(start, { kind: 'path', steps: [token] });
  }
}

/** It never throws: what cannot be parsed is left to Godot whole. */
export function parseCode(source: string): Code {
  try {
    return new CodeParser(source).whole();
  } catch (error) {
    if (error instanceof Unparsed) return { kind: 'other', source: source.trim() };
    throw error;
  }
}

/** The cases of a `when`, each as a condition on `subject`. */
export function casesOf(subject: string, source: string): Code {
  const cases: string[] = [];
  const list = source.replace(/\s*:?\s*(#[^"']*)?$/, '');
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of `${list},`.matchAll(TOKEN)) {
    depth += Number('([{'.includes(token)) - Number(')]}'.includes(token));
    if (token !== ',' || depth > 0) continue;
    cases.push(list.slice(start, index).trim());
    start = index + 1;
  }
  const tests = cases.map((one) => (/^([<>]|[=!]=|in )/.test(one) ? `${subject} ${one}` : `${subject} == (${one})`));
  return parseCode(tests.join(' or '));
}

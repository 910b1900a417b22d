import { isOperation, type Operation } from '../data/values/operations';
import type { Value } from '../data/values/value';
import { fault, type ScriptFault } from './problem';

/** An expression as it is written, before its names are looked up. */
export type Syntax =
  | { readonly kind: 'constant'; readonly value: Value }
  | { readonly kind: 'variable'; readonly name: string }
  | { readonly kind: 'call'; readonly name: string; readonly args: readonly Syntax[] }
  /** `Food.Pear`, `.Pear`, `Player.health` or `Skills.has("swim")`. */
  | { readonly kind: 'member'; readonly owner: string; readonly name: string; readonly args: Syntax[] | undefined }
  | { readonly kind: 'operation'; readonly op: Operation; readonly args: Syntax[] };

// Sources for regular expressions with the `u` flag. Yarn takes emoji in names.
export const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
export const BRACES = String.raw`\{(?:${QUOTED}|[^"{}])*\}`;
export const NAME = String.raw`[\p{L}_\u{10000}-\u{EFFFD}][\p{L}\p{M}\d_\u{10000}-\u{EFFFD}]*`;

export const quote = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;
export const unquote = (text: string): string => text.slice(1, -1).replace(/\\(["\\])/g, '$1');

const TOKEN = new RegExp(String.raw`${QUOTED}|\d+(?:\.\d+)?|\$?${NAME}|[<>=!]=|&&|\|\||\S`, 'gu');
const WORD = new RegExp(`^${NAME}$`, 'u');

/** What Yarn takes as a node's title, or after `$`. */
export const isIdentifier = (word: string): boolean => WORD.test(word);

const SYNONYMS = new Map(
  Object.entries({
    is: '==',
    eq: '==',
    neq: '!=',
    lt: '<',
    gt: '>',
    lte: '<=',
    gte: '>=',
    '&&': 'and',
    '||': 'or',
    '^': 'xor',
    '!': 'not',
  }),
);

/** From the loosest to the tightest. In Yarn `and`, `or` and `xor` bind alike, from left to right. */
export const LEVELS: readonly (readonly Operation[])[] = [
  ['and', 'or', 'xor'],
  ['==', '!='],
  ['<', '<=', '>', '>='],
  ['+', '-'],
  ['*', '/', '%'],
];
const MOST_TOKENS = 2000;
const MOST_NESTING = 40;

const tooDeep = (): ScriptFault =>
  fault(
    `An expression nests ${MOST_NESTING} levels at most.`,
    `Une expression s’imbrique sur ${MOST_NESTING} niveaux au plus.`,
  );

function heightOf(syntax: Syntax): number {
  return 'args' in syntax ? 1 + Math.max(0, ...(syntax.args ?? []).map(heightOf)) : 0;
}

class ExpressionParser {
  private position = 0;

  constructor(private readonly tokens: readonly string[]) {}

  whole(): Syntax {
    const syntax = this.level(0, 0);
    if (this.position < this.tokens.length) throw this.unexpected();
    if (heightOf(syntax) > MOST_NESTING) throw tooDeep();
    return syntax;
  }

  private unexpected(): ScriptFault {
    const token = this.tokens[this.position];
    if (token === undefined) return fault('The expression stops short.', 'L’expression est incomplète.');
    if (token === '=') return fault('To compare, write == and not =.', 'Pour comparer, écrivez == et non =.');
    return fault(`“${token}” is not expected here.`, `« ${token} » n’est pas attendu ici.`);
  }

  private take(...wanted: readonly string[]): string | undefined {
    const written = this.tokens[this.position] ?? '';
    const token = SYNONYMS.get(written) ?? written;
    if (!wanted.includes(token)) return undefined;
    this.position++;
    return token;
  }

  private close(): void {
    if (!this.take(')')) throw this.unexpected();
  }

  private level(rank: number, depth: number): Syntax {
    const operators = LEVELS[rank];
    if (!operators) return this.operand(depth);
    let left = this.level(rank + 1, depth);
    for (let op = this.take(...operators); op && isOperation(op); op = this.take(...operators)) {
      const right = this.level(rank + 1, depth);
      if (left.kind === 'operation' && left.op === op) left.args.push(right);
      else left = { kind: 'operation', op, args: [left, right] };
    }
    return left;
  }

  private argumentList(depth: number): Syntax[] | undefined {
    if (!this.take('(')) return undefined;
    const args: Syntax[] = [];
    if (this.take(')')) return args;
    do args.push(this.level(0, depth + 1));
    while (this.take(','));
    this.close();
    return args;
  }

  private member(owner: string, depth: number): Syntax {
    const name = this.tokens[this.position] ?? '';
    if (!isIdentifier(name)) throw this.unexpected();
    this.position++;
    return { kind: 'member', owner, name, args: owner === '' ? undefined : this.argumentList(depth) };
  }

  private operand(depth: number): Syntax {
    if (depth > MOST_NESTING) throw tooDeep();
    if (this.take('not')) return { kind: 'operation', op: 'not', args: [this.operand(depth + 1)] };
    if (this.take('-')) {
      const inner = this.operand(depth + 1);
      return inner.kind === 'constant' && typeof inner.value === 'number'
        ? { kind: 'constant', value: 0 - inner.value }
        : { kind: 'operation', op: 'negate', args: [inner] };
    }
    if (this.take('(')) {
      const inner = this.level(0, depth + 1);
      this.close();
      return inner;
    }
    if (this.take('.')) return this.member('', depth);
    const token = this.tokens[this.position] ?? '';
    if (!/^(?:["$].|\d)/su.test(token) && !isIdentifier(token)) throw this.unexpected();
    this.position++;
    if (token === 'true' || token === 'false') return { kind: 'constant', value: token === 'true' };
    if (token.startsWith('"')) return { kind: 'constant', value: unquote(token) };
    if (token.startsWith('$')) return { kind: 'variable', name: token.slice(1) };
    if (/^\d/.test(token)) return { kind: 'constant', value: numberOf(token) };
    if (this.take('.')) return this.member(token, depth);
    const args = this.argumentList(depth);
    if (args) return { kind: 'call', name: token, args };
    throw fault(
      `“${token}” is no value. A variable starts with $, as in $${token}, and a text stands in quotes.`,
      `« ${token} » n’est pas une valeur. Une variable commence par $, comme $${token}, et un texte se met entre guillemets.`,
    );
  }
}

function numberOf(digits: string): number {
  if (Number(digits) <= Number.MAX_SAFE_INTEGER) return Number(digits);
  throw fault('A number has 15 digits at most.', 'Un nombre a 15 chiffres au plus.');
}

export function parseExpression(source: string): Syntax {
  const tokens = source.match(TOKEN) ?? [];
  if (tokens.length > MOST_TOKENS) throw fault('This expression is too long.', 'Cette expression est trop longue.');
  return new ExpressionParser(tokens).whole();
}

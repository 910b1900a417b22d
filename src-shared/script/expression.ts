import { fault, type ScriptFault } from './problem';

export type Expression =
  | { readonly kind: 'constant'; readonly value: number | boolean | string }
  | { readonly kind: 'variable'; readonly name: string }
  | { readonly kind: 'call'; readonly name: string; readonly args: readonly Expression[] }
  | { readonly kind: 'not'; readonly of: Expression }
  | { readonly kind: 'binary'; readonly op: string; readonly left: Expression; readonly right: Expression };

/** A string in quotes, as a source for regular expressions. */
export const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;

export const quote = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;
export const unquote = (text: string): string => text.slice(1, -1).replace(/\\(["\\])/g, '$1');

const TOKEN = new RegExp(String.raw`${QUOTED}|\d+(?:\.\d+)?|\$?[\p{L}_][\p{L}\p{M}\d_]*|[<>=!]=|&&|\|\||\S`, 'gu');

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
const LEVELS = [
  ['and', 'or', 'xor'],
  ['==', '!='],
  ['<', '<=', '>', '>='],
  ['+', '-'],
  ['*', '/', '%'],
];
const MOST_TOKENS = 2000;
const MOST_NESTING = 40;

const ARITHMETIC = new Map<string, (a: number, b: number) => number>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => a / b],
  ['%', (a, b) => a % b],
]);

function binary(op: string, left: Expression, right: Expression): Expression {
  const compute = ARITHMETIC.get(op);
  if (compute && left.kind === 'constant' && right.kind === 'constant')
    if (typeof left.value === 'number' && typeof right.value === 'number')
      return { kind: 'constant', value: compute(left.value, right.value) };
  return { kind: 'binary', op, left, right };
}

const tooLong = (): ScriptFault => fault('This expression is too long.', 'Cette expression est trop longue.');

class ExpressionParser {
  private position = 0;

  constructor(private readonly tokens: readonly string[]) {}

  whole(): Expression {
    const expression = this.level(0, 0);
    if (this.position < this.tokens.length) throw this.unexpected();
    return expression;
  }

  private unexpected(): ScriptFault {
    const token = this.tokens[this.position];
    if (token === undefined) return fault('The expression stops short.', 'L’expression est incomplète.');
    if (token === '=') return fault('To compare, write == and not =.', 'Pour comparer, écrivez == et non =.');
    return fault(`“${token}” is not expected here.`, `« ${token} » n’est pas attendu ici.`);
  }

  private take(...wanted: readonly string[]): string | undefined {
    const token = this.tokens[this.position];
    if (token === undefined || !wanted.includes(token)) return undefined;
    this.position++;
    return token;
  }

  private close(): void {
    if (!this.take(')')) throw this.unexpected();
  }

  private level(rank: number, depth: number): Expression {
    const operators = LEVELS[rank];
    if (!operators) return this.operand(depth);
    let left = this.level(rank + 1, depth);
    for (let op = this.take(...operators); op; op = this.take(...operators))
      left = binary(op, left, this.level(rank + 1, depth));
    return left;
  }

  private operand(depth: number): Expression {
    if (depth > MOST_NESTING) throw tooLong();
    if (this.take('not')) return { kind: 'not', of: this.operand(depth + 1) };
    if (this.take('-')) return binary('-', { kind: 'constant', value: 0 }, this.operand(depth + 1));
    if (this.take('(')) {
      const inner = this.level(0, depth + 1);
      this.close();
      return inner;
    }
    const token = this.tokens[this.position] ?? '';
    if (!/^(?:["$].|[\p{L}\d_])/su.test(token)) throw this.unexpected();
    this.position++;
    if (token === 'true' || token === 'false') return { kind: 'constant', value: token === 'true' };
    if (token.startsWith('"')) return { kind: 'constant', value: unquote(token) };
    if (token.startsWith('$')) return { kind: 'variable', name: token.slice(1) };
    if (/^\d/.test(token)) return { kind: 'constant', value: Number(token) };
    if (!this.take('('))
      throw fault(
        `“${token}” is no value. A variable starts with $, as in $${token}.`,
        `« ${token} » n’est pas une valeur. Une variable commence par $, comme $${token}.`,
      );
    const args: Expression[] = [];
    if (this.take(')')) return { kind: 'call', name: token, args };
    do args.push(this.level(0, depth + 1));
    while (this.take(','));
    this.close();
    return { kind: 'call', name: token, args };
  }
}

export function parseExpression(source: string): Expression {
  const tokens = (source.match(TOKEN) ?? []).map((token) => SYNONYMS.get(token) ?? token);
  if (tokens.length > MOST_TOKENS) throw tooLong();
  return new ExpressionParser(tokens).whole();
}

export function arithmeticFault(): ScriptFault {
  return fault(
    'Arithmetic or comparison between values cannot be stored. A value is compared with, set to or moved by a fixed number.',
    'Un calcul ou une comparaison entre valeurs ne peut pas être stocké. Une valeur se compare à un nombre fixe, le reçoit ou en varie.',
  );
}

/** The yes, no or whole number that an expression must be. */
export function constantOf(expression: Expression): number | boolean {
  if (expression.kind !== 'constant') throw arithmeticFault();
  const { value } = expression;
  if (typeof value === 'string')
    throw fault(
      'String values cannot be stored. A value is true, false or a whole number.',
      'Une chaîne ne peut pas être stockée. Une valeur est true, false ou un nombre entier.',
    );
  if (typeof value === 'number' && !Number.isSafeInteger(value))
    throw fault(
      `${value} cannot be stored: numbers are whole, and have 15 digits at most.`,
      `${value} ne peut pas être stocké : les nombres sont entiers, de 15 chiffres au plus.`,
    );
  return value === 0 ? 0 : value;
}

import { parseAddress } from '../data/address';
import type { Expression } from '../data/schema/expression';
import { COMPARISONS } from '../data/schema/rules';
import { isOperation, type Operation } from '../data/values/operations';
import type { Value } from '../data/values/value';
import { isIdentifier, LEVELS, quote } from './expression';
import type { NameBook } from './names';
import { Unprintable } from './problem';
import { printCall, printValue } from './vocabulary';

/** `level` is the rank in `LEVELS` of its outermost operator. */
interface Printed {
  readonly text: string;
  readonly level: number;
}

const tight = (text: string): Printed => ({ text, level: LEVELS.length });
const within = ({ text, level }: Printed, least: number): string => (level < least ? `(${text})` : text);

/** Yarn has no exponents. */
export function printConstant(value: Value): string {
  if (typeof value === 'string') return quote(value);
  return typeof value === 'number' && /e-/.test(String(value)) ? value.toFixed(20).replace(/\.?0+$/, '') : `${value}`;
}

function identifier(word: string): string {
  if (!isIdentifier(word)) throw new Unprintable();
  return word;
}

const callOf = (names: NameBook, name: string, args: readonly Expression[]): Printed =>
  tight(`${name}(${args.map((inner) => printExpression(names, inner)).join(', ')})`);

/** A comparison that one of our words makes, such as `has("Key")`. */
function printTest(
  names: NameBook,
  written: Operation,
  [subject, value, more]: readonly Expression[],
): string | undefined {
  const op = COMPARISONS.find((one) => one === written);
  const address = typeof subject === 'object' && 'address' in subject ? parseAddress(subject.address) : undefined;
  return op && address && typeof value === 'number' && more === undefined
    ? printCall(names, address, { op, value })
    : undefined;
}

function printOperation(names: NameBook, op: Operation, args: readonly Expression[]): Printed {
  const level = LEVELS.findIndex((operators) => operators.includes(op));
  if (op === 'not' || op === 'negate') {
    const [only, more] = args;
    if (only === undefined || more !== undefined) throw new Unprintable();
    return tight((op === 'not' ? 'not ' : '-') + within(printPart(names, only), LEVELS.length));
  }
  if (level < 0) return callOf(names, op, args);
  if (args.length < 2) throw new Unprintable();
  const word = printTest(names, op, args);
  if (word) return tight(word);
  // Readers expect `and` to come before `or`, so a mix of them always has its parentheses.
  const sides = args.map((inner, rank) => within(printPart(names, inner), rank > 0 || level === 0 ? level + 1 : level));
  return { text: sides.join(` ${op} `), level };
}

function printFunction(names: NameBook, id: string, args: readonly Expression[]): Printed {
  const { story_functions: functions, story_enums: enums } = names.game;
  const member = functions.get(id)?.member ?? '';
  const [owner = '', ...rest] = member.split('.');
  const isMember = rest.length === 1 && [owner, ...rest].every(isIdentifier) && names.functionOf(member) === id;
  if (isMember && names.dialect === 'editor' && !enums.has(owner))
    return args.length > 0 ? callOf(names, member, args) : tight(member);
  if (isOperation(id)) throw new Unprintable();
  return callOf(names, identifier(id), args);
}

function printPart(names: NameBook, expression: Expression): Printed {
  if (typeof expression !== 'object') return tight(printConstant(expression));
  if ('enum' in expression) {
    // Without its enum, it would read as the member of an autoload.
    if (!names.game.story_enums.has(expression.enum)) throw new Unprintable();
    return tight(`${identifier(expression.enum)}.${identifier(expression.case)}`);
  }
  if ('function' in expression) return printFunction(names, expression.function, expression.args);
  if ('scene' in expression) return tight(quote(expression.scene));
  if ('op' in expression) {
    const { op, args } = expression;
    const [first] = args;
    const isOfScene =
      /^(visited|has_any)/.test(op) && args.length === 1 && typeof first === 'object' && 'scene' in first;
    const title = isOfScene && names.wordFor('story_scenes', { collection: 'story_scenes', id: first.scene });
    return printOperation(names, op, title ? [title] : args);
  }
  const address = parseAddress(expression.address);
  if (!address) throw new Unprintable();
  return tight(printValue(names, address));
}

export function printExpression(names: NameBook, expression: Expression): string {
  return printPart(names, expression).text;
}

/** As one side of an `and` or an `or`. */
export function printOperand(names: NameBook, expression: Expression): string {
  return within(printPart(names, expression), 1);
}

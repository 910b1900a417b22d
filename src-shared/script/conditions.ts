import { holds, OPPOSITE_SIDES, OPPOSITES, parseAddress } from '../data/address';
import type { Expression } from '../data/schema/expression';
import { type Clause, COMPARISONS, type Condition } from '../data/schema/rules';
import { quote } from './expression';
import type { LineReader } from './line-reader';
import type { NameBook } from './names';
import { printExpression, printOperand } from './print-expression';
import { wholeConstantOf } from './read-expression';
import { printCall, printValue } from './vocabulary';

type Test = Pick<Condition, 'op' | 'value'>;

const YES: Test = { op: '==', value: true };
/** Each `xor` doubles what it holds. */
const MOST_PARTS = 2000;
/** Each “or” inside an “and” takes three of the levels that a JSON file may have. */
const MOST_NESTING = 4;

function opposite({ op, value }: Test): Test {
  return op === '==' && typeof value === 'boolean' ? { op, value: !value } : { op: OPPOSITES[op], value };
}

function either(lists: Clause[][]): Clause[] {
  return [{ any: lists.flatMap((list) => (list.length === 1 && list[0]?.any) || [list]) }];
}

function nestingOf(clauses: readonly Clause[]): number {
  return Math.max(0, ...clauses.map(({ any }) => (any ? 1 + Math.max(0, ...any.map(nestingOf)) : 0)));
}

/** Turns an expression into comparisons, which have no `not`: it is pushed down to them. */
class Comparisons {
  /** False once a part is met that no comparison can say. */
  isPossible = true;
  private parts = 0;

  constructor(
    private readonly names: NameBook,
    private readonly keepsCount: boolean,
  ) {}

  all(expression: Expression, wanted: boolean): Clause[] {
    if (++this.parts > MOST_PARTS || !this.isPossible) return this.giveUp();
    if (typeof expression === 'boolean' && !this.keepsCount) return expression === wanted ? [] : either([]);
    if (typeof expression !== 'object' || !('op' in expression)) return this.truth(expression, wanted);
    const { op, args } = expression;
    const [left = 0, right = 0] = args;
    if (op === 'not') return this.all(left, !wanted);
    if (op === 'and' || op === 'or') {
      const sides = args.map((inner) => this.all(inner, wanted));
      return (op === 'and') === wanted ? sides.flat() : either(sides);
    }
    if (op === 'xor' && !this.keepsCount) {
      const rest = args.length > 2 ? { op, args: args.slice(1) } : right;
      return either([true, false].map((side) => [...this.all(left, side), ...this.all(rest, side !== wanted)]));
    }
    const comparison = args.length === 2 && COMPARISONS.find((one) => one === op);
    if (!comparison) return this.giveUp();
    return wholeConstantOf(left) === undefined
      ? this.comparison(left, comparison, right, wanted)
      : this.comparison(right, OPPOSITE_SIDES[comparison], left, wanted);
  }

  private giveUp(): Clause[] {
    this.isPossible = false;
    return [];
  }

  private truth(expression: Expression, wanted: boolean): Clause[] {
    const address = this.names.wholeAddress(expression);
    if (address === undefined) return this.giveUp();
    const isNumber = typeof expression === 'object' && 'op' in expression;
    const test: Test = isNumber || this.names.typeAt(address) === 'number' ? { op: '!=', value: 0 } : YES;
    return [{ address, ...(wanted ? test : opposite(test)) }];
  }

  /** `$flag == 1` reads as `$flag` does, which is how it prints. */
  private typed(address: string, test: Test): Test {
    const type = this.names.typeAt(address);
    if (type === 'number') return { op: test.op, value: Number(test.value) };
    if (type !== 'bool') return test;
    return holds(test, 0) === holds(test, 1)
      ? { op: test.op, value: Number(test.value) }
      : { op: '==', value: holds(test, 1) };
  }

  private comparison(subject: Expression, op: Test['op'], other: Expression, wanted: boolean): Clause[] {
    const value = wholeConstantOf(other);
    const address = this.names.wholeAddress(subject);
    if (value === undefined) return this.giveUp();
    if (address !== undefined)
      return [{ address, ...this.typed(address, wanted ? { op, value } : opposite({ op, value })) }];
    const isLogic = typeof value === 'boolean' && (op === '==' || op === '!=');
    return isLogic ? this.all(subject, (value === (op === '==')) === wanted) : this.giveUp();
  }
}

/**
 * A condition as it is stored: plain comparisons wherever they say the same. With `keepsCount` they must also be as
 * many as Yarn counts, since a group prefers the candidate that has the most.
 */
export function clausesOf(reader: LineReader, condition: Expression, keepsCount = false): Clause[] {
  const isChain = typeof condition === 'object' && 'op' in condition && condition.op === 'and';
  return (isChain ? condition.args : [condition]).flatMap((part): Clause[] => {
    const comparisons = new Comparisons(reader.names, keepsCount);
    const clauses = comparisons.all(part, true);
    if (!comparisons.isPossible || nestingOf(clauses) > MOST_NESTING) return [{ holds: reader.check(part, 'bool') }];
    if (clauses.some(({ any }) => any)) reader.requireLatest('“or”', '« or »');
    return clauses;
  });
}

/** Yarn compares no yes or no with a number, which stored comparisons may do. */
function printComparison(names: NameBook, condition: Condition): string {
  const { op, value } = condition;
  const address = parseAddress(condition.address);
  if (!address) return `value(${quote(condition.address)}) ${op} ${value}`;
  const subject = printValue(names, address);
  const type = names.typeAt(address.text);
  if (type === 'number') {
    const test = { op, value: Number(value) };
    const denied = printCall(names, address, opposite(test));
    return printCall(names, address, test) ?? (denied ? `not ${denied}` : `${subject} ${op} ${test.value}`);
  }
  if (type !== 'bool' && typeof value === 'number') return `${subject} ${op} ${value}`;
  if (holds(condition, 0) === holds(condition, 1)) return `number(${subject}) ${op} ${Number(value)}`;
  return holds(condition, 1) ? subject : `not ${subject}`;
}

export function printConditions(names: NameBook, clauses: readonly Clause[], isOperand = false): string {
  const grouped = (text: string, isNeeded: boolean): string => (isNeeded ? `(${text})` : text);
  const parts = clauses.map((clause) => {
    if ('holds' in clause)
      return (isOperand || clauses.length > 1 ? printOperand : printExpression)(names, clause.holds);
    if (!clause.any) return printComparison(names, clause);
    const lists = clause.any.map((list) => grouped(printConditions(names, list, true), list.length > 1));
    return grouped(lists.join(' or ') || 'false', clauses.length > 1 && lists.length > 0);
  });
  return parts.join(' and ') || 'true';
}

import { type Address, parseAddress, rangeOf } from '../data/address';
import { readGame } from '../data/game';
import { type Clause, COMPARISONS, type Condition } from '../data/schema/rules';
import { arithmeticFault, constantOf, type Expression, parseExpression, quote } from './expression';
import type { LineReader } from './line-reader';
import type { NameBook } from './names';
import { fault } from './problem';
import { printCall, printValue, readValue } from './vocabulary';

type Op = Condition['op'];
type Test = Pick<Condition, 'op' | 'value'>;

const OPPOSITE: Readonly<Record<Op, Op>> = { '==': '!=', '!=': '==', '<': '>=', '>=': '<', '>': '<=', '<=': '>' };
const MIRRORED: Readonly<Record<Op, Op>> = { '==': '==', '!=': '!=', '<': '>', '>': '<', '<=': '>=', '>=': '<=' };
/** Each `xor` doubles what it holds. */
const MOST_COMPARISONS = 1000;
/** Each “or” inside an “and” takes three of the levels that a JSON file may have. */
const MOST_NESTING = 4;

function opposite({ op, value }: Test): Test {
  return op === '==' && typeof value === 'boolean' ? { op, value: !value } : { op: OPPOSITE[op], value };
}

/** Turns an expression into stored conditions, which have no `not`: it is pushed down to the comparisons. */
class ConditionReader {
  private comparisons = 0;

  constructor(private readonly reader: LineReader) {}

  all(expression: Expression, wanted: boolean): Clause[] {
    if (expression.kind === 'not') return this.all(expression.of, !wanted);
    if (expression.kind !== 'binary' && ++this.comparisons > MOST_COMPARISONS)
      throw fault('This condition is too long.', 'Cette condition est trop longue.');
    if (expression.kind === 'constant') return Boolean(constantOf(expression)) === wanted ? [] : this.either([]);
    if (expression.kind !== 'binary') return this.truth(expression, wanted);
    const { op, left, right } = expression;
    if (op === 'xor')
      return this.either([true, false].map((side) => [...this.all(left, side), ...this.all(right, side !== wanted)]));
    if (op !== 'and' && op !== 'or') return this.comparison(expression, wanted);
    const sides = [this.all(left, wanted), this.all(right, wanted)];
    return (op === 'and') === wanted ? sides.flat() : this.either(sides);
  }

  private either(lists: Clause[][]): Clause[] {
    this.reader.requireLatest('“or”', '« or »');
    return [{ any: lists.flatMap((list) => (list.length === 1 && list[0]?.any) || [list]) }];
  }

  private truth(expression: Expression, wanted: boolean): Clause[] {
    const read = readValue(this.reader, expression);
    if (!read) throw arithmeticFault();
    const { address } = read;
    const test = this.reader.rangeOf(address).isFlag ? YES : (read.test ?? { op: '!=', value: 0 });
    return [{ address: address.text, ...(wanted ? test : opposite(test)) }];
  }

  private comparison({ op: written, left, right }: Expression & { kind: 'binary' }, wanted: boolean): Clause[] {
    const found = COMPARISONS.find((one) => one === written);
    if (!found) throw arithmeticFault();
    const [subject, other, op] = left.kind === 'constant' ? [right, left, MIRRORED[found]] : [left, right, found];
    const value = constantOf(other);
    const isLogic = typeof value === 'boolean' && (op === '==' || op === '!=');
    const asLogic = (): Clause[] => this.all(subject, (value === (op === '==')) === wanted);
    if (isLogic && subject.kind !== 'variable' && subject.kind !== 'call') return asLogic();
    if (subject.kind === 'not')
      throw fault(
        '“not” applies to the value beside it. Put the comparison in parentheses: not ($a > 1).',
        '« not » porte sur la valeur voisine. Mettez la comparaison entre parenthèses : not ($a > 1).',
      );
    const read = readValue(this.reader, subject);
    if (!read) throw arithmeticFault();
    if (read.test && isLogic) return asLogic();
    if (read.test) throw fault('This function gives true or false.', 'Cette fonction donne true ou false.');
    const fact = this.reader.factAt(read.address);
    if (fact && typeof value === 'number') fact.isNumber = true;
    return [{ address: read.address.text, ...(wanted ? { op, value } : opposite({ op, value })) }];
  }
}

const YES: Test = { op: '==', value: true };

export function readConditions(reader: LineReader, source: string): Clause[] {
  const clauses = new ConditionReader(reader).all(parseExpression(source), true);
  if (nestingOf(clauses) > MOST_NESTING)
    throw fault('This condition nests too deeply.', 'Cette condition est trop imbriquée.');
  return clauses;
}

function nestingOf(clauses: readonly Clause[]): number {
  return Math.max(0, ...clauses.map(({ any }) => (any ? 1 + Math.max(0, ...any.map(nestingOf)) : 0)));
}

/** The yes-or-no word that makes exactly this test, if there is one. */
function printTruth(names: NameBook, address: Address, test: Test): string | undefined {
  if (!rangeOf(readGame(names.data), address).isFlag) return printCall(names, address, test);
  if (test.op !== YES.op || test.value !== YES.value) return undefined;
  return printCall(names, address, { op: '>=', value: 1 }) ?? printValue(names, address);
}

function printComparison(names: NameBook, condition: Condition): string {
  const { op, value } = condition;
  const address = parseAddress(condition.address);
  if (!address) return `value(${quote(condition.address)}) ${op} ${value}`;
  const truth = printTruth(names, address, condition);
  if (truth) return truth;
  const denied =
    op === '!=' && typeof value === 'boolean' ? undefined : printTruth(names, address, opposite(condition));
  return denied ? `not ${denied}` : `${printValue(names, address)} ${op} ${value}`;
}

export function printConditions(names: NameBook, clauses: readonly Clause[]): string {
  const grouped = (text: string, isNeeded: boolean): string => (isNeeded ? `(${text})` : text);
  const parts = clauses.map((clause) => {
    if ('holds' in clause) return '…';
    if (!clause.any) return printComparison(names, clause);
    const lists = clause.any.map((list) => grouped(printConditions(names, list), list.length > 1));
    return grouped(lists.join(' or ') || 'false', clauses.length > 1 && lists.length > 0);
  });
  return parts.join(' and ') || 'true';
}

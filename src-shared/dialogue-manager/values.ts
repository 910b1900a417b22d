import type { Expression } from '../data/schema/expression';
import { partsOf } from '../data/values/expressions';
import { isOperation, type Operation } from '../data/values/operations';
import { isWhole, typeOf } from '../data/values/types';
import type { Phrase } from '../messages/language';
import { printQuoted } from '../script/arguments';
import { asks } from '../script/named-values';
import type { NameBook } from '../script/names';
import { printExpression } from '../script/print-expression';
import { ASSIGNMENTS, type Code } from './expression';
import type { GodotGame } from './game';
import { ASKING, type GameNames, type Place, type PlainType } from './names';
import { UNEXPRESSED } from './notices';

/**
 * The files are read twice. The first reading only notes how each name is used, and prints nothing. The second has their
 * types in `book`.
 */
export interface Reading {
  readonly godot: GodotGame;
  readonly names: GameNames;
  readonly book: NameBook;
  readonly isTyped: boolean;
  /** The facts and functions that were printed, as `fact.ID` and `ID`. */
  readonly printed: Set<string>;
  list(place: Place, words: Phrase): void;
}

class Inexpressible extends Error {}

/** GDScript's functions that are ours too. */
const BUILT_IN = new Map<string, Operation>([
  ...['min', 'mini', 'minf'].map((name) => [name, 'min'] as const),
  ...['max', 'maxi', 'maxf'].map((name) => [name, 'max'] as const),
  ['floori', 'floor'],
  ['ceili', 'ceil'],
  ['int', 'int'],
  ['randf', 'random'],
  ['randi_range', 'random_range'],
]);
/** Names of what is no plain value, or whose answer's type follows its arguments. */
const GODOTS_OWN = /^(Vector\di?|Color8?|Rect2i?|Quaternion|Callable|NodePath|load|preload|str|get|call)$/;
const CONSTANT_NAME = /^[A-Z][A-Z\d_]+$/;

/** Turns the expressions of one line into those of a script. */
export class LineValues {
  private pending: Phrase[] = [];

  constructor(
    private readonly reading: Reading,
    private readonly using: readonly string[],
    private readonly place: Place,
  ) {}

  list(words: Phrase): void {
    this.reading.list(this.place, words);
  }

  /** A bare name is a member of the first autoload in use that declares it, else of the scene that shows the dialogue. */
  private nameOf(steps: readonly string[]): string {
    const { autoloads, shortcuts } = this.reading.godot;
    const [first = ''] = steps;
    const owner = [...this.using.toReversed(), ...shortcuts].find((one) => autoloads.get(one)?.has(first));
    return [...(owner && !autoloads.has(first) ? [owner] : []), ...steps].join('.');
  }

  private typeOf(expression: Expression): string | undefined {
    return typeOf(this.reading.book.game, expression);
  }

  private checked(expression: Expression): Expression {
    const refuse = (): never => {
      throw new Inexpressible();
    };
    if (this.reading.isTyped && !typeOf(this.reading.book.game, expression, [], refuse)) refuse();
    return expression;
  }

  private fact(code: Code): string {
    if (code.kind !== 'path' || code.steps[0] === 'self' || CONSTANT_NAME.test(code.steps.at(-1) ?? ''))
      throw new Inexpressible();
    return this.reading.names.idOf('facts', this.nameOf(code.steps), this.place);
  }

  /** Whether GDScript holds it as a `float`. Undefined where only the game knows. */
  private isDecimal(code: Code): boolean | undefined {
    if (code.kind === 'constant') return code.isDecimal;
    if (code.kind === 'path') {
      const declared = this.reading.names.declarationOf(this.nameOf(code.steps));
      const isNumber = this.reading.book.game.facts.get(this.fact(code))?.type === 'number';
      return isNumber || declared?.isDecimal === true || declared?.type === 'float';
    }
    if (code.kind !== 'operation' && code.kind !== 'call') return undefined;
    const name = code.kind === 'call' ? code.callee.source : undefined;
    if (name !== undefined && !BUILT_IN.has(name)) return undefined;
    if (name !== undefined && name !== 'min' && name !== 'max') return name.endsWith('f');
    const sides = code.args.map((inner) => this.isDecimal(inner));
    return sides.includes(true) || (sides.includes(undefined) ? undefined : false);
  }

  private call({ callee, args }: Extract<Code, { kind: 'call' }>): Expression {
    const values = args.map((inner) => this.exact(inner));
    const [first, second] = values;
    const op = BUILT_IN.get(callee.source);
    if (op) return { op, args: values };
    const isPlainText = callee.source === 'str' && args[0] && this.isDecimal(args[0]) === false && second === undefined;
    if (isPlainText && first !== undefined && this.typeOf(first) !== 'bool') return { op: 'string', args: [first] };
    if (callee.kind !== 'path' || GODOTS_OWN.test(callee.steps.at(-1) ?? '')) throw new Inexpressible();
    return {
      function: this.reading.names.idOf('story_functions', this.nameOf(callee.steps), this.place),
      args: values,
    };
  }

  private operation(code: Extract<Code, { kind: 'operation' }>): Expression {
    const { op, args, source } = code;
    const [left, right] = args;
    if (op === 'and' || op === 'or' || op === 'not') {
      const sides = args.map((inner) => this.holds(inner));
      const isAsked = partsOf(sides[1], []).some(({ part }) => part.function !== undefined);
      if (right && isAsked) this.pending.push(UNEXPRESSED.alwaysCalled(right.source));
      return { op, args: sides };
    }
    if (op === 'in' && left && right?.kind === 'list' && right.args.length > 1 && left.kind === 'path')
      return { op: 'or', args: right.args.map((one) => ({ op: '==', args: [this.exact(left), this.exact(one)] })) };
    if (!isOperation(op)) throw new Inexpressible();
    const result = { op, args: args.map((inner) => this.exact(inner)) };
    if (op === '%' && typeof result.args[0] === 'string') throw new Inexpressible();
    if (op !== '/') return result;
    if (this.isDecimal(code) === undefined) this.pending.push(UNEXPRESSED.division(source));
    return this.isDecimal(code) === false ? { op: 'int', args: [result] } : result;
  }

  private exact(code: Code): Expression {
    switch (code.kind) {
      case 'constant':
        return code.value;
      case 'path':
        return this.checked({ address: `fact.${this.fact(code)}` });
      case 'call':
        return this.checked(this.call(code));
      case 'operation':
        return this.checked(this.operation(code));
      case 'list':
      case 'other':
        throw new Inexpressible();
    }
  }

  private attempt<T>(read: () => T): T | undefined {
    const before = [...this.pending];
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Inexpressible)) throw error;
      this.pending = before;
      return undefined;
    }
  }

  private leaveToGodot(source: string, words: Phrase): void {
    for (const word of source.match(/[\p{L}\d_]+/gu) ?? []) this.reading.names.unseen.add(word);
    this.pending.push(words);
  }

  private asked({ source }: Code, type: PlainType): Expression {
    this.pending.push(UNEXPRESSED.asked(source));
    return { function: this.reading.names.idOf('story_functions', ASKING[type], this.place), args: [source] };
  }

  /** A number holds unless it is 0, and a text unless it is empty. */
  private holds(code: Code): Expression {
    const value = this.attempt(() => this.exact(code)) ?? this.asked(code, 'bool');
    const type = this.typeOf(value);
    return type === 'number' || type === 'string' ? { op: '!=', args: [value, type === 'number' ? 0 : ''] } : value;
  }

  private print(expression: Expression, use: { wanted?: PlainType; sets?: string } = {}): string {
    const { isTyped, names, book, printed } = this.reading;
    for (const words of this.pending.splice(0)) this.list(words);
    if (!isTyped) {
      names.uses.push({ expression, ...use });
      return '';
    }
    for (const { part } of partsOf(expression, [])) printed.add(String(part.address ?? part.function));
    return printExpression(book, expression);
  }

  condition(code: Code): string {
    return this.print(this.holds(code), { wanted: 'bool' });
  }

  text(code: Code): string {
    const value = this.attempt(() => this.exact(code));
    const isText = value !== undefined && (this.typeOf(value) ?? 'string') === 'string';
    return this.print(isText ? value : this.asked(code, 'string'), { wanted: 'string' });
  }

  /** Whether two readings of it surely give the same value. */
  isSteady(code: Code): boolean {
    const value = this.attempt(() => this.exact(code));
    this.pending = [];
    return code.kind === 'path' || (value !== undefined && !asks(this.reading.book.game, value));
  }

  /** What stands in braces to show it. A bare name that is only ever shown is the game's to fill in. */
  shown(code: Code): { value: string; isFlag: boolean } {
    const id = this.attempt(() => this.fact(code));
    if (id !== undefined) this.reading.names.shown.add(id);
    const exact = this.attempt(() => this.exact(code));
    if (exact === undefined && id === code.source) return { value: id, isFlag: false };
    const value = exact ?? this.asked(code, 'string');
    if (this.typeOf(value) === 'number' && this.isDecimal(code) !== false) this.list(UNEXPRESSED.decimal(code.source));
    return { value: this.print(value), isFlag: this.typeOf(value) === 'bool' };
  }

  private assignment({ op, args: [target, given], source }: Extract<Code, { kind: 'operation' }>): string {
    if (!target || !given) throw new Inexpressible();
    const { book, isTyped, names, printed } = this.reading;
    const id = this.fact(target);
    const type = this.typeOf(this.exact(target));
    const code: Code = op === '=' ? given : { kind: 'operation', op: op.slice(0, -1), args: [target, given], source };
    let value = this.attempt(() => this.exact(code));
    if (value === undefined && op === '=' && given.source !== 'null' && given.kind !== 'list') {
      if (type === 'bool' || type === 'number' || type === 'string') value = this.asked(given, type);
    }
    if (value === undefined || (isTyped && this.typeOf(value) !== type)) throw new Inexpressible();
    if (book.game.facts.get(id)?.type === 'int' && !isWhole(book.game, value)) {
      const isCut = target.kind === 'path' && names.declarationOf(this.nameOf(target.steps))?.type === 'int';
      if (!isCut && this.isDecimal(code)) this.list(UNEXPRESSED.cutToWhole(target.source));
      value = { op: 'int', args: [value] };
    }
    printed.add(`fact.${id}`);
    return `<<set $${id} to ${this.print(value, { sets: id })}>>`;
  }

  private argument(code: Code): string {
    const value = this.attempt(() => this.exact(code));
    if (typeof value === 'string') return printQuoted(this.reading.book, value);
    if (value !== undefined) return `{${this.print(value)}}`;
    this.leaveToGodot(code.source, UNEXPRESSED.passed(code.source));
    return printQuoted(this.reading.book, code.source);
  }

  /** An assignment, else a command, at which play waits for the game as it does for an awaited call. */
  mutation(code: Code): string {
    const command = (name: string, args: readonly string[]): string =>
      `<<command ${[printQuoted(this.reading.book, name), ...args].join(' ')}>>`;
    let step: string | undefined;
    if (code.kind === 'path') step = command(this.nameOf(code.steps), []);
    else if (code.kind === 'call') {
      const { callee, args } = code;
      const name = callee.kind === 'path' ? this.nameOf(callee.steps) : callee.source;
      step = command(
        name === 'Wait' ? 'wait' : name,
        args.map((inner) => this.argument(inner)),
      );
    } else if (code.kind === 'operation' && ASSIGNMENTS.includes(code.op))
      step = this.attempt(() => this.assignment(code));
    if (step === undefined) this.leaveToGodot(code.source, UNEXPRESSED.passed(code.source));
    for (const words of this.pending.splice(0)) this.list(words);
    return step ?? command('do', [printQuoted(this.reading.book, code.source)]);
  }
}

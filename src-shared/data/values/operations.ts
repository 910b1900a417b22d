import { formatted } from './number-format';
import { shown, toBoolean, toNumber, toPrecision, type Value } from './value';

/** `alike`: both sides have one type. `addable`: both are numbers, or both strings. */
type Parameter = 'bool' | 'number' | 'string' | 'any' | 'alike' | 'addable';

export interface Signature {
  readonly takes: readonly Parameter[];
  readonly gives: 'bool' | 'number' | 'string' | 'addable';
  /** An operator between two values. It takes any number of them, from left to right. */
  readonly isInfix?: boolean;
  /** Its result is a whole number: always, or where its arguments are. */
  readonly whole?: 'always' | 'if_arguments';
}

interface PureOperation extends Signature {
  apply(a: Value, b: Value): Value;
}

/** A half goes to the even neighbour, as in Yarn. */
export function roundToEven(number: number): number {
  const rounded = Math.round(number);
  return Math.abs(number % 1) === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

function numeric(arity: 1 | 2, apply: (a: number, b: number) => number, whole?: Signature['whole']): PureOperation {
  return {
    takes: arity === 1 ? ['number'] : ['number', 'number'],
    gives: 'number',
    ...(whole && { whole }),
    apply: (a, b) => toPrecision(apply(toNumber(a), toNumber(b))),
  };
}

const infix = (operation: PureOperation): PureOperation => ({ ...operation, isInfix: true });
const test = (side: Parameter, apply: (a: Value, b: Value) => boolean): PureOperation =>
  infix({ takes: [side, side], gives: 'bool', apply });

const PURE = {
  '+': infix({
    takes: ['addable', 'addable'],
    gives: 'addable',
    whole: 'if_arguments',
    apply: (a, b) => (typeof a === 'string' ? a + shown(b) : toPrecision(toNumber(a) + toNumber(b))),
  }),
  '-': infix(numeric(2, (a, b) => a - b, 'if_arguments')),
  '*': infix(numeric(2, (a, b) => a * b, 'if_arguments')),
  '/': infix(numeric(2, (a, b) => a / b)),
  '%': infix(numeric(2, (a, b) => roundToEven(a) % roundToEven(b), 'always')),
  '==': test('alike', (a, b) => a === b),
  '!=': test('alike', (a, b) => a !== b),
  '<': test('number', (a, b) => toNumber(a) < toNumber(b)),
  '<=': test('number', (a, b) => toNumber(a) <= toNumber(b)),
  '>': test('number', (a, b) => toNumber(a) > toNumber(b)),
  '>=': test('number', (a, b) => toNumber(a) >= toNumber(b)),
  and: test('bool', (a, b) => toBoolean(a) && toBoolean(b)),
  or: test('bool', (a, b) => toBoolean(a) || toBoolean(b)),
  xor: test('bool', (a, b) => toBoolean(a) !== toBoolean(b)),
  not: { takes: ['bool'], gives: 'bool', apply: (a) => !toBoolean(a) },
  negate: numeric(1, (a) => -a, 'if_arguments'),
  string: { takes: ['any'], gives: 'string', apply: shown },
  number: { takes: ['any'], gives: 'number', whole: 'if_arguments', apply: toNumber },
  bool: { takes: ['any'], gives: 'bool', apply: toBoolean },
  format: { takes: ['string', 'any'], gives: 'string', apply: (a, b) => formatted(shown(a), b) },
  format_invariant: { takes: ['number'], gives: 'string', apply: shown },
  min: numeric(2, Math.min, 'if_arguments'),
  max: numeric(2, Math.max, 'if_arguments'),
  round: numeric(1, roundToEven, 'always'),
  round_places: numeric(2, (a, places) => {
    const scale = 10 ** Math.max(0, Math.min(15, roundToEven(places) || 0));
    return Number.isInteger(a) ? a : roundToEven(a * scale) / scale;
  }),
  floor: numeric(1, Math.floor, 'always'),
  ceil: numeric(1, Math.ceil, 'always'),
  inc: numeric(1, (a) => Math.floor(a) + 1, 'always'),
  dec: numeric(1, (a) => Math.ceil(a) - 1, 'always'),
  decimal: numeric(1, (a) => a - Math.trunc(a)),
  int: numeric(1, Math.trunc, 'always'),
} as const satisfies Record<string, PureOperation>;

/** What chance answers. */
const CHANCE = {
  random: { takes: [], gives: 'number' },
  dice: { takes: ['number'], gives: 'number', whole: 'always' },
  random_range: { takes: ['number', 'number'], gives: 'number', whole: 'if_arguments' },
  random_range_float: { takes: ['number', 'number'], gives: 'number', whole: 'if_arguments' },
} as const satisfies Record<string, Signature>;

/** What is asked of a scene, given by its id. */
const OF_SCENES = {
  visited: { takes: ['string'], gives: 'bool' },
  visited_count: { takes: ['string'], gives: 'number', whole: 'always' },
  has_any_content: { takes: ['string'], gives: 'bool' },
} as const satisfies Record<string, Signature>;

export type PureName = keyof typeof PURE;
export type ChanceName = keyof typeof CHANCE;
export type SceneQuery = keyof typeof OF_SCENES;
export type Operation = PureName | ChanceName | SceneQuery;

/** Yarn's operators and built-in functions. */
export const SIGNATURES: Readonly<Record<Operation, Signature>> = { ...PURE, ...CHANCE, ...OF_SCENES };

export const isOperation = (name: string): name is Operation => Object.hasOwn(SIGNATURES, name);
export const isPure = (name: string): name is PureName => Object.hasOwn(PURE, name);
export const isChance = (name: string): name is ChanceName => Object.hasOwn(CHANCE, name);
export const isSceneQuery = (name: unknown): name is SceneQuery =>
  typeof name === 'string' && Object.hasOwn(OF_SCENES, name);

/** Yarn names a member of a node group `Group.Subtitle`, and an id has no dot. */
export const sceneIdOf = (name: Value): string => shown(name).replaceAll('.', '_');

export const OPERATIONS: readonly Operation[] = Object.keys(SIGNATURES).filter(isOperation);

/** It never throws: a division by 0 gives what it gives in Yarn, which no fact can then hold. */
export function applyOperation(name: PureName, [first = 0, ...rest]: readonly Value[]): Value {
  const { apply }: PureOperation = PURE[name];
  return rest.length === 0 ? apply(first, 0) : rest.reduce((left, right) => apply(left, right), first);
}

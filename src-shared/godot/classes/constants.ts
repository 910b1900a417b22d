import { MAX_DEPTH } from '../../change/parse';
import type { Variant, VariantEntry } from '../text/syntax';
import { closeOf, findOutside, is, listAt, type Tokens } from './tokens';
import { engineType, type GodotType, PACKED, STRUCTS } from './types';

/** What an expression comes to. With no `value`, only its type is known. With no `type`, the value shows it. */
export interface Constant {
  readonly value?: Variant | undefined;
  readonly type?: GodotType | undefined;
}

export interface Scope {
  /** What a name such as `Elements.Kind.FIRE` stands for. */
  constant(names: readonly string[]): Constant;
  type(names: readonly string[]): GodotType;
  /** The `res://` path that the script means by this one. */
  path(written: string): string;
}

/** These values stand in no file. */
const NOWHERE = { start: 0, end: 0 };
const UNKNOWN: Constant = {};

export function numberValue(kind: 'int' | 'float', value: number): Variant {
  return { kind, value: value + 0, ...NOWHERE };
}

export function numberIn(value: Variant | undefined): number | undefined {
  return (value?.kind === 'int' || value?.kind === 'float') && typeof value.value === 'number'
    ? value.value
    : undefined;
}

function call(name: string, args: readonly Variant[]): Variant {
  return { kind: 'call', name, args, ...NOWHERE };
}

function struct(name: string, parts: readonly number[]): Variant {
  return call(
    name,
    parts.map((part) => numberValue(name.endsWith('i') ? 'int' : 'float', part)),
  );
}

/** What a variable of this type holds until it is given a value. */
export function zeroOf(type: GodotType): Variant {
  switch (type.kind) {
    case 'bool':
      return { kind: 'bool', value: false, ...NOWHERE };
    case 'int':
    case 'float':
      return numberValue(type.kind, 0);
    case 'text':
      return { kind: 'string', value: '', ...NOWHERE };
    case 'struct':
      return struct(type.name, STRUCTS.get(type.name)?.map((part) => Number(part === 'a')) ?? []);
    case 'array':
      return { kind: 'array', types: [], items: [], ...NOWHERE };
    case 'dictionary':
      return { kind: 'dictionary', types: [], entries: [], ...NOWHERE };
    default:
      return { kind: 'null', ...NOWHERE };
  }
}

const COLORS = new Map(
  Object.entries({
    WHITE: 'fff',
    BLACK: '000',
    RED: 'f00',
    GREEN: '0f0',
    BLUE: '00f',
    YELLOW: 'ff0',
    CYAN: '0ff',
    MAGENTA: 'f0f',
    TRANSPARENT: 'fff0',
  }),
);

function htmlColor(text: string): Variant | undefined {
  const digits = /^#?([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.exec(COLORS.get(text.toUpperCase()) ?? text)?.[1];
  const pairs = digits && (digits.length < 6 ? digits.replace(/./g, '$&$&') : digits).padEnd(8, 'f').match(/../g);
  return pairs
    ? struct(
        'Color',
        pairs.map((pair) => Number.parseInt(pair, 16) / 255),
      )
    : undefined;
}

/** `Vector2.UP` or `Color.RED`, in either language's spelling. */
function engineConstant([owner = '', member = '', ...rest]: readonly string[]): Constant | undefined {
  if (rest.length > 0) return undefined;
  if (owner === 'PI' || owner === 'TAU') return { value: numberValue('float', Math.PI * (owner === 'PI' ? 1 : 2)) };
  if (owner === 'Color' || owner === 'Colors') return { value: htmlColor(member), type: engineType('Color') };
  const name = owner.replace(/I$/, 'i');
  const parts = name.startsWith('Vector') ? STRUCTS.get(name) : undefined;
  if (!parts) return undefined;
  const up = parts.length === 2 ? -1 : 1;
  const ways = {
    ZERO: [],
    ONE: [1, 1, 1, 1],
    LEFT: [-1],
    RIGHT: [1],
    UP: [0, up],
    DOWN: [0, -up],
    FORWARD: [0, 0, -1],
    BACK: [0, 0, 1],
  };
  const way = new Map<string, number[]>(Object.entries(ways)).get(member.toUpperCase());
  return {
    value:
      way &&
      struct(
        name,
        parts.map((_, at) => way[at] ?? 0),
      ),
    type: engineType(name),
  };
}

function constructed(name: string, args: readonly (Variant | undefined)[]): Variant | undefined {
  const [first] = args;
  const numbers = args.flatMap((arg) => numberIn(arg) ?? []);
  const type = engineType(name);
  if (type.kind === 'resource' || type.kind === 'variant') return undefined;
  if (args.length === 0) return zeroOf(type);
  if (name === 'Color' && args.length === 1 && first?.kind === 'string') return htmlColor(first.value);
  if (name === 'Color' && args.length === 3 && numbers.length === 3) return struct(name, [...numbers, 1]);
  if (STRUCTS.get(name)?.length === numbers.length) return struct(name, numbers);
  const isSame = (PACKED.has(name) && first?.kind === 'array') || (type.kind === 'text' && first?.kind === 'string');
  return isSame ? first : undefined;
}

type Operation = (a: number, b: number) => number;
const onBits =
  (operate: (a: bigint, b: bigint) => bigint): Operation =>
  (a, b) =>
    Number.isInteger(a) && Number.isInteger(b) ? Number(operate(BigInt(a), BigInt(b))) : Number.NaN;

/** From the loosest to the tightest. */
const OPERATORS: readonly Readonly<Record<string, Operation>>[] = [
  { '|': onBits((a, b) => a | b) },
  { '&': onBits((a, b) => a & b) },
  { '<<': (a, b) => a * 2 ** b, '>>': (a, b) => Math.floor(a / 2 ** b) },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  { '*': (a, b) => a * b, '/': (a, b) => a / b, '%': (a, b) => a % b },
];

function operated(operate: Operation, left: Constant, right: Constant): Constant {
  const a = numberIn(left.value);
  const b = numberIn(right.value);
  if (a === undefined || b === undefined) return UNKNOWN;
  const isWhole = left.value?.kind === 'int' && right.value?.kind === 'int';
  const result = isWhole ? Math.trunc(operate(a, b)) : operate(a, b);
  return Math.abs(result) <= Number.MAX_SAFE_INTEGER
    ? { value: numberValue(isWhole ? 'int' : 'float', result) }
    : UNKNOWN;
}

function literal({ kind, text }: Tokens[number]): Variant | undefined {
  if (kind === 'string' || kind === 'name') return { kind, value: text, ...NOWHERE };
  if (kind === 'word' && (text === 'true' || text === 'false'))
    return { kind: 'bool', value: text === 'true', ...NOWHERE };
  if (kind === 'word' && text === 'null') return { kind: 'null', ...NOWHERE };
  const number = Number(text.replaceAll('_', ''));
  if (kind !== 'number' || !(number <= Number.MAX_SAFE_INTEGER)) return undefined;
  return numberValue(/^0x|^[^.e]*$/i.test(text) ? 'int' : 'float', number);
}

/** Works out an initial value without running the script: literals, arithmetic, constants, enums and the engine's values. */
export function evaluate(tokens: Tokens, scope: Scope, depth = 0): Constant {
  const inner = (part: Tokens): Constant => evaluate(part, scope, depth + 1);
  const [first] = tokens;
  if (!first || depth > MAX_DEPTH / 2) return UNKNOWN;
  for (const operators of OPERATORS) {
    let last = -1;
    const signs = Object.keys(operators);
    for (let at = findOutside(tokens, 0, ...signs); at < tokens.length; at = findOutside(tokens, at + 1, ...signs))
      if (at > 0 && (tokens[at - 1]?.kind !== 'sign' || is(tokens[at - 1], ')', ']'))) last = at;
    const operate = operators[tokens[last]?.text ?? ''];
    if (operate) return operated(operate, inner(tokens.slice(0, last)), inner(tokens.slice(last + 1)));
  }
  if (is(first, '-')) return operated((a, b) => a - b, { value: numberValue('int', 0) }, inner(tokens.slice(1)));
  const value = tokens.length === 1 ? literal(first) : undefined;
  if (value) return { value };
  const open = findOutside(tokens, 0, '(', '[', '{');
  if (open < tokens.length && closeOf(tokens, open) !== tokens.length - 1) return UNKNOWN;
  const members = listAt(tokens, open);
  if (is(first, '(')) return inner(tokens.slice(1, -1));
  if (is(first, '[')) {
    const items = members.flatMap((member) => inner(member).value ?? []);
    const isKnown = items.length === members.length;
    return { value: isKnown ? { kind: 'array', types: [], items, ...NOWHERE } : undefined, type: engineType('Array') };
  }
  if (is(first, '{')) {
    const entries = members.flatMap((member): VariantEntry[] => {
      const colon = findOutside(member, 0, ':');
      const [key, held] = [member.slice(0, colon), member.slice(colon + 1)].map((part) => inner(part).value);
      return key && held ? [[key, held]] : [];
    });
    const isKnown = entries.length === members.length;
    return {
      value: isKnown ? { kind: 'dictionary', types: [], entries, ...NOWHERE } : undefined,
      type: engineType('Dictionary'),
    };
  }
  const head = tokens.slice(0, open);
  if (!head.every((token, at) => (at % 2 === 0 ? token.kind === 'word' : is(token, '.')))) return UNKNOWN;
  const names = head.filter((_, at) => at % 2 === 0).map(({ text }) => text);
  if (open === tokens.length) return engineConstant(names) ?? scope.constant(names);
  if (!is(tokens[open], '(')) return UNKNOWN;
  const args = members.map((member) => inner(member).value);
  const name = names.join('.');
  if (names.at(-1) === 'duplicate') return scope.constant(names.slice(0, -1));
  if (names.at(-1) === 'new') return { type: scope.type(names.slice(0, -1)) };
  if ((name === 'preload' || name === 'load') && args[0]?.kind === 'string')
    return { value: call('Resource', [{ ...args[0], value: scope.path(args[0].value) }]) };
  const type = engineType(name);
  return type.kind === 'resource' ? UNKNOWN : { value: constructed(name, args), type };
}

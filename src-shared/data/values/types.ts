import { byName, memoize } from '../../change/memo';
import { type Path, pathTo } from '../../change/path';
import { type Phrase, phrase } from '../../messages/language';
import { addressIn, rangeOf } from '../address';
import type { Field } from '../fields';
import type { Game } from '../game';
import type { Expression } from '../schema/expression';
import { rawValuesOf } from './expressions';
import { unknownFormat } from './number-format';
import { SIGNATURES, type Signature } from './operations';
import type { Value } from './value';

/** A whole number is a `number` too: `isWhole` tells the two apart. */
export type ValueType = 'bool' | 'number' | 'string' | `enum ${string}`;

/** Told of each mistake, with the part of the expression that has it. */
export type ReportFault = (path: Path, words: Phrase) => void;

export const enumOfType = (type: ValueType | undefined): string | undefined =>
  type?.startsWith('enum ') ? type.slice('enum '.length) : undefined;

export function typeOfValue(value: Value): 'bool' | 'number' | 'string' {
  return typeof value === 'boolean' ? 'bool' : typeof value === 'number' ? 'number' : 'string';
}

/** The type that a fact, a function or a parameter states. */
export function declaredType({ type, enum: list = '' }: { type?: string; enum?: string }): ValueType | undefined {
  if (type === 'enum') return `enum ${list}`;
  if (type === 'int') return 'number';
  return type === 'bool' || type === 'number' || type === 'string' ? type : undefined;
}

export function typeOfAddress(game: Game, text: string): ValueType | undefined {
  const address = addressIn(game.format, text);
  if (!address) return undefined;
  if (address.form !== 'fact.*') return rangeOf(game, address).isFlag ? 'bool' : 'number';
  const fact = game.facts.get(address.id);
  return fact && (declaredType(fact) ?? 'bool');
}

/** What a fact's `default` is, as a form shows it. */
export const startField: (game: Game) => (id: string) => Field = memoize((game: Game) =>
  byName((id): Field => {
    const { type = 'bool', enum: list = '' } = game.facts.get(id) ?? {};
    if (type === 'int' || type === 'number') return { kind: 'number', integer: type === 'int' };
    if (type !== 'enum') return { kind: type === 'bool' ? 'boolean' : 'string' };
    const cases = [...rawValuesOf(game.story_enums.get(list)).keys()];
    const options = cases.map((value) => ({ value, label: phrase(value, value) }));
    return { kind: 'choice', options, fallback: options[0] };
  }),
);

/** What the cases of an enum are made of. Any other type is its own. */
export function rawType(game: Game, type: ValueType): 'bool' | 'number' | 'string' {
  if (type === 'bool' || type === 'number' || type === 'string') return type;
  const [first = 0] = rawValuesOf(game.story_enums.get(enumOfType(type) ?? '')).values();
  return typeOfValue(first);
}

export function typeName(type: ValueType): Phrase {
  if (type === 'bool') return phrase('a yes or no', 'un oui ou non');
  if (type === 'number') return phrase('a number', 'un nombre');
  return type === 'string'
    ? phrase('a text', 'un texte')
    : phrase(`one of ${enumOfType(type)}`, `un cas de ${enumOfType(type)}`);
}

export function mismatch(wanted: ValueType, found: ValueType): Phrase {
  const needs = typeName(wanted);
  const has = typeName(found);
  return phrase(`This needs ${needs.en}, and is given ${has.en}.`, `Il faut ici ${needs.fr}, et non ${has.fr}.`);
}

function wrongArity(name: string, wanted: number, found: number): Phrase {
  return phrase(
    `${name} takes ${wanted} value${wanted === 1 ? '' : 's'}, and is given ${found}.`,
    `${name} prend ${wanted} valeur${wanted > 1 ? 's' : ''}, et en reçoit ${found}.`,
  );
}

function typeOfOperation(
  signature: Signature,
  types: readonly (ValueType | undefined)[],
  fault: (rank: number, words: Phrase) => void,
): ValueType | undefined {
  const { takes, gives, isInfix } = signature;
  const resultOf = (first: ValueType | undefined): ValueType | undefined => (gives === 'addable' ? first : gives);
  let [left] = types;
  for (const [rank, found] of types.entries()) {
    const wanted = takes[Math.min(rank, takes.length - 1)];
    // In a chain such as `a < b < c`, the left side is the result so far.
    if (isInfix && rank > 1) left = resultOf(left);
    if (found === undefined || wanted === undefined || wanted === 'any') continue;
    if (wanted === 'addable' && found !== 'number' && found !== 'string')
      fault(rank, phrase('Only numbers or texts can be added.', 'Seuls des nombres ou des textes s’additionnent.'));
    else if (wanted === 'alike' || wanted === 'addable') {
      if (left !== undefined && found !== left) fault(rank, mismatch(left, found));
    } else if (found !== wanted) fault(rank, mismatch(wanted, found));
    else if (isInfix && rank > 1 && left !== undefined && left !== wanted) fault(rank, mismatch(wanted, left));
  }
  return resultOf(types[0]);
}

/** The type of an expression. Undefined where it names what the game lacks, which the check of references tells. */
export function typeOf(
  game: Game,
  expression: Expression,
  path: Path = [],
  report: ReportFault = () => {},
): ValueType | undefined {
  if (typeof expression !== 'object') return typeOfValue(expression);
  if ('address' in expression) return typeOfAddress(game, expression.address);
  if ('scene' in expression) return 'string';
  if ('enum' in expression) {
    const list = game.story_enums.get(expression.enum);
    const { enum: id, case: name } = expression;
    if (list && !rawValuesOf(list).has(name))
      report([...path, 'case'], phrase(`${id} has no case "${name}".`, `${id} n’a pas de cas « ${name} ».`));
    return `enum ${id}`;
  }
  const { args } = expression;
  const types = args.map((inner, rank) => typeOf(game, inner, pathTo(path, 'args', rank), report));
  const fault = (rank: number, words: Phrase): void => report(pathTo(path, 'args', rank), words);
  if ('op' in expression) {
    const signature = SIGNATURES[expression.op];
    const arity = signature.takes.length;
    if (signature.isInfix ? args.length < arity : args.length !== arity)
      report(path, wrongArity(expression.op, arity, args.length));
    const format = expression.op === 'format' && typeof args[0] === 'string' ? unknownFormat(args[0]) : undefined;
    if (format !== undefined)
      fault(
        0,
        phrase(
          `The format "${format}" is not known. Use F2, N0, P0 or digits such as 00.0#.`,
          `Le format « ${format} » est inconnu. Employez F2, N0, P0 ou des chiffres comme 00.0#.`,
        ),
      );
    return typeOfOperation(signature, types, fault);
  }
  const declared = game.story_functions.get(expression.function);
  if (!declared) return undefined;
  const { parameters = [] } = declared;
  if (parameters.length !== args.length) report(path, wrongArity(expression.function, parameters.length, args.length));
  for (const [rank, found] of types.entries()) {
    const wanted = declaredType(parameters[rank] ?? {});
    if (wanted && found && found !== wanted && rawType(game, found) !== wanted) fault(rank, mismatch(wanted, found));
  }
  return declaredType(declared) ?? 'bool';
}

/** Whether an expression can never give a decimal. */
export function isWhole(game: Game, expression: Expression): boolean {
  if (typeof expression !== 'object') return typeof expression === 'boolean' || Number.isInteger(expression);
  if ('op' in expression) {
    const { whole, gives } = SIGNATURES[expression.op];
    return (
      gives === 'bool' ||
      whole === 'always' ||
      (whole !== undefined && expression.args.every((inner) => isWhole(game, inner)))
    );
  }
  const type = typeOf(game, expression);
  const list = enumOfType(type);
  if (list !== undefined) return [...rawValuesOf(game.story_enums.get(list)).values()].every(Number.isInteger);
  if (type !== 'number' || !('address' in expression)) return type === 'bool';
  const address = addressIn(game.format, expression.address);
  return address?.form !== 'fact.*' || game.facts.get(address.id)?.type === 'int';
}

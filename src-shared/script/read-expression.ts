import { addressOf } from '../data/address';
import type { Expression } from '../data/schema/expression';
import { rawValuesOf } from '../data/values/expressions';
import { applyOperation, isOperation, isPure, type Operation } from '../data/values/operations';
import { declaredType, enumOfType, typeOf, type ValueType } from '../data/values/types';
import { isStorable, type Value, written } from '../data/values/value';
import { parseExpression, type Syntax } from './expression';
import type { LineReader } from './line-reader';
import { fault } from './problem';
import { readOwnFunction } from './vocabulary';

type Of<K extends Syntax['kind']> = Extract<Syntax, { kind: K }>;

const ARITHMETIC = ['+', '-', '*', '/', '%', 'negate'];
const isBareCase = (syntax: Syntax): boolean => syntax.kind === 'member' && syntax.owner === '';

/** What an expression comes to, if it is a constant or arithmetic on numbers. */
export function constantOf(expression: Expression): Value | undefined {
  if (typeof expression !== 'object') return expression;
  if (!('op' in expression) || !isPure(expression.op) || !ARITHMETIC.includes(expression.op)) return undefined;
  const numbers = expression.args.map(constantOf).filter((value) => typeof value === 'number');
  const value = numbers.length === expression.args.length ? applyOperation(expression.op, numbers) : Number.NaN;
  return isStorable(value) ? written(value) : undefined;
}

/** The yes, no or whole number that an expression comes to: all that a comparison or an effect can hold. */
export function wholeConstantOf(expression: Expression): number | boolean | undefined {
  const value = constantOf(expression);
  return typeof value === 'boolean' || (typeof value === 'number' && Number.isSafeInteger(value)) ? value : undefined;
}

export function readVariable(reader: LineReader, name: string): { address: string } {
  return { address: reader.address(addressOf('fact.*', reader.record('facts', name).id)).text };
}

/** `.Pear` is a case of the enum that is wanted there, else of the only one that has it. */
function readBareCase(reader: LineReader, name: string, wanted: ValueType | undefined): Expression {
  const owners = [...reader.names.game.story_enums].filter(([, list]) => rawValuesOf(list).has(name)).map(([id]) => id);
  const list = enumOfType(wanted) ?? (owners.length === 1 ? owners[0] : undefined);
  if (list !== undefined) return readCase(reader, list, name);
  const choices = owners.map((id) => `${id}.${name}`).join(', ');
  if (owners.length === 0) reader.refuse(`No enum has the case .${name}.`, `Aucune énumération n’a le cas .${name}.`);
  else
    reader.refuse(
      `Several enums have .${name}. Write one of: ${choices}.`,
      `Plusieurs énumérations ont .${name}. Écrivez l’un de ceux-ci : ${choices}.`,
    );
  return { enum: '', case: name };
}

function readCase(reader: LineReader, list: string, name: string): Expression {
  reader.mention({ collection: 'story_enums', id: list }, list);
  return { enum: list, case: name };
}

function readGameCall(reader: LineReader, id: string, name: string, written: readonly Syntax[]): Expression {
  const { game } = reader.names;
  reader.requireLatest(`a call to the game, such as ${name}()`, `un appel au jeu, comme ${name}()`);
  reader.mention({ collection: 'story_functions', id }, name);
  const declared = game.story_functions.get(id);
  const wanted = written.map((_, rank) => declaredType(declared?.parameters?.[rank] ?? {}));
  const args = written.map((inner, rank) => lookUp(reader, inner, wanted[rank]));
  const parameters = args.map((inner, rank) => wanted[rank] ?? typeOf(game, inner) ?? 'string');
  reader.notes.calls.push({ name, parameters, type: declaredType(declared ?? {}) ?? 'bool' });
  return { function: id, args };
}

function readMember(reader: LineReader, { owner, name, args }: Of<'member'>, wanted?: ValueType): Expression {
  if (owner === '') return readBareCase(reader, name, wanted);
  if (!args && reader.names.game.story_enums.has(owner)) return readCase(reader, owner, name);
  const member = `${owner}.${name}`;
  const { facts, story_functions } = reader.names.game;
  const id = reader.names.functionOf(member);
  // A fact's address, as a name or a journal entry shows it, is no call to an autoload.
  if (!args && owner === 'fact' && !story_functions.has(id)) {
    if (facts.has(name)) return readVariable(reader, `@${name}`);
    if (!reader.names.hasGamesNames) return readVariable(reader, name);
  }
  return readGameCall(reader, id, member, args ?? []);
}

/** `visited("Harbour")` and its like. Undefined where the scene is not simply named. */
function readSceneQuery(reader: LineReader, { name, args: [first, second] }: Of<'call'>): Expression | undefined {
  if (second || first?.kind !== 'constant' || typeof first.value !== 'string') return undefined;
  const title = first.value;
  if (reader.names.dialect === 'foreign' && reader.names.find('story_scenes', title).length === 0) {
    reader.warn(
      `No scene is named “${title}”, so it is never visited.`,
      `Aucune scène ne s’appelle « ${title} » : elle n’est jamais visitée.`,
    );
    return undefined;
  }
  const { id } = reader.record('story_scenes', title);
  if (name === 'has_any_content') return { op: name, args: [{ scene: id }] };
  const count = { address: reader.address(addressOf('story_scenes.*.times_played', id)).text };
  return name === 'visited' ? { op: '>=', args: [count, 1] } : count;
}

function readCall(reader: LineReader, call: Of<'call'>): Expression {
  const { name, args } = call;
  if (!isOperation(name)) return readOwnFunction(reader, name, args) ?? readGameCall(reader, name, name, args);
  const isOfScene = name === 'visited' || name === 'visited_count' || name === 'has_any_content';
  return (isOfScene ? readSceneQuery(reader, call) : undefined) ?? readOperation(reader, name, args);
}

function readOperation(reader: LineReader, op: Operation, written: readonly Syntax[]): Expression {
  const [first, second] = written;
  const isNumber = second?.kind === 'constant' && typeof second.value === 'number';
  if (first?.kind === 'operation' && first.op === 'not' && isNumber && /[<>=]/.test(op))
    throw fault(
      '“not” applies to the value beside it. Put the comparison in parentheses: not ($a > 1).',
      '« not » porte sur la valeur voisine. Mettez la comparaison entre parenthèses : not ($a > 1).',
    );
  const others = written.map((inner) => (isBareCase(inner) ? undefined : lookUp(reader, inner)));
  const sibling = op === '==' || op === '!=' ? others.find((inner) => inner !== undefined) : undefined;
  const wanted = sibling !== undefined && others.includes(undefined) ? typeOf(reader.names.game, sibling) : undefined;
  return { op, args: written.map((inner, rank) => others[rank] ?? lookUp(reader, inner, wanted)) };
}

/** An expression with its names looked up. `wanted` only tells which enum a `.Case` belongs to. */
export function lookUp(reader: LineReader, syntax: Syntax, wanted?: ValueType): Expression {
  switch (syntax.kind) {
    case 'constant':
      return syntax.value;
    case 'variable':
      return readVariable(reader, syntax.name);
    case 'member':
      return readMember(reader, syntax, wanted);
    case 'call':
      return readCall(reader, syntax);
    case 'operation':
      return readOperation(reader, syntax.op, syntax.args);
  }
}

/** Reads an expression, and notes its use so that the types of unknown names can be inferred. */
export function readExpression(reader: LineReader, source: string, wanted?: ValueType): Expression {
  const expression = lookUp(reader, parseExpression(source), wanted);
  reader.notes.uses.push({ expression, wanted });
  return expression;
}

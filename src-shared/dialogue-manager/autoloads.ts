import type { Value } from '../data/values/value';
import { variablesOf } from '../godot/classes/gdscript';
import { is, type Tokens } from '../godot/classes/tokens';
import type { AutoloadVariable } from './game';

const EMPTY = new Map<string | undefined, Value>(Object.entries({ bool: false, int: 0, float: 0, String: '' }));

function literalOf(tokens: Tokens): Value | undefined {
  const isNegative = is(tokens[0], '-');
  const [token, more] = tokens.slice(Number(isNegative));
  if (!token || more) return undefined;
  if (token.kind === 'string' || token.kind === 'name') return token.text;
  if (is(token, 'true', 'false')) return token.text === 'true';
  const number = token.kind === 'number' ? Number(token.text.replaceAll('_', '')) : Number.NaN;
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER ? (isNegative ? 0 - number : number) : undefined;
}

/** The variables of an autoload's GDScript. Those in `overridden` start as its scene says. */
export function autoloadVariables(source: string, overridden: ReadonlySet<string>): Map<string, AutoloadVariable> {
  return new Map(
    variablesOf(source).map(({ name, type: written, initial: all, isInferred }) => {
      const initial = all.filter(({ kind }) => kind !== 'doc');
      const literal = literalOf(initial);
      const isDecimal = typeof literal === 'number' && initial.some(({ text }) => text.includes('.'));
      const stated = written[0]?.text === 'Variant' ? undefined : written[0]?.text;
      const type = isInferred && typeof literal === 'number' && !isDecimal ? 'int' : stated;
      const start = initial.length > 0 ? literal : EMPTY.get(type);
      return [name, { start: overridden.has(name) ? undefined : start, type, isDecimal }];
    }),
  );
}

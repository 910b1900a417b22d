import { asList, isObject, type Json, type JsonObject } from '../../change/json';
import { type Path, pathTo } from '../../change/path';
import type { Expression } from '../schema/expression';
import type { Clause } from '../schema/rules';
import type { StoryEnum } from '../schema/story';
import type { Value } from './value';

/** Every part of a stored expression but its constants, each before those that it holds. The expression may be invalid. */
export function partsOf(
  expression: Json | undefined,
  path: Path,
  parts: { part: JsonObject; path: Path }[] = [],
): { part: JsonObject; path: Path }[] {
  if (!isObject(expression)) return parts;
  parts.push({ part: expression, path });
  for (const [rank, inner] of asList(expression.args).entries()) partsOf(inner, pathTo(path, 'args', rank), parts);
  return parts;
}

/** Each case of an enum with its raw value, which is its rank unless it has one of its own. */
export function rawValuesOf(list: StoryEnum | undefined): Map<string, Value> {
  return new Map(list?.cases?.map(({ id, value }, rank) => [id, value ?? rank]));
}

function logicalOperators(expression: Expression): number {
  if (typeof expression !== 'object' || !('args' in expression)) return 0;
  const isLogical = 'op' in expression && ['and', 'or', 'xor'].includes(expression.op);
  const own = isLogical ? expression.args.length - 1 : 0;
  return expression.args.reduce((sum: number, inner) => sum + logicalOperators(inner), own);
}

/** How many conditions Yarn counts in these, when it prefers the most specific line of a group. */
export function complexityOf(clauses: readonly Clause[] = []): number {
  let count = 0;
  for (const clause of clauses) {
    if (clause.any) count += clause.any.reduce((sum, list) => sum + Math.max(1, complexityOf(list)), 0) || 1;
    else count += 'address' in clause ? 1 : 1 + logicalOperators(clause.holds);
  }
  return count;
}

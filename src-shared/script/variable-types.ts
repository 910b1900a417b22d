import type { JsonObject } from '../change/json';
import { append } from '../change/multimap';
import type { Game } from '../data/game';
import type { Expression } from '../data/schema/expression';
import type { Fact, StoryFunction } from '../data/schema/story';
import { enumOfType, isWhole, typeOf, type ValueType } from '../data/values/types';
import type { Declaration } from './declarations';
import { TypeInference } from './inference';
import type { Use } from './line-reader';
import type { ParsedScript } from './parse';
import { constantOf } from './read-expression';

/** Yarn's numbers have no floor, so a whole one gets a floor that play does not meet. */
export const FAR_FLOOR = -1_000_000_000;

function typeFields(type: ValueType): Pick<StoryFunction, 'type' | 'enum'> {
  return type === 'bool' || type === 'number' || type === 'string'
    ? { type }
    : { type: 'enum', enum: enumOfType(type) };
}

/** Whether giving this to a fact that is 0 or more may take it below 0. */
export function mayLower({ expression, sets }: Use): boolean {
  const isSafe = (part: Expression): boolean => {
    const constant = constantOf(part);
    if (constant !== undefined || typeof part !== 'object') return !(Number(constant) < 0);
    if ('address' in part) return part.address === `fact.${sets}`;
    return 'op' in part && (part.op === 'dice' || ((part.op === '+' || part.op === '*') && part.args.every(isSafe)));
  };
  return !isSafe(expression);
}

/** What some scripts say of the types of their variables and functions. */
export class VariableTypes {
  private readonly declarations = new Map<string, Declaration>();
  private readonly writes = new Map<string, Use[]>();
  private readonly dropped = new Set<string>();
  private readonly inference: TypeInference;
  private readonly decimals = new Set<string>();

  constructor(
    private readonly game: Game,
    scripts: readonly Pick<ParsedScript, 'declarations' | 'uses' | 'mentions'>[],
  ) {
    for (const one of scripts.flatMap(({ declarations }) => declarations)) this.declarations.set(one.fact.id, one);
    const declared = [...this.declarations.values()];
    const stated = declared.map(
      ({ fact, type, value, isComputed }) => [fact.id, type ?? (isComputed ? undefined : typeOf(game, value))] as const,
    );
    this.inference = new TypeInference(game, new Map(stated));
    const starts = declared.map(({ fact, value }): Use => ({ expression: value, sets: fact.id }));
    for (const use of [...starts, ...scripts.flatMap(({ uses }) => uses)]) {
      const { expression, wanted, sets, isDropped } = use;
      this.inference.add(expression, wanted, sets);
      if (isDropped && typeof expression === 'object' && 'function' in expression)
        this.dropped.add(expression.function);
      if (sets !== undefined) append(this.writes, sets, use);
    }
    this.inference.finish();
    this.findDecimals(scripts.flatMap(({ mentions }) => mentions));
  }

  /** Every number is taken as whole, until one of its writes may not be. */
  private findDecimals(mentions: ParsedScript['mentions']): void {
    const { game } = this;
    const facts = new Map<string, Fact>(game.facts);
    for (const { collection, id } of mentions) {
      const type =
        collection === 'facts' && (this.declarations.has(id) || !facts.has(id)) && (this.typeOfFact(id) ?? 'number');
      if (type && facts.get(id)?.type !== type) facts.set(id, type === 'number' ? { type: 'int' } : typeFields(type));
    }
    const assumed = { ...game, facts };
    for (let count = -1; count < this.decimals.size; ) {
      count = this.decimals.size;
      for (const [id, writes] of this.writes) {
        const isExact = ({ expression }: Use): boolean => isWhole(assumed, constantOf(expression) ?? expression);
        if (facts.get(id)?.type !== 'int' || writes.every(isExact)) continue;
        facts.set(id, { type: 'number' });
        this.decimals.add(id);
      }
    }
  }

  typeOfFact(id: string): ValueType | undefined {
    return this.inference.typeOfFact(id);
  }

  /** Undefined for a function whose answer is used, but in no way that tells its type. */
  typeOfFunction(id: string): ValueType | undefined {
    return this.inference.typeOfFunction(id) ?? (this.dropped.has(id) ? 'bool' : undefined);
  }

  isGivenDecimal(id: string): boolean {
    return this.decimals.has(id);
  }

  isLowered(id: string): boolean {
    return this.writes.get(id)?.some(mayLower) === true;
  }

  /** A fact's type, its start or its expression, and its floor. One whose uses tell nothing is a number. */
  factFields(id: string, hasFloor = this.isLowered(id)): JsonObject {
    const type = this.typeOfFact(id) ?? 'number';
    const { value, isComputed } = this.declarations.get(id) ?? {};
    const isInt = type === 'number' && !this.decimals.has(id);
    const typed = isInt ? { type: 'int' } : typeFields(type);
    if (isComputed) return { ...typed, computed: value };
    const start = typeof value === 'object' ? 'case' in value && value.case : value;
    return {
      ...typed,
      ...(start && { default: start }),
      ...(isInt && hasFloor && { min: Math.min(FAR_FLOOR, Number(start ?? 0)) }),
    };
  }

  /** A function whose answer is only shown gives a text. */
  functionFields(id: string): JsonObject {
    const parameters = this.inference.parametersOf(id).map((type) => (type ? typeFields(type) : {}));
    return { ...typeFields(this.typeOfFunction(id) ?? 'string'), ...(parameters.length > 0 && { parameters }) };
  }
}

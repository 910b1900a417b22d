import type { RecordRef } from '../data/names';
import type { Expression } from '../data/schema/expression';
import type { Fact } from '../data/schema/story';
import { partsOf } from '../data/values/expressions';
import { declaredType, enumOfType, type ValueType } from '../data/values/types';
import type { FunctionCall } from './line-reader';
import type { NameBook } from './names';
import { type ParsedScript, parseScript } from './parse';
import { INDENT } from './print';
import { printConstant, printExpression } from './print-expression';
import { Unprintable } from './problem';
import { OWN_PREFIX } from './vocabulary';
import { COPIED_COLLECTIONS } from './yarn-nodes';

/** What an export tells Yarn of its variables, enums and functions. Yarn wants each once, so each is at its first use. */
export class YarnDeclarations {
  /** The records that the export names. */
  readonly records: RecordRef[] = [];
  private readonly done = new Set<string>();
  private counted = 0;

  constructor(private readonly names: NameBook) {}

  neededBy({ mentions, calls, uses }: ParsedScript): string[] {
    return [
      ...mentions.filter(({ exists }) => exists).flatMap((mention) => this.record(mention, mention.name)),
      ...calls.flatMap((call) => this.signature(call)),
      ...uses.flatMap(({ expression }) => this.visits(expression)),
    ];
  }

  /** The variables that no script has named, which the game's code may still use. */
  ofOtherFacts(): string[] {
    return [...this.names.game.facts.keys()].flatMap((id) => {
      const name = this.names.variableFor(id);
      return name === undefined ? [] : this.record({ collection: 'facts', id }, name);
    });
  }

  private isFirst(key: string): boolean {
    return !this.done.has(key) && this.done.add(key).size > 0;
  }

  /** A value of a type, which is where a variable starts if nothing else is said. */
  private sampleOf(type: ValueType): Expression {
    const list = enumOfType(type);
    if (list !== undefined) return { enum: list, case: this.names.game.story_enums.get(list)?.cases?.[0]?.id ?? '' };
    return type === 'bool' ? false : type === 'number' ? 0 : '';
  }

  private startOf(fact: Fact): Expression | undefined {
    const { computed, default: start, enum: list = '' } = fact;
    const type = declaredType(fact) ?? 'bool';
    if (computed !== undefined) return computed;
    if (start === undefined) return this.sampleOf(type);
    if (fact.type === 'enum') return { enum: list, case: String(start) };
    return type === 'string' ? String(start) : type === 'bool' ? Number(start) > 0 : Number(start);
  }

  /** A declaration, after those that it needs. One that no line can say is left out. */
  private declaration(name: string, print: () => string): string[] {
    try {
      const value = print();
      const parsed = parseScript(this.names, [`<<declare $name = ${value}>>`]);
      if (parsed.errors.length > 0 || /[\r\n]/.test(value)) return [];
      return [...this.neededBy({ ...parsed, mentions: parsed.mentions.slice(1) }), `<<declare $${name} = ${value}>>`];
    } catch (error) {
      if (error instanceof Unprintable) return [];
      throw error;
    }
  }

  private record({ collection, id }: RecordRef, name: string): string[] {
    if (!COPIED_COLLECTIONS.includes(collection) || !this.isFirst(`${collection}:${id}`)) return [];
    const { facts, story_enums: enums } = this.names.game;
    this.records.push({ collection, id });
    const fact = collection === 'facts' ? facts.get(id) : undefined;
    const start = fact && this.startOf(fact);
    if (start !== undefined) return this.declaration(name, () => printExpression(this.names, start));
    if (collection !== 'story_enums') return [];
    const cases = (enums.get(id)?.cases ?? []).map(
      (item) => `${INDENT}<<case ${item.id}${item.value === undefined ? '' : ` = ${printConstant(item.value)}`}>>`,
    );
    const lines = [`<<enum ${id}>>`, ...cases, '<<endenum>>'];
    return parseScript(this.names, lines).errors.length === 0 ? lines : [];
  }

  /** Yarn counts a node's visits only if a body reads them, outside the arguments of any other function. */
  private visits(expression: Expression): string[] {
    return partsOf(expression, []).flatMap(({ part: { address } }) => {
      const isCount = typeof address === 'string' && address.startsWith('story_scenes.') && this.isFirst(address);
      return isCount
        ? `<<declare $${OWN_PREFIX}visits_${++this.counted} = ${printExpression(this.names, { address })}>>`
        : [];
    });
  }

  /** Yarn infers a function's type from its uses. A smart variable that nothing reads is a use that tells it all. */
  private signature({ name, parameters, type }: FunctionCall): string[] {
    if (!this.isFirst(`call:${name}`)) return [];
    const lists = [...parameters, type].flatMap((one) => enumOfType(one) ?? []);
    const sample = (one: ValueType): string => printExpression(this.names, this.sampleOf(one));
    try {
      return [
        ...lists.flatMap((id) => this.record({ collection: 'story_enums', id }, id)),
        `<<declare $${OWN_PREFIX}${name} = ${name}(${parameters.map(sample).join(', ')}) == ${sample(type)}>>`,
      ];
    } catch (error) {
      if (error instanceof Unprintable) return [];
      throw error;
    }
  }
}

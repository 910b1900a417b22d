import { dotted, type Path, pathTo } from '../change/path';
import { type Address, addressIn, rangeOf } from '../data/address';
import type { Game } from '../data/game';
import type { Expression } from '../data/schema/expression';
import type { Clause, Condition, Effect } from '../data/schema/rules';
import type { Fact } from '../data/schema/story';
import { supplyOf } from '../data/supply';
import { rawValuesOf } from '../data/values/expressions';
import { declaredType, enumOfType, rawType } from '../data/values/types';
import { toPrecision, type Value } from '../data/values/value';
import { phrase } from '../messages/language';
import { pooled } from './pool';
import {
  type Comparison,
  controlSlots,
  type Guard,
  internalSlot,
  at as item,
  type Purpose,
  type Reading,
  type Slot,
  type SupplyRule,
  type Test,
  type TestOrigin,
  type Write,
} from './rules';
import { TermBinder } from './term-binder';

export const NONE: readonly never[] = [];

export function indexById(ids: Iterable<string>): Map<string, number> {
  const indexes = new Map<string, number>();
  for (const id of ids) indexes.set(id, indexes.size);
  return indexes;
}

/** The test that something has not happened yet, and the write that says that it has. */
export interface Once {
  readonly tests: Guard;
  readonly writes: readonly Write[];
}

export const REPEATABLE: Once = { tests: NONE, writes: NONE };

/** The slot of a computed fact, which is never read. */
const UNUSED = { min: 0, max: 0, start: 0, setByGame: false };

/** Binds conditions and effects to slots, giving each address a slot the first time that it is named. */
export class Binder {
  readonly slots: Slot[] = controlSlots(0, 0, [], false);
  readonly pool: Value[] = [''];
  readonly terms: TermBinder = new TermBinder(this);
  readonly slotOf = new Map<string, number>();
  readonly rooms: ReadonlyMap<string, number>;
  readonly scenes: ReadonlyMap<string, number>;
  readonly characters: ReadonlyMap<string, number>;

  private answers = 0;

  constructor(readonly game: Game) {
    this.rooms = indexById(game.rooms.keys());
    this.scenes = indexById(game.story_scenes.keys());
    this.characters = indexById(game.characters.keys());
  }

  slot(text: string): number {
    const known = this.slotOf.get(text);
    if (known !== undefined) return known;
    const address = addressIn(this.game.format, text);
    // Only data with errors has such an address. It is read as a value that nothing else names.
    if (!address) return this.add({ ...internalSlot('control', text, 'meta'), key: text });
    const { min, max, start, scope, setByGame } = rangeOf(this.game, address);
    const fact = this.terms.richFact(text);
    const supply = setByGame ? this.supply(address, scope, fact !== undefined) : undefined;
    if (fact)
      return this.add({
        kind: 'value',
        address,
        key: text,
        scope,
        ...(fact.computed === undefined ? { setByGame, supply, ...this.pooledFact(fact) } : UNUSED),
      });
    const isSeat = address.form === 'customer_profiles.*.seated';
    return this.add({
      kind: 'value',
      address,
      key: text,
      min,
      max,
      start,
      scope: isSeat ? 'visit' : scope,
      setByGame,
      supply,
    });
  }

  /** A text or a case has no less and no more, so nothing of it is taken away. */
  private supply(address: Address, scope: Slot['scope'], isPooled: boolean): SupplyRule {
    const { game_always_gives: always, game_gives_at_most: most, game_never_takes } = supplyOf(this.game, address).said;
    const given = most === undefined ? undefined : this.add(internalSlot('given', address.text, scope, most));
    return { isStated: always === true || given !== undefined, given, takes: isPooled || !game_never_takes };
  }

  casesOf(list: string): Value[] {
    return [...rawValuesOf(this.game.story_enums.get(list)).values()].map((raw) =>
      typeof raw === 'number' ? toPrecision(raw) : raw,
    );
  }

  /** A slot of its own for each question, so that the prover can follow one and not the others. */
  answerSlot(): number {
    return this.add({ ...internalSlot('answer', this.answers++, 'meta', Infinity), pooled: 'any' });
  }

  /** The key of a number that the rules keep to themselves. */
  internal(purpose: Purpose, name: string | number, scope: Slot['scope'], max?: number): string {
    const slot = internalSlot(purpose, name, scope, max);
    if (!this.slotOf.has(slot.key)) this.add(slot);
    return slot.key;
  }

  once(purpose: 'spent' | 'gone' | 'started', name: string, at: Path): Once {
    const address = this.internal(purpose, name, 'meta');
    return {
      tests: [this.test({ address, op: '==', value: 0 }, at, 'repeat')],
      writes: [this.write({ address, op: 'set', value: 1 }, at, 'implicit')],
    };
  }

  /** For a line, an option or a branch. */
  onceOf({ id, once }: { id?: string | undefined; once?: boolean | undefined }, at: Path): Once {
    return once ? this.once('spent', id ?? dotted(at), [...at, 'once']) : REPEATABLE;
  }

  reading(address: string, at: Path, origin: TestOrigin): Reading {
    const computed = this.slotOf.has(address) ? undefined : addressIn(this.game.format, address);
    if (computed?.form === 'player.dimension') return { address, reads: 'dimension', index: 0, origin, at };
    if (computed?.form !== 'rooms.*.current' && computed?.form !== 'rooms.*.cleared')
      return { address, reads: 'slot', index: this.slot(address), origin, at };
    const reads = computed.form === 'rooms.*.current' ? 'current' : 'cleared';
    return { address, reads, index: this.rooms.get(computed.id) ?? this.rooms.size, origin, at };
  }

  test({ address, op, value }: Condition, at: Path, origin: TestOrigin): Comparison {
    const { reads, index } = this.reading(address, at, origin);
    return { address, op, value: Number(value), reads, index, origin, at };
  }

  /** `clauses` is the list at `key` of what stands at `owner`. */
  guard(
    clauses: readonly Clause[] | undefined,
    owner: Path,
    key: string | number = 'conditions',
    origin: TestOrigin = 'own',
  ): Guard {
    if (!clauses) return NONE;
    return clauses.map((clause, index): Test => {
      const at = pathTo(owner, key, index);
      if (clause.any)
        return { any: clause.any.map((list, rank) => this.guard(list, [...at, 'any'], rank, origin)), origin, at };
      const isComparison = 'address' in clause;
      if (isComparison && !this.terms.richFact(clause.address)) return this.test(clause, at, origin);
      const holds: Expression = isComparison
        ? { op: clause.op, args: [{ address: clause.address }, clause.value] }
        : clause.holds;
      return { holds, term: this.terms.term(holds, isComparison ? at : [...at, 'holds'], 'bool'), origin, at };
    });
  }

  write({ address, op, value }: Effect, at: Path, origin: Write['origin']): Write {
    return { address, op, value: Number(value), slot: this.slot(address), origin, at };
  }

  effects(effects: readonly Effect[] | undefined, owner: Path, key: string): readonly Write[] {
    const lower = (effect: Effect, index: number): Write | never[] => {
      const at = pathTo(owner, key, index);
      if (!this.terms.richFact(effect.address)) return this.write(effect, at, 'effect');
      this.terms.report(
        at,
        phrase(
          `An effect here writes a whole number or a yes or no. Set ${effect.address} in a scene.`,
          `Ici, un effet écrit un entier ou un oui ou non. Réglez ${effect.address} dans une scène.`,
        ),
      );
      return [];
    };
    return effects?.flatMap(lower) ?? NONE;
  }

  /** The `computed` writes of a slot that may come to hold anything. */
  anyChange(slot: number, at: Path): Write[] {
    return [1, -1].map((value) => ({
      address: item(this.slots, slot).key,
      op: 'add',
      value,
      slot,
      origin: 'computed',
      at,
    }));
  }

  count(address: string, at: Path): Write {
    return this.write({ address, op: 'add', value: 1 }, at, 'implicit');
  }

  private pooledFact(fact: Fact): Pick<Slot, 'min' | 'max' | 'start' | 'pooled' | 'cases'> {
    const type = declaredType(fact) ?? 'bool';
    const list = enumOfType(type);
    const cases = list === undefined ? undefined : this.casesOf(list);
    const rank = [...rawValuesOf(this.game.story_enums.get(list ?? '')).keys()].indexOf(String(fact.default));
    const isText = rawType(this.game, type) === 'string';
    const start =
      cases?.[Math.max(0, rank)] ?? (isText ? String(fact.default ?? '') : toPrecision(Number(fact.default) || 0));
    return { min: 0, max: Infinity, start: pooled(this.pool, start), pooled: isText ? 'string' : 'number', cases };
  }

  private add(slot: Slot): number {
    this.slotOf.set(slot.key, this.slots.length);
    return this.slots.push(slot) - 1;
  }
}

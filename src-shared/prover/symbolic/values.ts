import type { Path } from '../../change/path';
import { applied, holds } from '../../data/address';
import type { Expression } from '../../data/schema/expression';
import { roomOf } from '../../play/state';
import { numberInSlot } from '../../story/pool';
import type { Term } from '../../story/rules';
import {
  type Assign,
  at,
  type Comparison,
  type Guard,
  type Rules,
  type State,
  type Test,
  type Write,
} from '../../story/rules';
import { type Classes, landings, runOf } from '../classes';
import { resultsOf } from './calculations';
import { ALL, Diagrams, EMPTY, type StateSet, type Transfer } from './diagrams';
import type { Zone } from './zones';

/** Where a condition may hold, and where it must. The two differ where it reads a slot that is not followed. */
export interface Truth {
  readonly may: StateSet;
  readonly must: StateSet;
  readonly unknown: readonly number[];
}

export const TRUE: Truth = { may: ALL, must: ALL, unknown: [] };
export const FALSE: Truth = { may: EMPTY, must: EMPTY, unknown: [] };

export type Assignment = Pick<Write, 'op' | 'value' | 'slot'>;

/** What some writes do to sets: the states after them, those that may end in a set, and those that surely do. */
export type Change = Readonly<Record<'after' | 'may' | 'must', Transfer | undefined>>;

/** Conditions and effects on sets of states, of which each level is the class of one slot. */
export class Values {
  readonly sets: Diagrams;
  /** The first expression that could not be worked out, though all that it reads is followed. */
  vague: { readonly at: Path; readonly holds: Expression } | undefined;
  readonly levels: ReadonlyMap<number, number>;
  private readonly changes = new Map<string, Change>();

  constructor(
    readonly rules: Rules,
    private readonly slots: readonly number[],
    readonly classes: readonly Classes[],
    private readonly dropsForks = false,
  ) {
    this.levels = new Map(slots.map((slot, level) => [slot, level]));
    this.sets = new Diagrams(slots.map((slot) => at(classes, slot).cuts.length));
  }

  /** The class on each level. A wave with no conditions is counted by the zone instead. */
  project(state: State): number[] {
    const counted = roomOf(this.rules, state)?.waves.filter(({ tests }) => tests.length === 0) ?? [];
    return this.slots.map((slot) =>
      counted.some(({ beaten }) => beaten === slot) ? 0 : runOf(at(this.classes, slot).cuts, at(state, slot)),
    );
  }

  /** `isWanted` must give one answer for a whole class. */
  where(slot: number, isWanted: (value: number) => boolean): Truth {
    const level = this.levels.get(slot);
    if (level === undefined) return { may: ALL, must: EMPTY, unknown: [slot] };
    const { cuts } = at(this.classes, slot);
    const set = this.sets.where(level, (run) => isWanted(at(cuts, run)));
    return { may: set, must: set, unknown: [] };
  }

  not({ may, must, unknown }: Truth): Truth {
    return { may: this.sets.minus(ALL, must), must: this.sets.minus(ALL, may), unknown };
  }

  all(truths: readonly Truth[]): Truth {
    return this.join(truths, ALL, (a, b) => this.sets.and(a, b));
  }

  any(truths: readonly Truth[]): Truth {
    return this.join(truths, EMPTY, (a, b) => this.sets.or(a, b));
  }

  /** For each of some conditions, that it is the first to hold; then that none does. */
  firstOf(truths: readonly Truth[]): Truth[] {
    let none = TRUE;
    const firsts = truths.map((truth) => {
      const first = this.all([none, truth]);
      none = this.all([none, this.not(truth)]);
      return first;
    });
    return [...firsts, none];
  }

  holds(guard: Guard, zone: Zone, isForWave = false): Truth {
    return guard.length === 0 ? TRUE : this.all(guard.map((test) => this.passes(test, zone, isForWave)));
  }

  /** For each wave of the zone, that it is the pending one; then that none is. */
  pending(zone: Zone): Truth[] {
    let rank = 0;
    const waves = zone.room === undefined ? [] : at(this.rules.rooms, zone.room).waves;
    return this.firstOf(
      waves.map(({ tests, beaten }) => {
        if (tests.length === 0) return rank++ < zone.beaten ? FALSE : TRUE;
        return this.all([this.where(beaten, (value) => value === 0), this.holds(tests, zone, true)]);
      }),
    );
  }

  /** Writes to slots that are not followed are ignored. */
  change(writes: readonly Assignment[]): Change {
    const kept = writes.filter(({ slot }) => this.levels.has(slot));
    const key = kept.map(({ slot, op, value }) => `${slot}${op}${value}`).join();
    const known = this.changes.get(key);
    if (known) return known;
    const outcomes = new Map<number, number[][]>();
    for (const write of kept) {
      const [classes, bounds] = [at(this.classes, write.slot), at(this.rules.slots, write.slot)];
      const ends = (run: number): number[] => {
        const { first, count } =
          write.op === 'set'
            ? { first: runOf(classes.cuts, applied(write, 0, bounds)), count: 1 }
            : landings(classes, bounds, write, run);
        return this.dropsForks && count > 1 ? [] : Array.from({ length: count }, (_, rank) => first + rank);
      };
      const before = outcomes.get(write.slot) ?? classes.cuts.map((_, run) => [run]);
      outcomes.set(
        write.slot,
        before.map((runs) => [...new Set(runs.flatMap(ends))]),
      );
    }
    const change = this.changeOf(outcomes, false);
    this.changes.set(key, change);
    return change;
  }

  /** The game sets these slots to whatever the player would like. */
  choice(slots: readonly number[]): Change {
    return this.toAnything(slots, true);
  }

  /** The slot may come to hold anything, and nobody chooses what. */
  anyValue(slot: number): Change {
    return this.toAnything(this.levels.has(slot) ? [slot] : [], false);
  }

  /** For each class that an assignment surely gives, where it does; where it surely fails; and where it may give anything. */
  assigned({ slot, term }: Assign, zone: Zone): { sure: { guard: Truth; value: number | undefined }[]; open: Truth } {
    const { cuts } = at(this.classes, slot);
    const { sure, open, unknown } = resultsOf(this, term, zone, (value) => {
      const stored = numberInSlot(this.rules.pool, at(this.rules.slots, slot), value);
      return stored === undefined ? undefined : at(cuts, runOf(cuts, stored));
    });
    return {
      sure: [...sure].map(([value, set]) => ({ guard: { may: set, must: set, unknown: [] }, value })),
      open: { may: open, must: EMPTY, unknown },
    };
  }

  private toAnything(slots: readonly number[], isChosen: boolean): Change {
    const key = `${isChosen ? 'game' : 'any'} ${slots.join()}`;
    const anyRun = (slot: number): number[][] => {
      const runs = [...at(this.classes, slot).cuts.keys()];
      return runs.map(() => runs);
    };
    const change = this.changes.get(key) ?? this.changeOf(new Map(slots.map((slot) => [slot, anyRun(slot)])), isChosen);
    this.changes.set(key, change);
    return change;
  }

  private changeOf(outcomes: ReadonlyMap<number, readonly number[][]>, isChosen: boolean): Change {
    const levelOf = (slot: number): number => this.levels.get(slot) ?? 0;
    let change: Change = { after: undefined, may: undefined, must: undefined };
    for (const [slot, ends] of [...outcomes].sort(([a], [b]) => levelOf(b) - levelOf(a))) {
      const starts = ends.map((): number[] => []);
      if (!isChosen) for (const [run, list] of ends.entries()) for (const end of list) at(starts, end).push(run);
      change = {
        after: this.sets.transfer(levelOf(slot), isChosen ? ends : starts, false, change.after),
        may: this.sets.transfer(levelOf(slot), ends, false, change.may),
        must: this.sets.transfer(levelOf(slot), ends, !isChosen, change.must),
      };
    }
    return change;
  }

  private join(truths: readonly Truth[], neutral: StateSet, op: (a: StateSet, b: StateSet) => StateSet): Truth {
    let [may, must] = [neutral, neutral];
    for (const truth of truths) [may, must] = [op(may, truth.may), op(must, truth.must)];
    return { may, must, unknown: may === must ? [] : [...new Set(truths.flatMap(({ unknown }) => unknown))] };
  }

  private passes(test: Test, zone: Zone, isForWave: boolean): Truth {
    if (test.any) return this.any(test.any.map((guard) => this.holds(guard, zone, isForWave)));
    if (!test.term) return this.compared(test, zone, isForWave);
    const truth = this.calculated(test.term, zone, isForWave);
    if (truth.may !== truth.must && truth.unknown.length === 0) this.vague ??= { at: test.at, holds: test.holds };
    return truth;
  }

  /** Logic is done on sets, so that only arithmetic has to go through every combination of values. */
  private calculated(term: Term, zone: Zone, isForWave: boolean): Truth {
    if (term.kind === 'comparison') return this.compared(term.reading, zone, isForWave);
    if (term.kind === 'read' && term.as === 'flag')
      return this.compared({ ...term.reading, op: '==', value: 1 }, zone, isForWave);
    if (term.kind === 'apply' && (term.op === 'and' || term.op === 'or' || term.op === 'not')) {
      const parts = term.args.map((inner) => this.calculated(inner, zone, isForWave));
      return term.op === 'or' ? this.any(parts) : term.op === 'and' ? this.all(parts) : this.not(this.all(parts));
    }
    const { sure, open, unknown } = resultsOf(this, term, zone, (value) => value === true);
    const must = sure.get(true) ?? EMPTY;
    return { may: this.sets.or(must, open), must, unknown };
  }

  private compared(test: Comparison, zone: Zone, isForWave: boolean): Truth {
    const given = (value: number): Truth => (holds(test, value) ? TRUE : FALSE);
    const { world } = this.rules;
    switch (test.reads) {
      case 'slot':
        return this.where(test.index, (value) => holds(test, value));
      case 'dimension':
        return given(at(world.dimensions, zone.dimension).order);
      case 'current':
        return given(Number(zone.room === test.index));
      case 'cleared': {
        if (isForWave || zone.room !== test.index) return given(0);
        const cleared = this.pending(zone).at(-1) ?? TRUE;
        return this.any([this.all([cleared, given(1)]), this.all([this.not(cleared), given(0)])]);
      }
    }
  }
}

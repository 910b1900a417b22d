import { memoize } from '../../change/memo';
import { append } from '../../change/multimap';
import type { Path } from '../../change/path';
import { applied, holds, inclusive, OPPOSITES } from '../../data/address';
import type { Condition } from '../../data/schema/rules';
import { answerAction, gameAction } from '../../play/actions';
import { type FlowNode, flowOf } from '../../story/flow';
import { asksForTrue, sureComparisons } from '../../story/guards';
import { exitsOf } from '../../story/parts';
import {
  at,
  type Branching,
  type Comparison,
  type ControlStep,
  type EventRule,
  type Guard,
  type OptionRule,
  type Picking,
  type Rules,
  type Test,
  type TriggerRule,
  type Write,
} from '../../story/rules';
import { isQuestState } from '../classes';
import { optionEvent } from '../events';
import { answersToTry, fixedArguments } from '../exact-values';

/** Something that, in the relaxed game, stays true once it has been. */
export type Atom = number;

/** A comparison of one slot. */
export interface Literal {
  readonly op: '==' | '!=' | '<=' | '>=';
  readonly value: number;
  readonly slot: number;
  readonly atom: Atom;
}

/** An action of the relaxed game: once every atom of `needs` holds, every atom of `gives` does. */
export interface Operator {
  /** The place or the step that it goes on from. It is among `needs`. */
  readonly from: Atom | undefined;
  readonly needs: readonly Atom[];
  readonly gives: readonly Atom[];
  /** The conditions behind `needs`, to name their fields. */
  readonly tests: Guard;
  readonly action: string | undefined;
  /** For a write that makes a literal true: what it adds, or 0 if it sets. */
  readonly amount?: number;
  readonly isSetting?: boolean;
}

const NO_TESTS: Guard = [];

/**
 * The delete relaxation of a game, in which nothing is ever lost: every condition that has once held goes on holding, and the player is
 * everywhere that they have been. It is an over-approximation: all that a real play can do, this game can.
 */
export class Relaxation {
  readonly operators: Operator[] = [];
  readonly literals = new Map<Atom, Literal>();
  /** The atoms that say that a write has been made. */
  readonly effects = new Map<Atom, Pick<Write, 'op' | 'value' | 'slot'>>();
  readonly events = new Map<string, Atom>();
  /** For an atom that says that a line or a branch with no conditions was passed over, its field. */
  readonly shadows = new Map<Atom, Path>();
  /** For some rooms, that the player has been elsewhere. */
  private readonly aways: Atom[] = [];
  size = 0;
  readonly always = this.size++;
  readonly never = this.size++;
  /** No choice waits. */
  readonly resting = this.size++;
  readonly outside = this.size++;
  private readonly moved = this.size++;
  private readonly named = new Map<string, Atom>();
  private readonly steps = new Map<FlowNode, Atom>();
  private readonly unwritten: { scene: number; index: number; atom: Atom }[] = [];
  private readonly writes = new Map<number, { write: Pick<Write, 'op' | 'value'>; atom: Atom }[]>();
  private readonly bySlot = new Map<number, Literal[]>();

  constructor(readonly rules: Rules) {
    for (const room of rules.rooms.keys()) this.addRoom(room);
    this.add(this.moved, [], this.resets('visit'));
    this.addWorld();
    for (const trigger of rules.triggers) this.addTrigger(trigger);
    for (const { scene, index, atom } of this.unwritten) this.addSteps(scene, index, atom);
    for (const [slot, each] of rules.slots.entries())
      if (isQuestState(each)) for (const value of [1, 2, 3]) this.literal(slot, '==', value);
    // Linking a value may name the count of its gifts, and a Map's iterator goes on to it.
    for (const slot of this.bySlot.keys()) this.link(slot);
  }

  here(room: number): Atom {
    return room < 0 ? this.outside : this.atom(`here ${room}`);
  }

  beaten(room: number, wave: number): Atom {
    return this.atom(`beaten ${room} ${wave}`);
  }

  /** The operators by which the player acts in some rooms. */
  actionsIn(rooms: readonly number[]): number[] {
    const places = new Set<Atom | undefined>(rooms.flatMap((room) => [this.here(room), this.cleared(room)]));
    return this.operators.flatMap(({ from, action }, index) => (action !== undefined && places.has(from) ? index : []));
  }

  private dimension(index: number): Atom {
    return this.atom(`dimension ${index}`);
  }

  /** What is true of the place where the player stands. */
  standing(room: number, dimension: number): Atom[] {
    const [own, inside] = [this.named.get(`away ${room}`), this.named.get(`dimension ${dimension}`)];
    return [this.here(room), ...(inside === undefined ? [] : [inside]), ...this.aways.filter((atom) => atom !== own)];
  }

  /** Play has come to a step that has options or that waits, and its conditions hold. Undefined if no rule leads there. */
  waiting(scene: number, index: number): Atom | undefined {
    return this.named.get(`waiting ${scene} ${index}`);
  }

  literal(slot: number, written: Condition['op'], bound: number): Atom {
    const { op, value } = inclusive(written, bound);
    return this.atom(`${slot}${op}${value}`, (atom) => {
      const literal = { slot, op, value, atom };
      this.literals.set(atom, literal);
      append(this.bySlot, slot, literal);
    });
  }

  private atom(name: string, define?: (atom: Atom) => void): Atom {
    const known = this.named.get(name);
    if (known !== undefined) return known;
    const atom = this.size++;
    this.named.set(name, atom);
    define?.(atom);
    return atom;
  }

  private event(id: string): Atom {
    const atom = this.events.get(id) ?? this.size++;
    this.events.set(id, atom);
    return atom;
  }

  private add(from: Atom | undefined, needs: readonly Atom[], gives: Atom[], tests = NO_TESTS, action?: string): void {
    const all = [...new Set([from ?? this.always, ...needs])];
    if (!all.includes(this.never)) this.operators.push({ from, needs: all, gives, tests, action });
  }

  private either(ways: readonly (readonly Atom[])[], tests: Guard): Atom {
    const [only] = ways;
    if (!only) return this.never;
    if (ways.length === 1 && only.length === 1) return at(only, 0);
    const atom = this.size++;
    for (const needs of ways) this.add(undefined, needs, [atom], tests);
    return atom;
  }

  private holding(guard: Guard, isForWave = false): Atom[] {
    return guard.map((test) => this.passing(test, true, isForWave));
  }

  private failing(guard: Guard, isForWave = false): Atom {
    return this.either(
      guard.map((test) => [this.passing(test, false, isForWave)]),
      guard,
    );
  }

  private passing(test: Test, isWanted: boolean, isForWave: boolean): Atom {
    if (test.any) {
      const ways = isWanted
        ? test.any.map((guard) => this.holding(guard, isForWave))
        : [test.any.map((guard) => this.failing(guard, isForWave))];
      return this.either(ways, [test]);
    }
    // A calculation is taken to fall either way.
    if (test.term) return this.always;
    if (test.reads === 'slot') return this.literal(test.index, isWanted ? test.op : OPPOSITES[test.op], test.value);
    return this.placed(test, (value) => holds(test, value) === isWanted, isForWave);
  }

  private placed({ reads, index }: Comparison, suits: (value: number) => boolean, isForWave: boolean): Atom {
    const { world } = this.rules;
    if (reads === 'dimension') {
      const orders = world.dimensions.map(({ order }) => order);
      return this.either(
        orders.flatMap((order, rank) => (suits(order) ? [[this.dimension(rank)]] : [])),
        NO_TESTS,
      );
    }
    if (reads === 'cleared' && (suits(0) || isForWave)) return suits(0) ? this.always : this.never;
    if (suits(1)) return suits(0) ? this.always : reads === 'cleared' ? this.cleared(index) : this.here(index);
    if (!suits(0)) return this.never;
    return this.atom(`away ${index}`, (atom) => {
      this.aways.push(atom);
      this.add(this.moved, [], [atom]);
    });
  }

  private cleared(room: number): Atom {
    return this.rules.rooms[room]?.waves.length ? this.atom(`cleared ${room}`) : this.here(room);
  }

  private written(writes: readonly Pick<Write, 'op' | 'value' | 'slot'>[]): Atom[] {
    return writes.map((write) =>
      this.atom(`${write.slot} ${write.op} ${write.value}`, (atom) => {
        append(this.writes, write.slot, { write, atom });
        this.effects.set(atom, write);
      }),
    );
  }

  private resets(ending: string): Atom[] {
    return this.written(
      this.rules.slots.flatMap(({ scope, start }, slot) => (scope === ending ? { slot, op: 'set', value: start } : [])),
    );
  }

  private eventAtoms({ event, writes, scene }: EventRule): Atom[] {
    return [this.event(event.id), ...this.written(writes), ...(scene === undefined ? [] : this.opening(scene, 0))];
  }

  private entering(room: number): Atom[] {
    return [this.here(room), this.moved, this.event(at(this.rules.rooms, room).event.id)];
  }

  private speaking(character: number): Atom {
    return this.atom(`speaking ${character}`, (atom) => {
      const { id, lines } = at(this.rules.characters, character);
      this.addFirstOf(
        atom,
        lines,
        (line) => this.eventAtoms(line),
        (_, rank) => ['characters', id, 'dialogues', rank],
      );
    });
  }

  /** Gives the atom that says that none of them held. */
  private addFirstOf<T extends { readonly tests: Guard }>(
    from: Atom,
    list: readonly T[],
    gives: (item: T) => Atom[],
    fieldOf: (item: T, rank: number) => Path,
  ): Atom {
    let turn = from;
    for (const [rank, item] of list.entries()) {
      this.add(turn, this.holding(item.tests), gives(item), item.tests);
      const next = this.size++;
      this.add(turn, [this.failing(item.tests)], [next], item.tests);
      if (item.tests.length === 0) this.shadows.set(next, fieldOf(item, rank));
      turn = next;
    }
    return turn;
  }

  private addRoom(index: number): void {
    const { rules, resting } = this;
    const { waves, elements } = at(rules.rooms, index);
    const [here, cleared] = [this.here(index), this.cleared(index)];
    const passed = waves.map(({ tests }, rank) =>
      this.either([[this.beaten(index, rank)], [this.failing(tests, true)]], tests),
    );
    if (waves.length > 0) this.add(here, passed, [cleared]);
    for (const [rank, { tests, enemies }] of waves.entries()) {
      const weapons = enemies.flatMap((enemy) => enemy.tests);
      const needs = [resting, ...passed.slice(0, rank), ...this.holding(tests, true), ...this.holding(weapons)];
      const gives = [this.beaten(index, rank), ...enemies.flatMap((enemy) => this.eventAtoms(enemy))];
      this.add(here, needs, gives, [...tests, ...weapons], 'fight');
    }
    for (const element of elements) {
      const { id, vanish, character, scene, enemy } = element;
      const present = [resting, ...this.holding(element.tests), vanish.length > 0 ? this.failing(vanish) : resting];
      const tests = [...element.tests, ...vanish];
      if (character !== undefined)
        this.add(cleared, present, [this.speaking(character)], tests, `talk ${at(rules.characters, character).id}`);
      if (scene !== undefined) this.add(cleared, present, this.eventAtoms(element), tests, `use ${id}`);
      if (!enemy) continue;
      const gives = [...this.written(element.writes), ...this.eventAtoms(enemy)];
      this.add(cleared, [...present, ...this.holding(enemy.tests)], gives, [...tests, ...enemy.tests], `fight ${id}`);
    }
    for (const exit of exitsOf(rules, index)) {
      const { id, tests } = at(rules.rooms, exit.room);
      const all = [...exit.tests, ...tests];
      this.add(cleared, [resting, ...this.holding(all)], this.entering(exit.room), all, `enter ${id}`);
    }
  }

  private addWorld(): void {
    const { rules, resting, outside } = this;
    const { dimensions, placements, chores, speakers, canLeave } = rules.world;
    const left = this.atom('left', (atom) => this.add(atom, [], this.resets('run')));
    for (const room of canLeave ? rules.rooms.keys() : [])
      this.add(this.here(room), [resting], [outside, this.moved, left], NO_TESTS, 'leave');
    for (const chore of chores)
      this.add(outside, [resting, ...this.holding(chore.tests)], this.eventAtoms(chore), chore.tests, chore.text);
    for (const { character, tests } of speakers)
      this.add(
        outside,
        [resting, ...this.holding(tests)],
        [this.speaking(character)],
        tests,
        `talk ${at(rules.characters, character).id}`,
      );
    for (const [rank, { tests, levels }] of dimensions.entries()) {
      const inside = this.dimension(rank);
      if (rank > 0) {
        const needs = [resting, this.dimension(rank - 1), ...this.holding(tests)];
        this.add(outside, needs, [inside, this.moved, left, ...this.resets('dimension')], tests, 'next_dimension');
      }
      const above = (level: number): Atom =>
        this.atom(`level ${rank} ${levels.findIndex((other) => other.level > level)}`);
      this.add(outside, [resting, inside], [above(0)]);
      for (const [order, { level, rooms }] of levels.entries()) {
        const offered = this.atom(`level ${rank} ${order}`);
        const closed = (list: readonly number[]): Atom[] =>
          list.map((room) => this.failing(at(rules.rooms, room).tests));
        const unhidden = this.either([closed(rooms.filter((room) => at(placements, room).kind === 'sure'))], NO_TESTS);
        this.add(offered, closed(rooms), [above(level)]);
        for (const room of rooms) {
          const { id, tests: own } = at(rules.rooms, room);
          const needs = [...this.holding(own), at(placements, room).kind === 'ordinary' ? unhidden : this.always];
          this.add(offered, needs, this.entering(room), own, `enter ${id}`);
          this.add(this.cleared(room), [resting, inside], [above(level)]);
        }
      }
    }
  }

  private addTrigger(trigger: TriggerRule): void {
    const { tests, place, speaker, disarmed } = trigger;
    const room = sureComparisons(tests).find(
      (test) => test.reads !== 'slot' && test.reads !== 'dimension' && asksForTrue(test),
    );
    const from = room ? this.passing(room, true, false) : place === 'outside' ? this.outside : undefined;
    const inRoom = (): Atom =>
      this.atom('in a room', (atom) => {
        for (const index of this.rules.rooms.keys()) this.add(this.here(index), [], [atom]);
      });
    const atPlace = place === 'anywhere' ? this.always : place === 'outside' ? this.outside : inRoom();
    const gives = [...this.eventAtoms(trigger), ...(speaker === undefined ? [] : [this.speaking(speaker)])];
    this.add(from, [this.resting, atPlace, this.literal(disarmed, '==', 0), ...this.holding(tests)], gives, tests);
    const armed = this.written([{ slot: disarmed, op: 'set', value: 0 }]);
    this.add(undefined, [this.failing(tests)], armed, tests);
    if (place !== 'anywhere') this.add(this.moved, [], armed);
  }

  private step(scene: number, index: number): Atom {
    const node = at(at(flowOf(this.rules), scene), index);
    const known = this.steps.get(node);
    if (known !== undefined) return known;
    const atom = this.size++;
    this.steps.set(node, atom);
    this.unwritten.push({ scene, index, atom });
    return atom;
  }

  /** A run of steps with no branch shares one atom, since order makes no difference where nothing is lost. */
  private addSteps(scene: number, first: number, atom: Atom): void {
    const { steps, onLeft } = at(this.rules.scenes, scene);
    const gives: Atom[] = [];
    const give = (atoms: Atom[], tests: Guard): void => {
      if (tests.length === 0) gives.push(...atoms);
      else if (atoms.length > 0) this.add(atom, this.holding(tests), atoms, tests);
    };
    let index = first;
    for (let step: ControlStep | undefined = steps[index]; step; step = steps[index]) {
      const { tests, next } = step;
      const { atoms, goesOn } = this.taking(scene, index, step);
      give(atoms, tests);
      if (!goesOn) {
        if (tests.length > 0) this.add(atom, [this.failing(tests)], [this.step(scene, next)], tests);
        break;
      }
      if (next <= index) {
        gives.push(this.step(scene, next));
        break;
      }
      index = next;
    }
    if (index >= steps.length) gives.push(...this.written(onLeft), this.resting);
    if (gives.length > 0) this.add(atom, [], gives);
  }

  private opening(scene: number, step: number): Atom[] {
    return [this.event(at(this.rules.scenes, scene).event.id), this.step(scene, step)];
  }

  /** What a step gives once its conditions hold, and whether play then goes on to its `next`, as when they do not. */
  private taking(scene: number, index: number, step: ControlStep): { atoms: Atom[]; goesOn: boolean } {
    const towards = (target: number, atoms: Atom[]): { atoms: Atom[]; goesOn: boolean } =>
      target === step.next ? { atoms, goesOn: true } : { atoms: [...atoms, this.step(scene, target)], goesOn: false };
    const waiting = (define: (atom: Atom) => void): { atoms: Atom[]; goesOn: boolean } => ({
      atoms: [this.atom(`waiting ${scene} ${index}`, define)],
      goesOn: false,
    });
    switch (step.does) {
      case 'go': {
        const atoms = [...this.written(step.writes), ...(step.room === undefined ? [] : this.entering(step.room))];
        return step.scene === undefined
          ? towards(step.target, atoms)
          : { atoms: [...atoms, ...this.opening(step.scene, step.target)], goesOn: false };
      }
      case 'assign':
      case 'unwind':
        return towards(step.target, this.written(step.writes));
      case 'branch':
      case 'pick':
        return waiting((atom) => this.addOptions(scene, atom, step));
      case 'ask': {
        const { question, target } = step;
        const [answer = 0] = answersToTry(this.rules, question, fixedArguments(question) ?? []).values;
        const action = question.use.kind === 'ignored' ? 'continue' : answerAction(this.rules, answer).text;
        return waiting((atom) => this.add(atom, [], [this.step(scene, target)], NO_TESTS, action));
      }
      case 'pause':
        return waiting((atom) => {
          this.add(atom, [], [this.atom('paused')]);
          this.add(atom, [], [this.step(scene, step.target)], NO_TESTS, 'continue');
        });
      case 'call':
        return { atoms: this.opening(step.scene, 0), goesOn: false };
      case 'return':
        return {
          atoms: [...this.written(step.writes), ...step.sites.map((site) => this.step(site.scene, site.step))],
          goesOn: true,
        };
      case 'fail':
        return { atoms: [], goesOn: false };
    }
  }

  private addOptions(scene: number, tested: Atom, step: (Branching | Picking) & { readonly next: number }): void {
    const { options, next } = step;
    const taking = ({ writes, target }: OptionRule): Atom[] => [...this.written(writes), this.step(scene, target)];
    if (step.does === 'branch') {
      this.add(
        this.addFirstOf(tested, options, taking, (option) => option.at),
        [],
        [this.step(scene, next)],
      );
      return;
    }
    for (const [rank, option] of options.entries())
      this.add(
        tested,
        this.holding(option.tests),
        [this.event(optionEvent(option)), ...taking(option)],
        option.tests,
        `${step.verb} ${rank}`,
      );
    if (options.some((option) => option.tests.length === 0)) return;
    const closed = options.map((option) => this.failing(option.tests));
    this.add(
      tested,
      closed,
      [this.step(scene, next)],
      options.flatMap((option) => option.tests),
    );
  }

  /** A literal that is false becomes true only by a write that can make it so. */
  private link(slot: number): void {
    const bounds = at(this.rules.slots, slot);
    for (const literal of this.bySlot.get(slot) ?? []) {
      const { op, value, atom } = literal;
      const sample = [value, value + 1, value - 1, bounds.min, bounds.max].find(
        (each) => each >= bounds.min && each <= bounds.max && holds(literal, each),
      );
      if (sample === undefined) continue;
      const link = { from: undefined, gives: [atom], tests: NO_TESTS, action: undefined };
      const [isMin, isMax] = [value === bounds.min, value === bounds.max];
      const { given, takes = true } = bounds.supply ?? {};
      const onlyByTaking = op === '<=' || (op === '==' && isMin) || (op === '!=' && isMax);
      const onlyByGiving = op === '>=' || (op === '==' && isMax) || (op === '!=' && isMin);
      if (bounds.setByGame && (takes || !onlyByTaking)) {
        const left =
          given !== undefined && onlyByGiving ? [this.literal(given, '<', at(this.rules.slots, given).max)] : [];
        const action = gameAction(this.rules, slot, sample).text;
        for (const moment of [this.resting, this.named.get('paused')])
          if (moment !== undefined) this.operators.push({ ...link, needs: [moment, ...left], action, isSetting: true });
      }
      for (const { write, atom: cause } of this.writes.get(slot) ?? []) {
        if (write.op === 'set') {
          if (holds(literal, applied(write, 0, bounds))) this.operators.push({ ...link, needs: [cause], amount: 0 });
        } else if (write.value !== 0 && op !== (write.value > 0 ? '<=' : '>=')) {
          const side = op === '==' ? [this.literal(slot, write.value > 0 ? '<' : '>', value)] : [];
          this.operators.push({ ...link, needs: [cause, ...side], amount: write.value });
        }
      }
    }
  }
}

export const relaxationOf: (rules: Rules) => Relaxation = memoize((rules: Rules) => new Relaxation(rules));

export const giversOf: (relaxation: Relaxation) => ReadonlyMap<Atom, readonly Operator[]> = memoize(
  ({ operators }: Relaxation) => {
    const givers = new Map<Atom, Operator[]>();
    for (const operator of operators) for (const atom of operator.gives) append(givers, atom, operator);
    return givers;
  },
);

import { append } from '../../change/multimap';
import { applied, holds, QuestState } from '../../data/address';
import { isUnlimited } from '../../play/supply';
import { at, WAITING_SCENE } from '../../story/rules';
import type { ProofContext } from '../context';
import type { Task } from '../task';
import { stepsOf, type Trace } from '../trace';
import type { QuestQuestion } from '../verdict';
import { FIRST_BUDGET, type Planning } from './planning';
import type { Atom, Literal } from './relaxation';
import { atomsOf } from './trap-search';

const DEAD_END_ROUNDS = 24;
/** For a quest that only a trap can still spoil. */
const TRAP_ROUNDS = 6;
/** How many of a plan's needs `breakPlan` undoes, one after another. */
const MOST_THREATS = 4;
const THREAT_BUDGET = 10;
const MOST_CHOICES = 8;

/** Looks for dead ends by playing each quest part of the way, and then doing what harms its plan. */
export class DeadEndSearch {
  /** For each slot, the atoms of the writes to it. */
  private readonly effects = new Map<number, Atom[]>();
  private readonly triedThreats = new Map<string, number>();
  private readonly followed = new Set<string>();
  private seed = 1;

  constructor(
    private readonly context: ProofContext,
    private readonly planning: Planning,
  ) {
    for (const [atom, { slot }] of planning.relaxed.relaxation.effects) append(this.effects, slot, atom);
  }

  *run(): Task {
    const { results, simulator } = this.context;
    const { traps } = results;
    const isOpen = (id: string): boolean => results.quest(id).own_dead_end === 'unknown';
    for (let round = 0; round < DEAD_END_ROUNDS; round++) {
      for (const id of results.quests.keys()) {
        const found = [...traps.places.talks, ...traps.places.areas].filter((place) => traps.isFound(place));
        const mayFall = (): boolean => found.length > 0 && results.quest(id).dead_end === 'unknown';
        if (!isOpen(id) && !(mayFall() && round < TRAP_ROUNDS)) continue;
        yield* this.followKnownDeadEnds();
        const won = simulator.replay(results.quest(id).witness ?? []) ?? simulator.start;
        const during = stepsOf(won).filter((step) => this.planning.stateOf(id, step) === QuestState.inProgress);
        if (round === 1 && isOpen(id)) yield* this.chooseOtherwise(id, during);
        const turns = during.filter((step, rank) => rank === 0 || !step.action.startsWith('enter '));
        for (let count = 0; count <= round >> 1 && (isOpen(id) || mayFall()); count++) {
          const start =
            turns[round === 0 && mayFall() ? 0 : this.roll(turns.length)] ??
            (yield* this.planning.seek(id, simulator.start, QuestState.inProgress, FIRST_BUDGET * (1 + round), round));
          const trap = mayFall() && found[round === 0 ? 0 : this.roll(found.length)];
          if (start && trap) yield* this.enterTrap(atomsOf(this.planning.relaxed.relaxation, trap), id, start, round);
          if (start && isOpen(id)) yield* this.breakPlan(id, start);
        }
        yield;
      }
    }
  }

  /** Takes each option at the last choices of a success. Selling what was to be handed in is the usual dead end. */
  private *chooseOtherwise(id: string, steps: readonly Trace[]): Task {
    const { planning } = this;
    const { simulator } = this.context;
    const choices = steps.filter((step) => simulator.stateAt(step)[WAITING_SCENE] !== 0);
    for (const step of choices.slice(-MOST_CHOICES).reverse()) {
      for (const action of simulator.actionsAt(step)) {
        const trace = simulator.play(step, action);
        if (planning.stateOf(id, trace) === QuestState.inProgress && planning.isOutOfReach(id, trace))
          return yield* planning.reportDeadEnd(id, trace);
        yield;
      }
    }
  }

  /** A dead end of one quest may doom those that wait for it, even if they have not started yet. */
  private *followKnownDeadEnds(): Task {
    const { planning } = this;
    const { results, simulator } = this.context;
    for (const [id, { dead_end_witness, own_dead_end_witness }] of results.quests) {
      const [actions, key] = [own_dead_end_witness ?? dead_end_witness, `${id} ${own_dead_end_witness !== null}`];
      const stuck = !this.followed.has(key) && actions && simulator.replay(actions);
      if (!stuck) continue;
      this.followed.add(key);
      for (const other of this.doomedAt(stuck, own_dead_end_witness ? 'own_dead_end' : 'dead_end')) {
        const started = yield* planning.seek(other, stuck, QuestState.inProgress, FIRST_BUDGET, 0);
        if (started && planning.isOutOfReach(other, started)) yield* planning.reportDeadEnd(other, started);
      }
      yield;
    }
  }

  /** The open quests that the relaxed game can have in progress from there, and cannot end. */
  private doomedAt(trace: Trace, question: QuestQuestion): string[] {
    const { planning } = this;
    const { relaxed } = planning;
    relaxed.explore(this.context.simulator.stateAt(trace));
    const isDoomed = (id: string): boolean =>
      relaxed.has(planning.stateAtom(id, QuestState.inProgress)) &&
      !planning.endings(id).some((atom) => relaxed.has(atom));
    return this.context.results.undecided(question).filter(isDoomed);
  }

  /** Every quest that is in progress when play falls into a trap may be lost with it. */
  private *enterTrap(goals: readonly Atom[], id: string, from: Trace, seed: number): Task {
    const { relaxed, planner } = this.planning;
    const { results, simulator } = this.context;
    const isMet = (trace: Trace): boolean =>
      this.planning.stateOf(id, trace) === QuestState.inProgress && relaxed.standsAt(simulator.stateAt(trace), goals);
    const trace = yield* planner.search(from, { goals, isMet, budget: FIRST_BUDGET * (1 + seed), seed });
    if (!trace) return;
    for (const quest of this.doomedAt(trace, 'dead_end'))
      if (this.planning.stateOf(quest, trace) === QuestState.inProgress) results.hasDeadEnd(quest, trace);
  }

  private *breakPlan(id: string, from: Trace): Task {
    const { relaxed, planner } = this.planning;
    const { results, simulator, rules } = this.context;
    const isStarted = (trace: Trace): boolean => this.planning.stateOf(id, trace) === QuestState.inProgress;
    for (let [count, trace] = [0, from]; isStarted(trace); count++) {
      const state = simulator.stateAt(trace);
      const ending = relaxed.explore(state, this.planning.endings(id));
      if (ending === undefined) return yield* this.planning.reportDeadEnd(id, trace);
      if (count === MOST_THREATS) return;
      const harms = (literal: Literal, atom: Atom): boolean => {
        const write = relaxed.relaxation.effects.get(atom);
        if (!write || write.slot === results.slotOf(id)) return false;
        if (write.op === 'set') return !holds(literal, applied(write, 0, at(rules.slots, write.slot)));
        return literal.op !== (write.value > 0 ? '>=' : '<=');
      };
      const threats = relaxed.planFor(ending).flatMap((atom) => {
        const literal = relaxed.relaxation.literals.get(atom);
        if (!literal || relaxed.supporter(atom) || isUnlimited(at(rules.slots, literal.slot))) return [];
        const goals = (this.effects.get(literal.slot) ?? []).filter((effect) => harms(literal, effect));
        return goals.length > 0 ? { literal, goals } : [];
      });
      // The least tried come first, so that a long quest's one weak point does not wait on luck.
      const triesOf = ({ atom }: Literal): number => this.triedThreats.get(`${id} ${atom}`) ?? 0;
      const fewest = Math.min(...threats.map(({ literal }) => triesOf(literal)));
      const fresh = threats.filter(({ literal }) => triesOf(literal) === fewest);
      const threat = fresh[this.roll(fresh.length)];
      if (!threat) return;
      this.triedThreats.set(`${id} ${threat.literal.atom}`, fewest + 1);
      const isMet = (next: Trace): boolean =>
        isStarted(next) && !holds(threat.literal, at(simulator.stateAt(next), threat.literal.slot));
      const seed = this.roll(8);
      const harmed = yield* planner.search(trace, { goals: threat.goals, isMet, budget: THREAT_BUDGET, seed });
      if (harmed) trace = planner.escape(harmed);
    }
  }

  /** A seeded random number, so that a proof goes the same way on every run. */
  private roll(sides: number): number {
    this.seed = (Math.imul(this.seed, 1103515245) + 12345) >>> 0;
    return Math.floor((this.seed / 2 ** 32) * sides);
  }
}

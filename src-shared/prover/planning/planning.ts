import { QuestState } from '../../data/address';
import { gameAction } from '../../play/actions';
import { MAX_STEPS } from '../../play/turn';
import { type FlowNode, liveNodes } from '../../story/flow';
import { at, WAITING_SCENE } from '../../story/rules';
import type { ProofContext } from '../context';
import { loopsOf } from '../loops';
import type { Task } from '../task';
import { pruned, stepsOf, type Trace } from '../trace';
import { UNKNOWN_QUEST, type Verdict } from '../verdict';
import { Landmarks } from './landmarks';
import type { Planner } from './planner';
import type { Atom } from './relaxation';
import type { RelaxedGraph } from './relaxed-graph';

/** The budget of the first round of searches. It triples at each round. */
export const FIRST_BUDGET = 20;
const ROUNDS = 7;
const RAREST_LOOK = 16;
/** Up to this length, a witness is worth playing again without each of its actions. */
const WORTH_PRUNING = 150;

/** The answers that come from the relaxed game: what it cannot do, no play can, and its plans guide real plays. */
export class Planning {
  readonly relaxed: RelaxedGraph;
  readonly planner: Planner;
  private readonly triedEvents = new Set<string>();
  private sinceLook = 0;
  private lookEvery = 1;
  private noted: Landmarks | undefined;

  constructor(private readonly context: ProofContext) {
    this.planner = context.planner();
    this.relaxed = this.planner.relaxed;
  }

  stateAtom(quest: string, state: number): Atom {
    return this.relaxed.relaxation.literal(this.context.results.slotOf(quest), '==', state);
  }

  endings(quest: string): Atom[] {
    return [this.stateAtom(quest, QuestState.succeeded), this.stateAtom(quest, QuestState.failed)];
  }

  stateOf(quest: string, trace: Trace): number | undefined {
    return trace.isRunaway ? undefined : this.context.simulator.stateAt(trace)[this.context.results.slotOf(quest)];
  }

  /** Not even the relaxed game can end the quest from there. */
  isOutOfReach(quest: string, trace: Trace): boolean {
    return this.relaxed.explore(this.context.simulator.stateAt(trace), this.endings(quest)) === undefined;
  }

  refute(): void {
    const { relaxed } = this;
    const { results, from } = this.context;
    relaxed.explore(from);
    for (const id of results.quests.keys()) {
      if (!relaxed.has(this.stateAtom(id, QuestState.succeeded))) results.cannotSucceed(id);
      if (!relaxed.has(this.stateAtom(id, QuestState.inProgress))) results.hasNoDeadEnd(id, []);
    }
    for (const event of results.open) if (!relaxed.has(relaxed.relaxation.events.get(event))) results.ruleOut(event);
  }

  /** Keeps each dead end of an earlier verdict whose witness still leads to one. */
  *recheck({ quests }: Verdict): Task {
    const { results, simulator } = this.context;
    for (const id of results.undecided('own_dead_end')) {
      const { dead_end_witness, own_dead_end_witness } = quests.get(id) ?? UNKNOWN_QUEST;
      for (const actions of new Set([dead_end_witness, own_dead_end_witness])) {
        const trace = actions && simulator.replay(actions);
        if (trace && this.stateOf(id, trace) === QuestState.inProgress && this.isOutOfReach(id, trace))
          results.hasDeadEnd(id, trace);
      }
      yield;
    }
  }

  /** Looks for a way to make each quest succeed. A search goes on from a quest that it needs, from the longest success so far, or from the start. */
  *succeed(): Task {
    const { results, simulator } = this.context;
    let furthest = simulator.start;
    for (let round = 0; round < ROUNDS; round++) {
      const budget = FIRST_BUDGET * 3 ** round;
      for (const id of results.undecided('completable')) {
        const needed = this.landmarks.afterQuest(this.stateAtom(id, QuestState.succeeded)) ?? simulator.start;
        for (const from of new Set(round === 0 ? [needed] : [furthest, round % 2 === 0 ? needed : simulator.start])) {
          if (results.quest(id).completable !== 'unknown') break;
          const found = yield* this.seek(id, from, QuestState.succeeded, budget, round);
          if (found) this.landmarks.note(found, from);
          if (found && found.length > furthest.length) furthest = found;
          if (found && results.open.size > 0) this.tryOtherOptions(found, from);
        }
      }
    }
  }

  /** Looks for a runaway in each loop that counts a value of the game's down, by setting that value very high. */
  *findRunaways(): Task {
    const { rules, results, simulator } = this.context;
    const isLoopStep = (node: FlowNode): boolean => {
      const { step } = node;
      return (
        step?.kind === 'write' &&
        step.write.op === 'add' &&
        step.write.value < 0 &&
        at(rules.slots, step.write.slot).setByGame &&
        loopsOf(rules).isUnbounded(node)
      );
    };
    for (const { step, scene } of liveNodes(rules).filter(isLoopStep)) {
      const goal = this.relaxed.relaxation.events.get(scene.event.id);
      if (step?.kind !== 'write' || goal === undefined) continue;
      const from = simulator.attempt(
        simulator.start,
        gameAction(rules, step.write.slot, -step.write.value * 2 * MAX_STEPS).text,
      );
      const isMet = (): boolean => results.runaway !== 'unknown';
      if (from) yield* this.planner.search(from, { goals: [goal], isMet, budget: FIRST_BUDGET, seed: 0 });
    }
  }

  /** Plays towards the triggers, lines, rooms, scenes and options that no play has shown yet. */
  *reachEvents(): Task {
    const { results, simulator } = this.context;
    const { events } = this.relaxed.relaxation;
    yield* this.reachNearEvents(simulator.start);
    for (let round = 0; round < ROUNDS - 2; round++) {
      for (const event of results.open) {
        const goal = events.get(event);
        if (goal === undefined) continue;
        const isMet = (): boolean => !results.open.has(event);
        const budget = FIRST_BUDGET * 3 ** round;
        const near =
          round === 0 ? this.landmarks.afterQuest(goal) : round % 2 === 1 ? this.landmarks.afterNeed(goal) : undefined;
        const from = near ?? simulator.start;
        const found = yield* this.planner.search(from, { goals: [goal], isMet, budget, seed: round });
        if (!found || found.isRunaway) continue;
        this.landmarks.note(found, from);
        this.tryOtherOptions(found, found);
        // Looking around costs a pass over the whole game, so it is done less often while it shows nothing.
        if (++this.sinceLook < this.lookEvery) continue;
        const open = results.open.size;
        yield* this.reachNearEvents(found);
        [this.sinceLook, this.lookEvery] = [
          0,
          results.open.size < open ? 1 : Math.min(2 * this.lookEvery, RAREST_LOOK),
        ];
      }
    }
  }

  private get landmarks(): Landmarks {
    this.noted ??= new Landmarks(this.relaxed.relaxation, this.context.from);
    return this.noted;
  }

  /** Tries the options that a play passed by. */
  private tryOtherOptions(trace: Trace, since: Trace): void {
    const { simulator } = this.context;
    for (const step of stepsOf(trace).slice(since.length))
      if (simulator.stateAt(step)[WAITING_SCENE] !== 0)
        for (const action of simulator.actionsAt(step)) simulator.play(step, action);
  }

  /** Runs the macro to every open event that needs nothing done first. */
  private *reachNearEvents(from: Trace): Task {
    const { relaxed, planner } = this;
    const { results, simulator } = this.context;
    relaxed.explore(simulator.stateAt(from));
    const macros = [...results.open].flatMap((event) => {
      const atom = relaxed.relaxation.events.get(event);
      const isNear =
        atom !== undefined && relaxed.has(atom) && relaxed.isLater[atom] === 0 && !this.triedEvents.has(event);
      return isNear ? { event, macro: planner.macroTo(atom) } : [];
    });
    for (const { event, macro } of macros.sort((a, b) => b.macro.length - a.macro.length)) {
      this.triedEvents.add(event);
      if (!results.open.has(event)) continue;
      planner.run(from, macro, () => false);
      yield;
    }
  }

  *seek(id: string, from: Trace, state: number, budget: number, seed: number): Task<Trace | undefined> {
    const stuck: Trace[] = [];
    const found = yield* this.planner.search(from, {
      goals: [this.stateAtom(id, state)],
      isMet: (trace) => this.stateOf(id, trace) === state,
      budget,
      seed,
      onEvaluated: (trace, isOutOfReach) => {
        const canEnd = this.endings(id).some((atom) => this.relaxed.has(atom));
        if (isOutOfReach && !canEnd && this.stateOf(id, trace) === QuestState.inProgress) stuck.push(trace);
      },
    });
    if (stuck[0]) yield* this.reportDeadEnd(id, stuck[0]);
    return found;
  }

  /** Cuts the play at the first state where the quest is in progress and its endings are out of reach. */
  *reportDeadEnd(id: string, trace: Trace): Task {
    const { results, simulator } = this.context;
    const steps = stepsOf(trace);
    const first = this.firstOutOfReach(this.endings(id), steps);
    const stuck = steps.slice(first).find((step) => this.stateOf(id, step) === QuestState.inProgress) ?? trace;
    results.hasDeadEnd(id, stuck);
    if (stuck.length * this.relaxed.relaxation.size > WORTH_PRUNING * 5000) return;
    const isStuck = (step: Trace): boolean =>
      step.action === stuck.action && this.stateOf(id, step) === QuestState.inProgress && this.isOutOfReach(id, step);
    results.hasDeadEnd(id, yield* pruned(simulator, stuck, isStuck));
  }

  /** A binary search, since what is out of reach stays so. Gives the number of steps if a goal stays in reach. */
  firstOutOfReach(goals: readonly Atom[], steps: readonly Trace[]): number {
    let [low, high] = [0, steps.length];
    // Most plays that are asked about end with the step that loses it, so the last two are tried first.
    while (low < high) {
      const middle = high >= steps.length - 1 ? high - 1 : (low + high) >> 1;
      if (this.relaxed.explore(this.context.simulator.stateAt(at(steps, middle)), goals) === undefined) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}

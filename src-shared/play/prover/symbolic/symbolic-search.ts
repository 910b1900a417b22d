import { at, type Comparison, type State } from '../../../story/rules';
import { classesOf, ONCE_EACH } from '../classes';
import type { ProofContext } from '../context';
import { type Hazard, type Loops, loopsOf } from '../loops';
import type { Task } from '../task';
import { stepsOf } from '../trace';
import { isDecided } from '../verdict';
import { TooLarge } from './diagrams';
import { askHazard } from './hazards';
import { askMilestone, milestonesOf } from './milestones';
import { orderOf, slotsByQuest } from './order';
import { projectionOf, readSlots } from './projection';
import { askDeadEnd, askDeadEnds, askSuccess, findDeadEnd, type Model } from './questions';
import { unknownsOf } from './refinement';
import { StateSpace } from './state-space';

/** Every question gets a little effort before any gets much. */
const EFFORTS = [6e5, 3e6, 1.5e7, 1e8, 1e9] as const;
const ROUNDS_FOR_HAZARDS = 3;
const MOST_LEVELS = 2000;
const GRAINS = [ONCE_EACH, 1] as const;
const EXACT_BUDGET = 500_000;
/** A refinement adds this many slots, or half as many as it had. */
const FEWEST_ADDED = 8;
const OBSTACLES_NAMED = 5;
/** How many actions before its success a quest is first looked at for dead ends. */
const LATE = 4;

/** What a space is for, beyond its slots. */
interface ModelOptions {
  readonly asked?: Iterable<string>;
  /** The one hazard that it keeps. */
  readonly only?: Hazard | undefined;
  readonly from?: State;
}

/** How much of the game a question has come to follow. */
interface Precision {
  readonly slots: Set<number>;
  grain: number;
}

/** A question gives the slots that it would help to follow, and nothing once it is done. */
type Ask = (model: Model) => Task<number[] | undefined>;

/** Explores a space and asks about it. Undefined if that takes more than the effort, or the memory. */
function* within<T>(
  effort: number,
  modelOf: () => Model,
  ask: (model: Model) => Task<T>,
): Task<{ model: Model; result: T } | undefined> {
  try {
    const model = modelOf();
    const work = (function* (): Task<T> {
      yield* model.space.explore();
      return yield* ask(model);
    })();
    for (let step = work.next(); step.done || model.space.effort <= effort; step = work.next()) {
      if (step.done) return { model, result: step.value };
      yield;
    }
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
  }
  return undefined;
}

/** The answers that come from sets of states: of the whole game, or of as few values as a question needs. */
export class SymbolicSearch {
  private readonly loops: Loops;
  /** The hazards that are not yet shown to be harmless. Every space keeps them. */
  private readonly hazards: Set<Hazard>;
  private readonly unbounded: Set<Hazard>;
  /** The milestones that are proved, and those that have been tried in this round. */
  private readonly given: Comparison[] = [];
  private readonly tried = new Set<Comparison>();
  private readonly precisions = new Map<string | Hazard | Comparison, Precision>();

  constructor(private readonly context: ProofContext) {
    this.loops = loopsOf(context.rules);
    this.hazards = new Set(this.loops.hazards);
    this.unbounded = new Set(this.loops.hazards);
    this.noteBounds();
  }

  /** Follows every value that a condition reads. */
  *askAllValues(): Task {
    const { context } = this;
    const { results } = context;
    const slots = this.everySlot();
    for (const grain of slots.length > MOST_LEVELS ? [] : GRAINS) {
      if (!results.areQuestsDecided) {
        yield* within(
          Infinity,
          () => this.modelOf(slots, grain, EXACT_BUDGET),
          function* (model) {
            yield* askDeadEnds(context, model);
            for (const id of results.undecided('completable')) yield* askSuccess(context, model, id);
          },
        );
      }
      const events = new Set(results.open);
      if (events.size === 0) continue;
      yield* within(
        Infinity,
        () => this.modelOf(slots, grain, 0, { asked: events }),
        function* ({ space }) {
          const possible = new Set(space.moves.flatMap(({ edges }) => edges.flatMap((edge) => edge.events)));
          for (const event of events) if (!possible.has(event)) results.ruleOut(event);
          yield;
        },
      );
    }
  }

  /** Looks for dead ends near the end of each success, from where few states are left to reach. */
  *askLate(): Task {
    const { context } = this;
    const { results, simulator } = context;
    const slots = this.everySlot();
    for (const [round, effort] of slots.length > MOST_LEVELS ? [] : EFFORTS.slice(0, -1).entries()) {
      for (const id of results.undecided('dead_end')) {
        const won = simulator.replay(results.quest(id).witness ?? []);
        const start = won && stepsOf(won).at(-1 - LATE * 3 ** round);
        if (!start) continue;
        const modelOf = (): Model =>
          this.modelOf(slots, ONCE_EACH, EXACT_BUDGET, { from: [...simulator.stateAt(start)] });
        yield* within(effort, modelOf, (model) => findDeadEnd(context, model, id, start));
      }
    }
  }

  /** Follows, for each hazard and each quest, only what its answer turns out to need. `known` is where to start. */
  *askProjections(known: ReadonlyMap<string, readonly string[]>): Task {
    const { rules, results } = this.context;
    for (const [round, effort] of EFFORTS.entries()) {
      this.tried.clear();
      for (const hazard of round < ROUNDS_FOR_HAZARDS ? [...this.hazards] : []) yield* this.clear(hazard, effort);
      for (const id of [...results.quests.keys()].sort((a, b) => Number(known.has(b)) - Number(known.has(a)))) {
        if (isDecided(results.quest(id))) continue;
        const earlier = known.get(id)?.flatMap((key) => rules.slotOf.get(key) ?? []);
        const first = [results.slotOf(id), ...(earlier ?? slotsByQuest(rules).get(id) ?? [])];
        const allowed = earlier ? Math.max(effort, EFFORTS[2]) : effort;
        yield* this.refine(id, first, allowed, (model) => this.askQuest(model, id, round > 0));
      }
    }
  }

  private everySlot(): number[] {
    const { rules, results } = this.context;
    return [...readSlots(rules), ...[...results.quests.keys()].map((id) => results.slotOf(id))];
  }

  private noteBounds(): void {
    if (this.loops.fits && this.unbounded.size === 0) this.context.results.ruleOut('runaway');
  }

  private modelOf(
    slots: Iterable<number>,
    grain: number,
    budget: number,
    { asked = [], only, from = this.context.from }: ModelOptions = {},
  ): Model {
    const { rules } = this.context;
    const hazards = only ? [only] : [...this.hazards];
    const loops: Loops = only
      ? {
          ...this.loops,
          triggers: new Set(only.trigger && [only.trigger]),
          isUnbounded: (node) => only.nodes.has(node) && this.loops.isUnbounded(node),
        }
      : this.loops;
    const events = new Set([...asked, ...hazards.flatMap(({ trigger }) => trigger?.event.id ?? [])]);
    const projection = projectionOf(rules, { slots, events, nodes: hazards.flatMap(({ nodes }) => [...nodes]) });
    const space = new StateSpace(
      rules,
      projection,
      orderOf(rules, [...projection.slots]),
      classesOf(rules, grain),
      loops,
      from,
    );
    return { space, budget, given: this.given, isSafe: loops.fits, hasHazards: hazards.length > 0 };
  }

  private clear(hazard: Hazard, effort: number): Task {
    const { hazards, unbounded } = this;
    const noteBounds = (): void => this.noteBounds();
    return this.refine(
      hazard,
      [],
      effort,
      function* ({ space }) {
        const { isBounded, isHarmless, obstacles } = yield* askHazard(space, hazard);
        if (isBounded && unbounded.delete(hazard)) noteBounds();
        if (isHarmless) hazards.delete(hazard);
        return obstacles;
      },
      hazard,
    );
  }

  /** Asks again and again, each time following more. Where a guard gathers stories, it tries them one at a time. */
  private *refine(
    key: string | Hazard | Comparison,
    first: readonly number[],
    effort: number,
    ask: Ask,
    only?: Hazard,
  ): Task {
    const precision = this.precisions.get(key) ?? { slots: new Set(first), grain: 0 };
    this.precisions.set(key, precision);
    for (let left = effort; left > 0 && precision.grain < GRAINS.length && precision.slots.size <= MOST_LEVELS; ) {
      const answer = yield* within(
        left,
        () => this.modelOf(precision.slots, at(GRAINS, precision.grain), 0, { only }),
        ask,
      );
      yield;
      if (answer?.result === undefined) return;
      const { model, result } = answer;
      left -= model.space.effort + effort / 20;
      const added = result.length > 0 ? result : unknownsOf(model.space);
      if (typeof key === 'string' && (yield* this.tryMilestones(model, effort))) continue;
      if (added.length === 0) precision.grain++;
      for (const slot of added.slice(0, Math.max(FEWEST_ADDED, precision.slots.size >> 1))) precision.slots.add(slot);
    }
  }

  /** Whether it has proved a new one, among those that a space follows. */
  private *tryMilestones({ space, isSafe, hasHazards }: Model, effort: number): Task<boolean> {
    const { given, tried } = this;
    const count = given.length;
    for (const slot of isSafe && !hasHazards ? space.projection.slots : []) {
      const milestone = milestonesOf(this.context.rules).get(slot);
      if (!milestone || tried.has(milestone) || given.includes(milestone)) continue;
      tried.add(milestone);
      yield* this.refine(milestone, [slot], effort, function* (model) {
        const answer = yield* askMilestone(model, milestone);
        if (answer === true) given.push(milestone);
        return answer === true ? undefined : answer;
      });
      // Where one of them can be lost, the others are of little help.
      if (!given.includes(milestone)) break;
    }
    return given.length > count;
  }

  private *askQuest(model: Model, id: string, isLate: boolean): Task<number[] | undefined> {
    const { context } = this;
    const { results, rules } = context;
    const keysOf = (slots: Iterable<number>): string[] => [...slots].map((slot) => at(rules.slots, slot).key);
    const wasOpen = results.quest(id).dead_end === 'unknown';
    yield* askSuccess(context, model, id);
    const obstacles = yield* askDeadEnd(context, model, id);
    if (wasOpen && results.quest(id).dead_end === 'no')
      results.dependencies.set(id, keysOf(model.space.projection.slots));
    if (isDecided(results.quest(id))) return undefined;
    const slots = obstacles.length > 0 ? obstacles : unknownsOf(model.space);
    const values = slots.filter((slot) => at(rules.slots, slot).kind === 'value');
    results.noteAttempt(id, {
      followed: model.space.projection.slots.size,
      obstacles: keysOf(values.slice(0, OBSTACLES_NAMED)),
    });
    // A plan most often shows success sooner than a finer look rules it out.
    return isLate || results.quest(id).dead_end === 'unknown' ? obstacles : undefined;
  }
}

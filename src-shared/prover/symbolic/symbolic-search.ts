import { memoize } from '../../change/memo';
import { readingsOf } from '../../story/guards';
import { at, type Comparison } from '../../story/rules';
import { isQuestState, ONCE_EACH } from '../classes';
import type { ProofContext } from '../context';
import { type Hazard, loopsOf } from '../loops';
import type { Task } from '../task';
import { stepsOf, type Trace } from '../trace';
import { type Claim, isFullyDecided, type Lemma, lemmaKey, UNKNOWN_QUEST, type Verdict } from '../verdict';
import { isTooLarge } from './diagrams';
import { askHazard, type HazardAnswer } from './hazards';
import { hazardNames, isLemmaOf, milestoneName, recordLemma, slotsOfLemma } from './lemmas';
import { askMilestone, milestonesOf } from './milestones';
import type { Ask, Model } from './model';
import { narrowReliance } from './narrowing';
import { slotsByQuest } from './order';
import { OutsideTraps } from './outside-traps';
import { readSlots, slotsBehind } from './projection';
import { askDeadEnd, askDeadEnds, askSuccess, findDeadEnd, isLoopFree, onlyEnds } from './questions';
import { noteObstacles, unknownsOf } from './refinement';
import { askSideQuest } from './side-quests';
import { coneOf, hazardSliceOf, type Slice, sliceOf } from './slice';
import { type SpaceOptions, StateSpace } from './state-space';

/** Every question gets a little effort before any gets much. */
const EFFORTS = [6e5, 3e6, 1.5e7, 1e8, 1e9] as const;
const ROUNDS_FOR_HAZARDS = 3;
const MOST_LEVELS = 2000;
const GRAINS = [ONCE_EACH, 1] as const;
const EXACT_BUDGET = 500_000;
/** A refinement adds this many slots, or half as many as it had. */
const FEWEST_ADDED = 8;
const FEWEST_SIDE_QUESTS = 3;
/** A lemma on more values than this was proved for many quests at once, and is no start for one alone. */
const LONGEST_HINT = 64;
/** How many actions before the end of a play the search for dead ends first starts. */
const LATE = 4;

/** What a question is about: a quest by its id, a side quest by its state's slot, a hazard, a milestone, a trap, or a quest outside the traps. */
type Subject = string | number | object;

/** How much of the game a question has come to follow. */
interface Precision {
  readonly slots: Set<number>;
  grain: number;

  widened: number[];
}

function hintFor(earlier: Verdict | undefined, id: string): Lemma | undefined {
  const lemma = earlier?.lemmas.get(lemmaKey('no_dead_end', id));
  return lemma && lemma.slots.length <= LONGEST_HINT ? lemma : undefined;
}

/** Explores a model and asks about it. Undefined if that takes more than the effort, or the memory. */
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
    if (!isTooLarge(error)) throw error;
  }
  return undefined;
}

/** The answers that come from sets of states: of the whole game, or of as few values as a question needs. */
export class SymbolicSearch {
  /** A model is being explored that follows side quests by their states alone, and so is far smaller than the exact one. */
  isUsingSideQuests = false;
  /** The hazards that are not yet shown to be harmless. Every slice keeps them. */
  private readonly hazards: Set<Hazard>;
  private readonly unbounded: Set<Hazard>;
  /** The milestones and side quests that are proved, and those that have been tried in this round. */
  private readonly given: Comparison[] = [];
  private readonly sideQuests: number[] = [];

  private readonly outside: OutsideTraps;
  private readonly tried = new Set<Subject>();
  private readonly precisions = new Map<Subject, Precision>();

  constructor(private readonly context: ProofContext) {
    const { hazards } = loopsOf(context.rules);
    this.hazards = new Set(hazards);
    this.unbounded = new Set(hazards);
    this.outside = new OutsideTraps(context, {
      hazards: this.hazards,
      refine: (...args) => this.refine(...args),
      once: (slice, ask) => within(EFFORTS[2], () => this.modelOf(slice, 0, { grain: ONCE_EACH }), ask),
    });
    this.noteBounds();
  }

  /** Takes over each lemma of an earlier verdict whose slice the edit has left as it was. */
  *reuse(earlier: Verdict): Task {
    const { rules, from, results, simulator } = this.context;
    const holds = (claim: Claim, subject: string, slice: (keys: Lemma['slots']) => Slice, state = from): boolean => {
      const key = lemmaKey(claim, subject);
      const lemma = earlier.lemmas.get(key);
      if (!lemma?.assumes.every((other) => results.lemmas.has(other)) || !isLemmaOf(lemma, slice(lemma.slots), state))
        return false;
      results.lemmas.set(key, lemma);
      results.version++;
      return true;
    };
    for (const [hazard, name] of hazardNames(rules)) {
      const slice = memoize((keys: Lemma['slots']) => hazardSliceOf(rules, slotsOfLemma(rules, keys), hazard));
      this.noteHazard(hazard, { isBounded: holds('bounded', name, slice), isHarmless: holds('harmless', name, slice) });
      yield;
    }
    const slice = memoize((keys: Lemma['slots']) => this.sliceOf(slotsOfLemma(rules, keys)));
    // Milestones and side quests may stand on one another, in any order.
    for (let count = -1; count < results.lemmas.size; ) {
      count = results.lemmas.size;
      for (const [slot, { key }] of rules.slots.entries())
        if (!this.sideQuests.includes(slot) && holds('side_quest', key, slice)) this.sideQuests.push(slot);
      for (const milestone of milestonesOf(rules).values())
        if (!this.given.includes(milestone) && holds('milestone', milestoneName(rules, milestone), slice))
          this.given.push(milestone);
      yield;
    }
    for (const id of results.quests.keys()) {
      if (holds('cannot_succeed', id, slice)) results.cannotSucceed(id);
      if (holds('no_dead_end', id, slice))
        results.hasNoDeadEnd(id, results.lemmas.get(lemmaKey('no_dead_end', id))?.reliesOn ?? []);
      holds('no_own_dead_end', id, slice);
      const { dead_end_witness, own_dead_end_witness } = earlier.quests.get(id) ?? UNKNOWN_QUEST;
      const plays = earlier.lemmas.has(lemmaKey('cannot_end', id)) ? [dead_end_witness, own_dead_end_witness] : [];
      for (const actions of new Set(plays)) {
        const stuck = actions && simulator.replay(actions);
        if (stuck && !stuck.isRunaway && holds('cannot_end', id, slice, [...simulator.stateAt(stuck)]))
          results.hasDeadEnd(id, stuck);
      }
      yield;
    }
  }

  /** Follows each quest's whole cone of influence, and then every value that any condition reads. */
  *askExactly(): Task {
    const { rules, from, results } = this.context;
    const slots = this.everySlot();
    const cone = (seeds: number[]): number[] | undefined =>
      coneOf(rules, { slots: seeds, hazards: [...this.hazards] }, from, Math.min(MOST_LEVELS, slots.length / 2));
    // Every cone holds the conditions on rooms and exits, so where those are too many, no cone is small.
    const skipped = new Set(cone([]) ? [] : results.quests.keys());
    for (const id of results.quests.keys()) {
      if (skipped.has(id) || isFullyDecided(results.quest(id))) continue;
      const small = cone([results.slotOf(id)]);
      const inside = [...results.quests.keys()].filter((other) => small?.includes(results.slotOf(other)));
      for (const other of inside) skipped.add(other);
      if (small) yield* this.askQuests(inside, small, ONCE_EACH, EFFORTS[3]);
      yield;
    }
    for (const grain of slots.length > MOST_LEVELS ? [] : GRAINS) {
      if (!results.areQuestsDecided) yield* this.askQuests([...results.quests.keys()], slots, grain, Infinity);
      const events = new Set(results.open);
      if (events.size === 0) continue;
      yield* within(
        Infinity,
        () => this.modelOf(this.sliceOf(slots, events), 0, { grain }),
        function* ({ space }) {
          const possible = new Set(space.moves.flatMap(({ edges }) => edges.flatMap((edge) => edge.events)));
          for (const event of events) if (!possible.has(event)) results.ruleOut(event);
          yield;
        },
      );
    }
  }

  /** Looks for dead ends from where few states are left to reach: near a quest's success, and after the other quests. */
  *askLate(playOtherQuests: (id: string) => Task<Trace>): Task {
    const { context } = this;
    const { results, simulator } = context;
    const slots = this.everySlot();
    for (const [round, effort] of slots.length > MOST_LEVELS ? [] : EFFORTS.slice(0, -1).entries()) {
      for (const id of results.undecided('dead_end')) {
        for (const isKeptForLast of [false, true]) {
          if (results.quest(id).dead_end !== 'unknown') break;
          const play = isKeptForLast ? yield* playOtherQuests(id) : simulator.replay(results.quest(id).witness ?? []);
          const start = play && stepsOf(play).at(-1 - LATE * 3 ** round);
          if (!start) continue;
          const modelOf = (): Model =>
            this.modelOf(this.sliceOf(slots), EXACT_BUDGET, { grain: ONCE_EACH }, [...simulator.stateAt(start)]);
          yield* within(effort, modelOf, (model) => findDeadEnd(context, model, id, start));
        }
      }
    }
  }

  /**
   * Follows, for each hazard and each quest, only the values that its answer turns out to need. A quest whose earlier
   * lemma no longer holds starts from the values that were enough then.
   */
  *askProjections(earlier: Verdict | undefined): Task {
    const { results } = this.context;
    const hasHint = (id: string): number => Number(hintFor(earlier, id) !== undefined);
    for (const [round, effort] of EFFORTS.entries()) {
      this.tried.clear();
      const asksTraps = round < ROUNDS_FOR_HAZARDS - Number(!results.asksEvents);
      // With an area left in doubt, no quest is plainly proved, so hazards only matter to those that are still open.
      const isMoot =
        !asksTraps && results.traps.suspectAreas.length > 0 && results.undecided('own_dead_end').length === 0;
      for (const hazard of round < ROUNDS_FOR_HAZARDS && !isMoot ? [...this.hazards] : [])
        yield* this.clear(hazard, effort);
      if (asksTraps) yield* this.outside.askTraps(effort, round === 0);
      yield* this.outside.askQuests(EFFORTS[round + 1] ?? effort, earlier);
      for (const id of [...results.quests.keys()].sort((a, b) => hasHint(b) - hasHint(a)))
        if (this.isWorthAsking(id, round)) yield* this.project(id, round, earlier);
    }
  }

  /** For the other thread: the quicker projections, from the far end of the list, so that the two meet in the middle. Then more effort for what the first try left open. */
  *askFromLast(earlier: Verdict | undefined): Task {
    const { results } = this.context;
    const quests = results.quests.size > 1 ? [...results.quests.keys()].reverse() : [];
    for (const id of this.hazards.size === 0 ? quests : [])
      if (this.isWorthAsking(id, 0)) yield* this.project(id, 0, earlier);
    for (const effort of quests.length > 0 ? EFFORTS.slice(2, -1) : [])
      yield* this.outside.askQuests(effort, earlier, true);
  }

  /** A quick proof takes any help that the game offers. This asks again, with all that bears on the quest, what it needs. */
  *narrow(id: string): Task {
    const { context } = this;
    const request = { slots: [context.results.slotOf(id)], hazards: [...this.hazards] };
    const cone = coneOf(context.rules, request, context.from, MOST_LEVELS);
    if (!cone) return;
    const modelOf = (): Model => this.modelOf(this.sliceOf(cone), 0, { grain: ONCE_EACH });
    yield* within(EFFORTS[2], modelOf, (model) => narrowReliance(context, model, id));
  }

  private project(id: string, round: number, earlier: Verdict | undefined): Task {
    const { rules, results } = this.context;
    const hint = hintFor(earlier, id);
    const isBegun = this.precisions.has(id);
    const own = isBegun ? [] : hint ? slotsOfLemma(rules, hint.slots) : this.firstSlotsOf(id);
    const effort = Math.max(at(EFFORTS, round), hint ? EFFORTS[2] : 0);
    return this.refine(id, [results.slotOf(id), ...own], effort, (model) => this.askQuest(model, id, round > 0));
  }

  /** A quest's own values, and what starting its rules asks for if that is little: the first refinement would add it. */
  private firstSlotsOf(id: string): readonly number[] {
    const { rules } = this.context;
    const own = slotsByQuest(rules).get(id) ?? [];
    const { slots, mattering } = this.sliceOf(own).projection;
    const read = readingsOf([...mattering].flatMap(({ tests }) => tests)).flatMap((test) => slotsBehind(rules, test));
    const asked = new Set(read.filter((slot) => !slots.has(slot)));
    const quests = [...asked].filter((slot) => isQuestState(at(rules.slots, slot)));
    return asked.size <= FEWEST_ADDED && quests.length < FEWEST_SIDE_QUESTS ? [...own, ...asked] : own;
  }

  /** While a trap is in doubt, so is every quest's dead end. That is asked once, of the trap, and not of each quest again. */
  private isWorthAsking(id: string, round: number): boolean {
    const { results } = this.context;
    const answers = results.quest(id);
    if (isFullyDecided(answers)) return false;
    if (results.traps.isClear) return true;
    if (answers.completable === 'unknown') return round > 0 || results.traps.open.size === 0;
    if (answers.dead_end !== 'unknown') return false;
    return results.traps.open.size === 0 || (round === 1 && results.undecided('own_dead_end').length === 0);
  }

  private everySlot(): number[] {
    const { rules, results } = this.context;
    return [...readSlots(rules), ...[...results.quests.keys()].map((id) => results.slotOf(id))];
  }

  private sliceOf(slots: Iterable<number>, events?: Iterable<string>): Slice {
    return sliceOf(this.context.rules, { slots, events, hazards: [...this.hazards] });
  }

  private modelOf(slice: Slice, budget: number, options: Omit<SpaceOptions, 'from'>, from = this.context.from): Model {
    const { given, sideQuests } = this;
    return { slice, space: new StateSpace(slice, { ...options, from }), budget, given, sideQuests };
  }

  private askQuests(quests: readonly string[], slots: readonly number[], grain: number, effort: number): Task<unknown> {
    const { context, outside } = this;
    return within(
      effort,
      // A model that follows the side quests whole gains nothing from knowing that they end.
      () => ({ ...this.modelOf(this.sliceOf(slots), EXACT_BUDGET, { grain }), sideQuests: [] }),
      function* (model) {
        yield* askDeadEnds(context, model, quests);
        for (const id of quests) yield* askSuccess(context, model, id);
        for (const id of quests) yield* outside.askIn(model, id);
      },
    );
  }

  private noteHazard(hazard: Hazard, { isBounded, isHarmless }: Omit<HazardAnswer, 'obstacles'>): void {
    if (isBounded) this.unbounded.delete(hazard);
    if (isHarmless) this.hazards.delete(hazard);
    const { traps } = this.context.results;
    if (this.hazards.size === 0) for (const talk of traps.places.talks) traps.clear(talk);
    this.noteBounds();
  }

  private noteBounds(): void {
    const { rules, results } = this.context;
    if (loopsOf(rules).fits && this.unbounded.size === 0) results.ruleOut('runaway');
  }

  private clear(hazard: Hazard, effort: number): Task {
    const slice = (slots: Iterable<number>): Slice => hazardSliceOf(this.context.rules, slots, hazard);
    return this.refine(hazard, [], effort, (model) => this.askHazard(model, hazard), slice);
  }

  private *askHazard(model: Model, hazard: Hazard): Task<number[] | undefined> {
    const answer = yield* askHazard(model.space, hazard);
    const name = hazardNames(this.context.rules).get(hazard) ?? '';
    if (answer.isBounded) recordLemma(this.context, model, 'bounded', name);
    if (answer.isHarmless) recordLemma(this.context, model, 'harmless', name);
    this.noteHazard(hazard, answer);
    return answer.obstacles;
  }

  /** Asks again and again, each time following more. This is abstraction refinement. */
  private *refine(
    key: Subject,
    first: readonly number[],
    effort: number,
    ask: Ask,
    slice = (slots: Iterable<number>): Slice => this.sliceOf(slots),
  ): Task {
    const precision = this.precisions.get(key) ?? { slots: new Set(first), grain: 0, widened: [] };
    this.precisions.set(key, precision);
    for (let left = effort; left > 0 && precision.grain < GRAINS.length && precision.slots.size <= MOST_LEVELS; ) {
      const { slots, grain, widened } = precision;
      const answer = yield* within(
        left,
        () => this.modelOf(slice(slots), 0, { grain: at(GRAINS, grain), widened }),
        ask,
      );
      this.isUsingSideQuests = false;
      yield;
      if (answer?.result === undefined) return;
      const { model, result } = answer;
      left -= model.space.effort + effort / 20;
      const added = result.length > 0 ? result : unknownsOf(model.space);
      if (typeof key === 'string' && (yield* this.tryMilestones(model, effort))) continue;
      if (typeof key === 'string' && (yield* this.followSideQuests(precision, result, model, effort))) {
        // While many quests are open, the exact model may well decide them all at once.
        this.isUsingSideQuests = this.context.results.undecided('dead_end').length < FEWEST_SIDE_QUESTS;
        if (this.isUsingSideQuests) left = Math.max(left, EFFORTS[2]);
        continue;
      }

      if (added.length === 0 && widened.length === 0) precision.grain++;
      if (result.length === 0) precision.widened = [];
      for (const slot of added.slice(0, Math.max(FEWEST_ADDED, slots.size >> 1))) slots.add(slot);
    }
  }

  /**
   * Where a quest waits for many others, and each is shown to be a side quest, it follows only their states and what
   * lasts for one visit, such as who is seated. False if it adds nothing.
   */
  private *followSideQuests(
    precision: Precision,
    wanted: readonly number[],
    seen: Model,
    effort: number,
  ): Task<boolean> {
    const { rules } = this.context;
    const isCandidate = (slot: number): boolean => isQuestState(at(rules.slots, slot)) && onlyEnds(rules, slot);
    if (!isLoopFree(seen) || wanted.filter(isCandidate).length < FEWEST_SIDE_QUESTS) return false;
    const near = [...new Set([...wanted, ...unknownsOf(seen.space)])];
    const states = near.filter(isCandidate);
    for (const slot of states) if (!(yield* this.isSideQuest(slot, effort))) return false;
    const brief = near.filter((slot) => at(rules.slots, slot).scope === 'visit');
    for (const slot of [...states, ...brief]) precision.slots.add(slot);
    precision.widened.push(...brief);
    return true;
  }

  private *isSideQuest(slot: number, effort: number): Task<boolean> {
    const { context, sideQuests, tried } = this;
    if (sideQuests.includes(slot) || tried.has(slot)) return sideQuests.includes(slot);
    tried.add(slot);
    yield* this.refine(slot, [slot], Math.min(effort, EFFORTS[1]), function* (model) {
      const answer = yield* askSideQuest(model, slot);
      if (answer !== true) return answer;
      recordLemma(context, model, 'side_quest', at(context.rules.slots, slot).key);
      sideQuests.push(slot);
      return undefined;
    });
    return sideQuests.includes(slot);
  }

  /** Tries the milestones that a model follows. True if it has proved a new one. */
  private *tryMilestones(seen: Model, effort: number): Task<boolean> {
    const { context, given, tried } = this;
    const count = given.length;
    for (const slot of isLoopFree(seen) ? seen.slice.projection.slots : []) {
      const milestone = milestonesOf(this.context.rules).get(slot);
      if (!milestone || tried.has(milestone) || given.includes(milestone)) continue;
      tried.add(milestone);
      yield* this.refine(milestone, [slot], effort, function* (model) {
        const answer = yield* askMilestone(model, milestone);
        if (answer !== true) return answer;
        recordLemma(context, model, 'milestone', milestoneName(context.rules, milestone));
        given.push(milestone);
        return undefined;
      });
      // Where one of them can be lost, the others are of little help.
      if (!given.includes(milestone)) break;
    }
    return given.length > count;
  }

  private *askQuest(model: Model, id: string, isLate: boolean): Task<number[] | undefined> {
    const { context } = this;
    const { results } = context;
    yield* askSuccess(context, model, id);
    const obstacles = yield* askDeadEnd(context, model, id);

    if (isFullyDecided(results.quest(id))) return undefined;
    noteObstacles(context, model.space, id, obstacles);
    // If only success is still open, leave it to the planner, which most often finds one before refinement rules it out.
    return isLate || results.quest(id).dead_end === 'unknown' ? obstacles : undefined;
  }
}

import type { FlowNode } from '../../story/flow';
import { at } from '../../story/rules';
import type { ProofContext } from '../context';
import { type Hazard, loopsOf } from '../loops';
import type { Task } from '../task';
import { leewayOf } from '../traps/leeway';
import { isCovered } from '../traps/own-dead-ends';
import type { Area } from '../traps/places';
import { lemmaKey, type Verdict } from '../verdict';
import { slotsOfLemma } from './lemmas';
import type { Ask, Model } from './model';
import { onlyEnds } from './questions';
import { noteObstacles } from './refinement';
import { type Slice, sliceOf, wayOutSliceOf } from './slice';
import { askOwnDeadEnd, askTrap, clearAreas } from './traps';

export interface Refiner {
  /** Those that are not yet shown to be harmless. */
  readonly hazards: ReadonlySet<Hazard>;
  /** Asks again and again, each time following more. It goes on from where it last stopped for that subject. */
  refine(
    subject: object,
    first: readonly number[],
    effort: number,
    ask: Ask,
    slice: (slots: Iterable<number>) => Slice,
  ): Task;
  once(slice: Slice, ask: (model: Model) => Task): Task<unknown>;
}

/** A proof can seldom be used until a success shows which traps the quest needs, so until then it gets less effort. */
const SHARE_WITHOUT_SUCCESS = 0.2;
/** The most values followed, and the longest success, of a quest that is tried again at the same effort. */
const RETRIED = { followed: 70, actions: 300 };

/** Asks, by sets of states, which places are traps, and which quests have a dead end outside them. */
export class OutsideTraps {
  private readonly subjects = new Map<string, object>();

  constructor(
    private readonly context: ProofContext,
    private readonly refiner: Refiner,
  ) {}

  *askTraps(effort: number, isFirst: boolean): Task {
    const { context, refiner } = this;
    const { open, places, doubts } = context.results.traps;
    if (!loopsOf(context.rules).fits) return;
    if (isFirst && places.areas.some((area) => open.has(area)))
      yield* refiner.once(this.sliceOf([]), ({ space }) => clearAreas(context, space));
    for (const place of open) {
      if (doubts.has(place.key)) continue;
      const slice = (slots: Iterable<number>): Slice => this.sliceOf(slots, place.kind === 'scene' ? place.nodes : []);
      yield* refiner.refine(place, [], effort, ({ space }) => askTrap(context, space, place), slice);
    }
  }

  /**
   * Asks about each quest, the likeliest to be quick first: its success is known and short, and the last try at it
   * followed few values. `isHelping` is for the thread that takes over what the other has tried and left open.
   */
  *askQuests(effort: number, earlier: Verdict | undefined, isHelping = false): Task {
    const { results } = this.context;
    const left = new Set(results.traps.isClear ? [] : results.undecided('own_dead_end'));
    const mine = new Set<string>();
    const places = new Map([...results.quests.keys()].map((id, place) => [id, place]));
    const rankOf = (id: string): number[] => {
      const [{ witness }, tried] = [results.quest(id), results.attemptOf(id)];
      const isMine = mine.has(id);
      const isTaken = !isMine && (tried.effort >= effort || (isHelping && tried.effort === 0));
      // News of who has taken which comes late, so each thread prefers every other quest.
      const isOthers = !isMine && tried.effort > 0 && (places.get(id) ?? 0) % 2 === Number(isHelping);
      return [...[!witness, isTaken, isOthers].map(Number), tried.followed, witness?.length ?? 0];
    };
    const isBefore = (a: readonly number[], b: readonly number[]): boolean =>
      (a.map((part, index) => part - at(b, index)).find(Boolean) ?? 0) < 0;
    while (left.size > 0) {
      // Answers keep coming in, so the order is not settled in advance.
      const id = [...left].reduce((best, other) => (isBefore(rankOf(other), rankOf(best)) ? other : best));
      left.delete(id);
      const spent = results.quest(id).completable === 'unknown' ? effort * SHARE_WITHOUT_SUCCESS : effort;
      const before = results.attemptOf(id);
      results.noteAttempt(id, { effort: Math.max(spent, before.effort) });
      yield* this.askQuest(id, spent, earlier);
      if (before.effort > 0 && this.isWorthRetrying(id, mine.has(id) ? before.followed : 0)) left.add(id);
      mine.add(id);
    }
  }

  /** A try goes on from where this thread's last one stopped. That pays while the models are small, and still grow. */
  private isWorthRetrying(id: string, followedBefore: number): boolean {
    const { results } = this.context;
    const [{ witness }, { followed }] = [results.quest(id), results.attemptOf(id)];
    const isSmall = followed <= RETRIED.followed && (witness?.length ?? Infinity) <= RETRIED.actions;
    return isSmall && followed > followedBefore && this.areasToAsk(id) !== undefined;
  }

  private *askQuest(id: string, effort: number, earlier: Verdict | undefined): Task {
    const { rules, results } = this.context;
    if (!this.areasToAsk(id)) return;
    const subject = this.subjects.get(id) ?? { id };
    this.subjects.set(id, subject);
    const hint = slotsOfLemma(rules, earlier?.lemmas.get(lemmaKey('no_own_dead_end', id))?.slots ?? []);
    const ask: Ask = (model) => this.askIn(model, id);
    yield* this.refiner.refine(subject, [results.slotOf(id), ...hint], effort, ask, (slots) => this.sliceOf(slots));
  }

  *askIn(model: Model, id: string): Task<number[] | undefined> {
    const { context } = this;
    const areas = this.areasToAsk(id);
    const whole = (): Slice =>
      sliceOf(context.rules, { slots: model.slice.projection.slots, hazards: [...this.refiner.hazards] });
    const answer = areas && (yield* askOwnDeadEnd(context, model, id, { areas, whole }));
    if (answer?.kind !== 'open') return undefined;
    context.results.noteAttempt(id, { isSuspect: answer.suspect !== undefined, suspect: answer.suspect });
    noteObstacles(context, model.space, id, answer.slots);
    return answer.slots;
  }

  private sliceOf(slots: Iterable<number>, nodes: Iterable<FlowNode> = []): Slice {
    return wayOutSliceOf(this.context.rules, { slots, hazards: [...this.refiner.hazards] }, nodes);
  }

  /** The areas in which a quest's own dead end is still to be looked for. Undefined if this method has nothing to add. */
  private areasToAsk(id: string): ReadonlySet<Area> | undefined {
    const { context } = this;
    const { rules, results } = context;
    const { own_dead_end, completable } = results.quest(id);
    const isAskable = loopsOf(rules).fits && onlyEnds(rules, results.slotOf(id));
    if (results.traps.isClear || own_dead_end !== 'unknown' || !isAskable) return undefined;
    // Until a success shows which traps it needs, the guess is none.
    const { areas } = completable === 'unknown' ? { areas: new Set<Area>() } : leewayOf(context, id).most;
    return isCovered(context, id, { areas, scenes: new Set() }) ? undefined : areas;
  }
}

import { at, type Comparison, type State } from '../../../story/rules';
import { classesOf, ONCE_EACH } from '../classes';
import type { Inquiry } from '../inquiry';
import { type Hazard, type Loops, loopsOf } from '../loops';
import type { Task } from '../task';
import { stepsOf } from '../trail';
import { isDecided } from '../verdict';
import { unknownsOf } from './blame';
import { TooLarge } from './diagrams';
import { focusOf, readSlots } from './focus';
import { askHazard } from './hazards';
import { askMilestone, milestonesOf } from './milestones';
import { orderOf, slotsByQuest } from './order';
import { askDeadEnd, askDeadEnds, askSuccess, findDeadEnd, type View } from './questions';
import { Space } from './space';

/** Every question gets a little effort before any gets much. */
const EFFORTS = [6e5, 3e6, 1.5e7, 1e8, 1e9] as const;
const ROUNDS_FOR_HAZARDS = 3;
const MOST_LEVELS = 2000;
const GRAINS = [ONCE_EACH, 1] as const;
const EXACT_PATIENCE = 500_000;
/** A rung adds this many slots, or half as many as it had. */
const FEWEST_ADDED = 8;
const OBSTACLES_NAMED = 5;
/** How many actions before its success a quest is first looked at for dead ends. */
const LATE = 4;

/** What a space is for, beyond its slots. */
interface Angle {
  readonly asked?: Iterable<string>;
  /** The one hazard that it keeps. */
  readonly only?: Hazard | undefined;
  readonly from?: State;
}

/** How much of the game a question has come to follow. */
interface Rung {
  readonly slots: Set<number>;
  grain: number;
}

/** A question gives the slots that it would help to follow, and nothing once it is done. */
type Ask = (view: View) => Task<number[] | undefined>;

/** Explores a space and asks about it. Undefined if that takes more than the effort, or the memory. */
function* within<T>(
  effort: number,
  viewOf: () => View,
  ask: (view: View) => Task<T>,
): Task<{ view: View; result: T } | undefined> {
  try {
    const view = viewOf();
    const work = (function* (): Task<T> {
      yield* view.space.explore();
      return yield* ask(view);
    })();
    for (let step = work.next(); step.done || view.space.effort <= effort; step = work.next()) {
      if (step.done) return { view, result: step.value };
      yield;
    }
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
  }
  return undefined;
}

/** The answers that come from sets of states: of the whole game, or of as few values as a question needs. */
export class Sets {
  private readonly loops: Loops;
  /** The hazards that are not yet shown to be harmless. Every space keeps them. */
  private readonly hazards: Set<Hazard>;
  private readonly unbounded: Set<Hazard>;
  /** The milestones that are proved, and those that have been tried in this round. */
  private readonly given: Comparison[] = [];
  private readonly tried = new Set<Comparison>();
  private readonly rungs = new Map<string | Hazard | Comparison, Rung>();

  constructor(private readonly inquiry: Inquiry) {
    this.loops = loopsOf(inquiry.rules);
    this.hazards = new Set(this.loops.hazards);
    this.unbounded = new Set(this.loops.hazards);
    this.noteBounds();
  }

  /** Follows every value that a condition reads. */
  *askWhole(): Task {
    const { inquiry } = this;
    const { ledger } = inquiry;
    const slots = this.everySlot();
    for (const grain of slots.length > MOST_LEVELS ? [] : GRAINS) {
      if (!ledger.areQuestsDecided) {
        yield* within(
          Infinity,
          () => this.viewOf(slots, grain, EXACT_PATIENCE),
          function* (view) {
            yield* askDeadEnds(inquiry, view);
            for (const id of ledger.undecided('completable')) yield* askSuccess(inquiry, view, id);
          },
        );
      }
      const events = new Set(ledger.open);
      if (events.size === 0) continue;
      yield* within(
        Infinity,
        () => this.viewOf(slots, grain, 0, { asked: events }),
        function* ({ space }) {
          const possible = new Set(space.moves.flatMap(({ edges }) => edges.flatMap((edge) => edge.events)));
          for (const event of events) if (!possible.has(event)) ledger.ruleOut(event);
          yield;
        },
      );
    }
  }

  /** Looks for dead ends near the end of each success, from where few states are left to reach. */
  *askLate(): Task {
    const { inquiry } = this;
    const { ledger, player } = inquiry;
    const slots = this.everySlot();
    for (const [round, effort] of slots.length > MOST_LEVELS ? [] : EFFORTS.slice(0, -1).entries()) {
      for (const id of ledger.undecided('dead_end')) {
        const won = player.replay(ledger.quest(id).witness ?? []);
        const start = won && stepsOf(won).at(-1 - LATE * 3 ** round);
        if (!start) continue;
        const viewOf = (): View => this.viewOf(slots, ONCE_EACH, EXACT_PATIENCE, { from: [...player.stateAt(start)] });
        yield* within(effort, viewOf, (view) => findDeadEnd(inquiry, view, id, start));
      }
    }
  }

  /** Follows, for each hazard and each quest, only what its answer turns out to need. `known` is where to start. */
  *askEach(known: ReadonlyMap<string, readonly string[]>): Task {
    const { rules, ledger } = this.inquiry;
    for (const [round, effort] of EFFORTS.entries()) {
      this.tried.clear();
      for (const hazard of round < ROUNDS_FOR_HAZARDS ? [...this.hazards] : []) yield* this.clear(hazard, effort);
      for (const id of [...ledger.quests.keys()].sort((a, b) => Number(known.has(b)) - Number(known.has(a)))) {
        if (isDecided(ledger.quest(id))) continue;
        const earlier = known.get(id)?.flatMap((key) => rules.slotOf.get(key) ?? []);
        const first = [ledger.slotOf(id), ...(earlier ?? slotsByQuest(rules).get(id) ?? [])];
        const allowed = earlier ? Math.max(effort, EFFORTS[2]) : effort;
        yield* this.climb(id, first, allowed, (view) => this.askQuest(view, id, round > 0));
      }
    }
  }

  private everySlot(): number[] {
    const { rules, ledger } = this.inquiry;
    return [...readSlots(rules), ...[...ledger.quests.keys()].map((id) => ledger.slotOf(id))];
  }

  private noteBounds(): void {
    if (this.loops.fits && this.unbounded.size === 0) this.inquiry.ledger.ruleOut('runaway');
  }

  private viewOf(
    slots: Iterable<number>,
    grain: number,
    patience: number,
    { asked = [], only, from = this.inquiry.from }: Angle = {},
  ): View {
    const { rules } = this.inquiry;
    const hazards = only ? [only] : [...this.hazards];
    const loops: Loops = only
      ? {
          ...this.loops,
          triggers: new Set(only.trigger && [only.trigger]),
          isUnbounded: (node) => only.nodes.has(node) && this.loops.isUnbounded(node),
        }
      : this.loops;
    const events = new Set([...asked, ...hazards.flatMap(({ trigger }) => trigger?.event.id ?? [])]);
    const focus = focusOf(rules, { slots, events, nodes: hazards.flatMap(({ nodes }) => [...nodes]) });
    const space = new Space(rules, focus, orderOf(rules, [...focus.slots]), classesOf(rules, grain), loops, from);
    return { space, patience, given: this.given, isSafe: loops.fits, hasHazards: hazards.length > 0 };
  }

  private clear(hazard: Hazard, effort: number): Task {
    const { hazards, unbounded } = this;
    const noteBounds = (): void => this.noteBounds();
    return this.climb(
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
  private *climb(
    key: string | Hazard | Comparison,
    first: readonly number[],
    effort: number,
    ask: Ask,
    only?: Hazard,
  ): Task {
    const rung = this.rungs.get(key) ?? { slots: new Set(first), grain: 0 };
    this.rungs.set(key, rung);
    for (let left = effort; left > 0 && rung.grain < GRAINS.length && rung.slots.size <= MOST_LEVELS; ) {
      const answer = yield* within(left, () => this.viewOf(rung.slots, at(GRAINS, rung.grain), 0, { only }), ask);
      yield;
      if (answer?.result === undefined) return;
      const { view, result } = answer;
      left -= view.space.effort + effort / 20;
      const added = result.length > 0 ? result : unknownsOf(view.space);
      if (typeof key === 'string' && (yield* this.tryMilestones(view, effort))) continue;
      if (added.length === 0) rung.grain++;
      for (const slot of added.slice(0, Math.max(FEWEST_ADDED, rung.slots.size >> 1))) rung.slots.add(slot);
    }
  }

  /** Whether it has proved a new one, among those that a space follows. */
  private *tryMilestones({ space, isSafe, hasHazards }: View, effort: number): Task<boolean> {
    const { given, tried } = this;
    const count = given.length;
    for (const slot of isSafe && !hasHazards ? space.focus.slots : []) {
      const milestone = milestonesOf(this.inquiry.rules).get(slot);
      if (!milestone || tried.has(milestone) || given.includes(milestone)) continue;
      tried.add(milestone);
      yield* this.climb(milestone, [slot], effort, function* (view) {
        const answer = yield* askMilestone(view, milestone);
        if (answer === true) given.push(milestone);
        return answer === true ? undefined : answer;
      });
      // Where one of them can be lost, the others are of little help.
      if (!given.includes(milestone)) break;
    }
    return given.length > count;
  }

  private *askQuest(view: View, id: string, isLate: boolean): Task<number[] | undefined> {
    const { inquiry } = this;
    const { ledger, rules } = inquiry;
    const keysOf = (slots: Iterable<number>): string[] => [...slots].map((slot) => at(rules.slots, slot).key);
    const wasOpen = ledger.quest(id).dead_end === 'unknown';
    yield* askSuccess(inquiry, view, id);
    const obstacles = yield* askDeadEnd(inquiry, view, id);
    if (wasOpen && ledger.quest(id).dead_end === 'no') ledger.grounds.set(id, keysOf(view.space.focus.slots));
    if (isDecided(ledger.quest(id))) return undefined;
    const slots = obstacles.length > 0 ? obstacles : unknownsOf(view.space);
    const values = slots.filter((slot) => at(rules.slots, slot).kind === 'value');
    ledger.doubt(id, { followed: view.space.focus.slots.size, obstacles: keysOf(values.slice(0, OBSTACLES_NAMED)) });
    // A plan most often shows success sooner than a finer look rules it out.
    return isLate || ledger.quest(id).dead_end === 'unknown' ? obstacles : undefined;
  }
}

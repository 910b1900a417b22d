import { applied, holds, QuestState } from '../../../data/address';
import { type FlowNode, liveNodes } from '../../../story/flow';
import { append } from '../../../story/parts';
import { at, WAITING_SCENE } from '../../../story/rules';
import { gameAction } from '../../actions';
import { MAX_STEPS } from '../../turn';
import type { Inquiry } from '../inquiry';
import { loopsOf } from '../loops';
import type { Task } from '../task';
import { pruned, stepsOf, type Trail } from '../trail';
import type { Verdict } from '../verdict';
import { Outlook } from './outlook';
import { Planner } from './planner';
import { type Atom, type Literal, relaxationOf } from './relaxation';
import { trapsOf } from './traps';

/** Each round is three times as patient as the one before. */
const FIRST_PATIENCE = 20;
const ROUNDS = 7;
const HUNTS = 24;
/** How many needs a hunt takes away, one after another. */
const MOST_HARMS = 4;
const HARM_PATIENCE = 10;
/** Up to this length, a witness is worth playing again without each of its actions. */
const WORTH_PRUNING = 150;

/** The answers that come from the relaxed game: what it cannot do, no play can, and its plans guide real plays. */
export class Plans {
  readonly outlook: Outlook;
  readonly planner: Planner;
  private readonly effects = new Map<number, Atom[]>();
  private readonly swept = new Set<string>();
  private dice = 1;

  constructor(private readonly inquiry: Inquiry) {
    this.outlook = new Outlook(relaxationOf(inquiry.rules));
    this.planner = new Planner(inquiry.player, this.outlook);
    for (const [atom, { slot }] of this.outlook.relaxation.effects) append(this.effects, slot, atom);
  }

  stateAtom(quest: string, state: number): Atom {
    return this.outlook.relaxation.literal(this.inquiry.ledger.slotOf(quest), '==', state);
  }

  endings(quest: string): Atom[] {
    return [this.stateAtom(quest, QuestState.succeeded), this.stateAtom(quest, QuestState.failed)];
  }

  stateOf(quest: string, trail: Trail): number | undefined {
    return trail.isRunaway ? undefined : this.inquiry.player.stateAt(trail)[this.inquiry.ledger.slotOf(quest)];
  }

  /** Not even the relaxed game can end the quest from there. */
  isHopeless(quest: string, trail: Trail): boolean {
    return this.outlook.look(this.inquiry.player.stateAt(trail), this.endings(quest)) === undefined;
  }

  refute(): void {
    const { outlook } = this;
    const { ledger, from } = this.inquiry;
    outlook.look(from);
    for (const id of ledger.quests.keys()) {
      if (!outlook.has(this.stateAtom(id, QuestState.succeeded))) ledger.cannotSucceed(id);
      if (!outlook.has(this.stateAtom(id, QuestState.inProgress))) ledger.hasNoDeadEnd(id);
    }
    for (const event of ledger.open) if (!outlook.has(outlook.relaxation.events.get(event))) ledger.ruleOut(event);
  }

  /** Keeps each dead end of an earlier verdict whose witness still leads to one. */
  *recheck({ quests }: Verdict): Task {
    const { ledger, player } = this.inquiry;
    for (const id of ledger.undecided('dead_end')) {
      const actions = quests.get(id)?.dead_end_witness;
      const trail = actions && player.replay(actions);
      if (trail && this.stateOf(id, trail) === QuestState.inProgress && this.isHopeless(id, trail))
        ledger.hasDeadEnd(id, trail);
      yield;
    }
  }

  /** Looks for a way to make each quest succeed. A search goes on from the longest success so far, or starts afresh. */
  *succeed(): Task {
    const { ledger, player } = this.inquiry;
    let furthest = player.start;
    for (let round = 0; round < ROUNDS; round++) {
      const patience = FIRST_PATIENCE * 3 ** round;
      for (const id of ledger.undecided('completable')) {
        for (const from of new Set([player.start, furthest].slice(0, round + 1).reverse())) {
          if (ledger.quest(id).completable !== 'unknown') break;
          const found = yield* this.seek(id, from, QuestState.succeeded, patience, round);
          if (found && found.length > furthest.length) furthest = found;
          if (found && ledger.open.size > 0) this.glance(found, from);
        }
      }
    }
  }

  /** Looks for dead ends by playing each quest part of the way, and then doing what harms its plan. */
  *hunt(): Task {
    const { ledger, player } = this.inquiry;
    const traps = trapsOf(this.outlook.relaxation);
    for (let round = 0; round < HUNTS; round++) {
      for (const id of ledger.undecided('dead_end')) {
        const won = player.replay(ledger.quest(id).witness ?? []) ?? player.start;
        const during = stepsOf(won).filter((step) => this.stateOf(id, step) === QuestState.inProgress);
        const turns = during.filter((step, rank) => rank === 0 || !step.action.startsWith('enter '));
        for (let count = 0; count <= round >> 1 && ledger.quest(id).dead_end === 'unknown'; count++) {
          const start =
            turns[round === 0 && traps.length > 0 ? 0 : this.roll(turns.length)] ??
            (yield* this.seek(id, player.start, QuestState.inProgress, FIRST_PATIENCE * (1 + round), round));
          const trap = traps[round === 0 ? 0 : this.roll(2 * traps.length)];
          if (start && trap) yield* this.fallInto(trap, id, start, round);
          if (start && ledger.quest(id).dead_end === 'unknown') yield* this.harm(id, start);
        }
        yield;
      }
    }
  }

  /** Looks for a runaway in each loop that counts a value of the game's down, by setting that value very high. */
  *overfill(): Task {
    const { rules, ledger, player } = this.inquiry;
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
      const goal = this.outlook.relaxation.events.get(scene.event.id);
      if (step?.kind !== 'write' || goal === undefined) continue;
      const from = player.attempt(
        player.start,
        gameAction(rules, step.write.slot, -step.write.value * 2 * MAX_STEPS).text,
      );
      const isMet = (): boolean => ledger.runaway !== 'unknown';
      if (from) yield* this.planner.search(from, { goals: [goal], isMet, patience: FIRST_PATIENCE, seed: 0 });
    }
  }

  /** Plays towards the triggers, lines, rooms, scenes and options that no play has shown yet. */
  *visit(): Task {
    const { ledger, player } = this.inquiry;
    const { events } = this.outlook.relaxation;
    yield* this.sweep(player.start);
    for (let round = 0; round < ROUNDS - 2; round++) {
      for (const event of ledger.open) {
        const goal = events.get(event);
        if (goal === undefined) continue;
        const isMet = (): boolean => !ledger.open.has(event);
        const patience = FIRST_PATIENCE * 3 ** round;
        const found = yield* this.planner.search(player.start, { goals: [goal], isMet, patience, seed: round });
        if (found && !found.isRunaway) yield* this.sweep(found);
      }
    }
  }

  /** Tries the options that a play passed by. */
  private glance(trail: Trail, since: Trail): void {
    const { player } = this.inquiry;
    for (const step of stepsOf(trail).slice(since.length))
      if (player.stateAt(step)[WAITING_SCENE] !== 0)
        for (const action of player.actionsAt(step)) player.play(step, action);
  }

  /** Runs the errand to every open event that needs nothing done first. */
  private *sweep(from: Trail): Task {
    const { outlook, planner } = this;
    const { ledger, player } = this.inquiry;
    outlook.look(player.stateAt(from));
    const errands = [...ledger.open].flatMap((event) => {
      const atom = outlook.relaxation.events.get(event);
      const isNear = atom !== undefined && outlook.has(atom) && outlook.isLater[atom] === 0 && !this.swept.has(event);
      return isNear ? { event, errand: planner.errandTo(atom) } : [];
    });
    for (const { event, errand } of errands.sort((a, b) => b.errand.length - a.errand.length)) {
      this.swept.add(event);
      if (!ledger.open.has(event)) continue;
      planner.run(from, errand, () => false);
      yield;
    }
  }

  private *seek(id: string, from: Trail, state: number, patience: number, seed: number): Task<Trail | undefined> {
    const { ledger } = this.inquiry;
    const stuck: Trail[] = [];
    const found = yield* this.planner.search(from, {
      goals: [this.stateAtom(id, state)],
      isMet: (trail) => this.stateOf(id, trail) === state,
      patience,
      seed,
      onWeighed: (trail, isHopeless) => {
        ledger.doubt(id, { weighed: ledger.doubtOf(id).weighed + 1 });
        const canEnd = this.endings(id).some((atom) => this.outlook.has(atom));
        if (isHopeless && !canEnd && this.stateOf(id, trail) === QuestState.inProgress) stuck.push(trail);
      },
    });
    if (stuck[0]) yield* this.reportDeadEnd(id, stuck[0]);
    return found;
  }

  /** Every quest that is in progress when play falls into a trap may be lost with it. */
  private *fallInto(goals: readonly Atom[], id: string, from: Trail, seed: number): Task {
    const { outlook } = this;
    const { ledger, player } = this.inquiry;
    const isMet = (trail: Trail): boolean =>
      this.stateOf(id, trail) === QuestState.inProgress && outlook.standsAt(player.stateAt(trail), goals);
    const trail = yield* this.planner.search(from, { goals, isMet, patience: FIRST_PATIENCE * (1 + seed), seed });
    if (!trail) return;
    outlook.look(player.stateAt(trail));
    const isLost = (quest: string): boolean =>
      this.stateOf(quest, trail) === QuestState.inProgress && !this.endings(quest).some((atom) => outlook.has(atom));
    for (const quest of ledger.undecided('dead_end').filter(isLost)) ledger.hasDeadEnd(quest, trail);
  }

  private *harm(id: string, from: Trail): Task {
    const { outlook, planner } = this;
    const { ledger, player, rules } = this.inquiry;
    const isStarted = (trail: Trail): boolean => this.stateOf(id, trail) === QuestState.inProgress;
    for (let [count, trail] = [0, from]; isStarted(trail); count++) {
      const state = player.stateAt(trail);
      const ending = outlook.look(state, this.endings(id));
      ledger.doubt(id, { weighed: ledger.doubtOf(id).weighed + 1 });
      if (ending === undefined) return yield* this.reportDeadEnd(id, trail);
      if (count === MOST_HARMS) return;
      const harms = (literal: Literal, atom: Atom): boolean => {
        const write = outlook.relaxation.effects.get(atom);
        if (!write || write.slot === ledger.slotOf(id)) return false;
        if (write.op === 'set') return !holds(literal, applied(write, 0, at(rules.slots, write.slot)));
        return literal.op !== (write.value > 0 ? '>=' : '<=');
      };
      const threats = outlook.planFor(ending).flatMap((atom) => {
        const literal = outlook.relaxation.literals.get(atom);
        if (!literal || outlook.supporter(atom) || at(rules.slots, literal.slot).setByGame) return [];
        const goals = (this.effects.get(literal.slot) ?? []).filter((effect) => harms(literal, effect));
        return goals.length > 0 ? { literal, goals } : [];
      });
      const threat = threats[this.roll(threats.length)];
      if (!threat) return;
      const isMet = (next: Trail): boolean =>
        isStarted(next) && !holds(threat.literal, at(player.stateAt(next), threat.literal.slot));
      const seed = this.roll(8);
      const harmed = yield* planner.search(trail, { goals: threat.goals, isMet, patience: HARM_PATIENCE, seed });
      if (harmed) trail = planner.escape(harmed);
    }
  }

  /** Cuts the play at the first state that is hopeless with the quest in progress. */
  private *reportDeadEnd(id: string, trail: Trail): Task {
    const { ledger, player } = this.inquiry;
    const steps = stepsOf(trail);
    const first = this.firstHopeless(id, steps);
    const stuck = steps.slice(first).find((step) => this.stateOf(id, step) === QuestState.inProgress) ?? trail;
    ledger.hasDeadEnd(id, stuck);
    if (stuck.length * this.outlook.relaxation.size > WORTH_PRUNING * 5000) return;
    const isStuck = (step: Trail): boolean =>
      step.action === stuck.action && this.stateOf(id, step) === QuestState.inProgress && this.isHopeless(id, step);
    ledger.hasDeadEnd(id, yield* pruned(player, stuck, isStuck));
  }

  /** What is out of reach stays so, so the steps can be halved. Gives their number if none is hopeless. */
  firstHopeless(id: string, steps: readonly Trail[]): number {
    let [low, high] = [0, steps.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.isHopeless(id, at(steps, middle))) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** The same numbers on every run. */
  private roll(sides: number): number {
    this.dice = (Math.imul(this.dice, 1103515245) + 12345) >>> 0;
    return Math.floor((this.dice / 2 ** 32) * sides);
  }
}

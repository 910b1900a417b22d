import { QuestState } from '../../../data/address';
import { at } from '../../../story/rules';
import { classesOf, FINEST_GRAIN } from '../classes';
import type { Inquiry } from '../inquiry';
import type { Task } from '../task';
import { keyOf, Player, type Trail } from '../trail';
import { Graph } from './graph';
import { distancesTo, edgeOf, FAR, surelyReach } from './reach';
import { shortestPlay } from './witness';

/** A game with fewer than 100,000 states is owed shortest witnesses. Classes can add a few states. */
const SMALL_GAME = 120_000;

/** Answers every question from the list of all states, where the game is small enough to have one. */
export class Listing {
  private grain = 0;
  private graph: Graph | undefined;
  /** Some graph was complete, so the witnesses are shortest ones. */
  private hasAnswered = false;

  constructor(private readonly inquiry: Inquiry) {}

  /** Each value that the game may set by itself multiplies the states. */
  get isHopeless(): boolean {
    const { rules } = this.inquiry;
    const sizes = classesOf(rules, 0).map(({ cuts }, slot) => (at(rules.slots, slot).setByGame ? cuts.length : 1));
    return sizes.filter((size) => size > 1).length > 24;
  }

  /** Goes on from where it last stopped, with finer classes for as long as questions are left. */
  *upTo(states: number): Task {
    const { rules, from, ledger } = this.inquiry;
    while (this.grain <= FINEST_GRAIN && !(this.hasAnswered && ledger.isDone)) {
      this.graph ??= new Graph(rules, classesOf(rules, this.grain), from);
      const { graph } = this;
      yield* graph.grow(states);
      if (!graph.isComplete) return;
      yield* this.answer(graph);
      const sizeAt = (grain: number): number => classesOf(rules, grain).reduce((sum, { cuts }) => sum + cuts.length, 0);
      const size = sizeAt(this.grain);
      while (this.grain <= FINEST_GRAIN && sizeAt(this.grain) === size) this.grain++;
      [this.graph, this.hasAnswered] = [undefined, true];
    }
  }

  *shorten(): Task {
    const witnessed = [...this.inquiry.ledger.quests.values()].some((each) => each.witness || each.dead_end_witness);
    if (this.hasAnswered || !witnessed || this.isHopeless || (yield* this.isLarge())) return;
    yield* this.upTo(SMALL_GAME);
  }

  /** Going ever deeper finds a new state with nearly every action, which is far quicker than listing every move. */
  private *isLarge(): Task<boolean> {
    const { rules, from } = this.inquiry;
    const ceilings = Float64Array.from(classesOf(rules, 0), ({ thresholds }) => Math.max(-(2 ** 30), ...thresholds));
    const player = new Player(rules, from, undefined, ceilings);
    const seen = new Set<number>();
    const stack: { trail: Trail; tried: number }[] = [{ trail: player.start, tried: 0 }];
    for (let top = stack.at(-1); top && seen.size <= SMALL_GAME; top = stack.at(-1)) {
      const actions = player.everyAction(top.trail);
      let next: Trail | undefined;
      while (!next && top.tried < actions.length) {
        const trail = player.play(top.trail, at(actions, (top.tried++ + (top.trail.low >>> 1)) % actions.length));
        if (!trail.isRunaway && !seen.has(keyOf(trail))) next = trail;
      }
      if (next) stack.push({ trail: next, tried: 0 });
      else stack.pop();
      if (next) seen.add(keyOf(next));
      if (stack.length % 64 === 0) yield;
    }
    return seen.size > SMALL_GAME;
  }

  private *answer(graph: Graph): Task {
    const { ledger, player } = this.inquiry;
    for (const id of ledger.quests.keys()) yield* this.askQuest(graph, id);
    for (const event of ['runaway', ...ledger.open]) {
      const moves = graph.events.get(event);
      if (!moves && graph.isClosed) ledger.ruleOut(event);
      if (!moves || (event !== 'runaway' && !ledger.open.has(event))) continue;
      const sources = moves.map((move) => at(graph.sources, move));
      yield* shortestPlay(graph, player, {
        distances: distancesTo(graph, sources).map((distance) => Math.min(FAR, distance + 1)),
        isMet: (trail) => (event === 'runaway' ? trail.isRunaway : !ledger.open.has(event)),
      });
    }
  }

  private *askQuest(graph: Graph, id: string): Task {
    const { ledger, player } = this.inquiry;
    const slot = ledger.slotOf(id);
    const isAt = (trail: Trail, state: number): boolean => !trail.isRunaway && player.stateAt(trail)[slot] === state;
    const won = graph.nodesWhere(slot, (state) => state === QuestState.succeeded);
    if (won.length === 0 && graph.isClosed) ledger.cannotSucceed(id);
    const isWon = (trail: Trail): boolean => isAt(trail, QuestState.succeeded);
    const success = yield* shortestPlay(graph, player, { distances: distancesTo(graph, won), isMet: isWon });
    if (success) ledger.succeeds(id, success, true);

    const started = graph.nodesWhere(slot, (state) => state === QuestState.inProgress);
    const ended = graph.nodesWhere(slot, (state) => state > QuestState.inProgress);
    const hope = distancesTo(graph, ended.concat(edgeOf(graph)));
    const doomed = started.filter((node) => hope[node] === FAR);
    if (doomed.length === 0 && graph.isClosed && (yield* surelyReach(graph, started, ended))) ledger.hasNoDeadEnd(id);
    const isStuck = (trail: Trail): boolean =>
      isAt(trail, QuestState.inProgress) && hope[graph.locate(player.stateAt(trail))] === FAR;
    const deadEnd = yield* shortestPlay(graph, player, { distances: distancesTo(graph, doomed), isMet: isStuck });
    if (deadEnd) ledger.hasDeadEnd(id, deadEnd, true);
  }
}

import { QuestState } from '../../data/address';
import { at } from '../../story/rules';
import { classesOf, FINEST_GRAIN } from '../classes';
import type { ProofContext } from '../context';
import { leastNeeded } from '../reliance';
import type { Task } from '../task';
import type { Trace } from '../trace';
import { Graph, ROOT } from './graph';
import { distancesTo, edgeOf, FAR, helpIn, surelyReach } from './reach';
import { isLarge } from './size';
import { ListedTraps } from './traps';
import { shortestPlay } from './witness';

/** Enough for any game that is not `isLarge`, though classes can add a few states. */
const SMALL_GRAPH = 120_000;

/** Answers every question from the list of all states, where the game is small enough to have one. */
export class ExplicitSearch {
  private grain = 0;
  private graph: Graph | undefined;
  /** Some graph was complete, so the witnesses are shortest ones. */
  private hasAnswered = false;

  constructor(private readonly context: ProofContext) {}

  /** Goes on from where it last stopped, with finer classes for as long as questions are left. */
  *upTo(states: number): Task {
    const { rules, from, results } = this.context;
    while (this.grain <= FINEST_GRAIN && !(this.hasAnswered && results.isDone)) {
      this.graph ??= new Graph(rules, classesOf(rules, this.grain), from);
      const { graph } = this;
      yield* graph.grow(states);
      if (!graph.isComplete) return;
      yield* this.answer(graph);
      const sizeAt = (grain: number): number =>
        classesOf(rules, grain).reduce((sum, { cuts, exact }) => sum + cuts.length + (exact?.limit ?? 0), 0);
      const size = sizeAt(this.grain);
      while (this.grain <= FINEST_GRAIN && sizeAt(this.grain) === size) this.grain++;
      [this.graph, this.hasAnswered] = [undefined, true];
    }
  }

  *shorten(): Task {
    const witnessed = [...this.context.results.quests.values()].some((each) => each.witness || each.dead_end_witness);
    if (this.hasAnswered || !witnessed || (yield* isLarge(this.context))) return;
    yield* this.upTo(SMALL_GRAPH);
  }

  private *answer(graph: Graph): Task {
    const { results, simulator } = this.context;
    const traps = new ListedTraps(this.context, graph);
    yield* traps.askTraps();
    for (const id of results.quests.keys()) yield* traps.askOwn(id, yield* this.askQuest(graph, id));
    for (const event of ['runaway', ...results.open]) {
      const moves = graph.events.get(event);
      if (!moves && graph.isClosed) results.ruleOut(event);
      if (!moves || (event !== 'runaway' && !results.open.has(event))) continue;
      const sources = moves.map((move) => at(graph.sources, move));
      yield* shortestPlay(graph, simulator, {
        distances: distancesTo(graph, sources).map((distance) => Math.min(FAR, distance + 1)),
        isMet: (trace) => (event === 'runaway' ? trace.isRunaway : !results.open.has(event)),
      });
    }
  }

  /** Gives the quest's dead ends. */
  private *askQuest(graph: Graph, id: string): Task<number[]> {
    const { results, simulator } = this.context;
    const slot = results.slotOf(id);
    const isAt = (trace: Trace, state: number): boolean => !trace.isRunaway && simulator.stateAt(trace)[slot] === state;
    const won = graph.nodesWhere(slot, (state) => state === QuestState.succeeded);
    if (won.length === 0 && graph.isClosed) results.cannotSucceed(id);
    const isWon = (trace: Trace): boolean => isAt(trace, QuestState.succeeded);
    const success = yield* shortestPlay(graph, simulator, { distances: distancesTo(graph, won), isMet: isWon });
    if (success) results.succeeds(id, success, true);
    const names = helpIn(graph);
    if (success && names.length > 0 && (yield* surelyReach(graph, [ROOT], won)))
      results.relies(id, 'toSucceed', yield* leastNeeded(names, (doubted) => surelyReach(graph, [ROOT], won, doubted)));

    const started = graph.nodesWhere(slot, (state) => state === QuestState.inProgress);
    const ended = graph.nodesWhere(slot, (state) => state > QuestState.inProgress);
    const alive = distancesTo(graph, ended.concat(edgeOf(graph)));
    const deadEnds = started.filter((node) => alive[node] === FAR);
    if (deadEnds.length === 0 && graph.isClosed && (yield* surelyReach(graph, started, ended)))
      results.hasNoDeadEnd(id, yield* leastNeeded(names, (doubted) => surelyReach(graph, started, ended, doubted)));
    const isStuck = (trace: Trace): boolean =>
      isAt(trace, QuestState.inProgress) && alive[graph.locate(simulator.stateAt(trace))] === FAR;
    const deadEnd = yield* shortestPlay(graph, simulator, { distances: distancesTo(graph, deadEnds), isMet: isStuck });
    if (deadEnd) results.hasDeadEnd(id, deadEnd, true);
    return deadEnds;
  }
}

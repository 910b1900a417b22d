import type { Rules } from '../../story/rules';
import { type Graph, RUNAWAY } from './graph';
import { type Ledger, questAddress } from './ledger';
import { lossesOf } from './losses';
import { distancesTo, edgeOf, FAR, surelyReach } from './reach';
import { actionsOf, type Trail } from './trail';
import { findPlay, type Goal, lowerBound, moveGoal, nodeGoal } from './witness';

/** What the questions of one proof share. */
export interface Inquiry {
  readonly rules: Rules;
  readonly ledger: Ledger;
  /** How many actions a search for a witness may try. */
  tries: number;
  /** The same, for all the searches for shorter witnesses together. */
  readonly shortening: { tries: number };
  /** Quests with a witness that is not known to be a shortest one. */
  readonly rough: Set<string>;
  isOver(): boolean;
}

function search(inquiry: Inquiry, graph: Graph, goal: Goal): Trail | undefined {
  const { rules, isOver, ledger } = inquiry;
  const allowance = { tries: inquiry.tries + 4 * Math.min(lowerBound(goal), graph.keys.length) };
  const found = findPlay(graph, goal, { rules, isOver, onTrail: ledger.note, allowance });
  return typeof found === 'string' ? undefined : found;
}

interface Witness {
  readonly actions: readonly string[];
  readonly isShortest: boolean;
}

function witnessFor(inquiry: Inquiry, graph: Graph, goal: Goal, known: readonly string[] | null): Witness | undefined {
  const found = known === null || known.length > lowerBound(goal) ? search(inquiry, graph, goal) : undefined;
  const actions = found && found.length < (known?.length ?? Infinity) ? actionsOf(found) : known;
  if (actions === null) return undefined;
  if (!graph.isClosed || graph.slice.isLoose) return { actions, isShortest: false };
  if (actions.length <= lowerBound(goal)) return { actions, isShortest: true };
  const { rules, isOver, ledger, shortening } = inquiry;
  const shorter = findPlay(graph, goal, {
    rules,
    isOver,
    onTrail: ledger.note,
    allowance: shortening,
    shorterThan: actions.length,
  });
  return typeof shorter === 'string'
    ? { actions, isShortest: shorter === 'exhausted' }
    : { actions: actionsOf(shorter), isShortest: true };
}

/** `isSafe`: nothing outside the slice can run away or hold the player, so a sure move of the graph is one of the game. */
export function askQuest(inquiry: Inquiry, graph: Graph, id: string, isSafe: boolean): void {
  const { ledger, rules } = inquiry;
  const slot = graph.slice.rules.slotOf.get(questAddress(id)) ?? 0;
  const realSlot = rules.slotOf.get(questAddress(id)) ?? 0;
  const isAt = (trail: Trail, state: number): boolean => !trail.isRunaway && trail.state[realSlot] === state;
  let isRough = false;

  const won = graph.nodesWhere(slot, (state) => state === 2);
  if (won.length > 0 && ledger.quest(id).completable !== 'no') {
    const found = witnessFor(
      inquiry,
      graph,
      nodeGoal(graph, won, (trail) => isAt(trail, 2)),
      ledger.quest(id).witness,
    );
    if (found) ledger.update(id, { completable: 'yes', witness: found.actions });
    isRough = found?.isShortest === false;
  } else if (graph.isClosed) ledger.update(id, { completable: 'no' });
  else isRough = ledger.quest(id).completable === 'yes';

  const started = graph.nodesWhere(slot, (state) => state === 1);
  const ended = graph.nodesWhere(slot, (state) => state >= 2);
  const hope = distancesTo(graph, ended.concat(edgeOf(graph)));
  const doomed = started.filter((node) => hope[node] === FAR);
  const hopeful = started.filter((node) => hope[node] !== FAR);
  const isNeverStarted = started.length === 0 && graph.slice.pauses.length === 0;
  const isRestAlive = graph.isClosed && (isNeverStarted || (isSafe && surelyReach(graph, hopeful, ended)));
  if (doomed.length > 0 && ledger.quest(id).dead_end !== 'no') {
    const isDeadEnd: Goal['isMet'] = (trail, nodes) =>
      isAt(trail, 1) && nodes.every((node) => node === RUNAWAY || hope[node] === FAR);
    const found = witnessFor(inquiry, graph, nodeGoal(graph, doomed, isDeadEnd), ledger.quest(id).dead_end_witness);
    if (found && found.actions !== ledger.quest(id).dead_end_witness) {
      ledger.update(id, { dead_end: 'yes', dead_end_witness: found.actions });
      ledger.losses.set(id, lossesOf(rules, graph, found.actions));
    }
    isRough ||= found !== undefined && !(found.isShortest && isRestAlive);
  } else if (isRestAlive) ledger.update(id, { dead_end: 'no' });
  else isRough ||= ledger.quest(id).dead_end === 'yes';

  if (isRough) inquiry.rough.add(id);
  else inquiry.rough.delete(id);
}

export function askRunaway(inquiry: Inquiry, graph: Graph): void {
  const moves = graph.events.get('runaway');
  if (moves && inquiry.ledger.runaway === 'unknown')
    search(
      inquiry,
      graph,
      moveGoal(graph, moves, (trail) => trail.isRunaway),
    );
}

/** A slice holds all that each of its events depends on, so its graph speaks for every one of them. */
export function askEvents(inquiry: Inquiry, graph: Graph): void {
  const { ledger } = inquiry;
  for (const event of graph.slice.parts) {
    if (!ledger.open.has(event)) continue;
    const moves = graph.events.get(event);
    if (!moves && graph.isClosed) ledger.ruleOut(event);
    if (moves && !inquiry.isOver())
      search(
        inquiry,
        graph,
        moveGoal(graph, moves, (trail) => trail.events.includes(event)),
      );
  }
}

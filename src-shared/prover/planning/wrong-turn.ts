import { QuestState } from '../../data/address';
import { findAction } from '../../play/actions';
import { waitingStep } from '../../play/state';
import { Turn } from '../../play/turn';
import { type FlowNode, flowOf, liveNodes, nodesLeadingTo, writesAt } from '../../story/flow';
import { sureComparisons } from '../../story/guards';
import { at, type Rules, type SceneRule, type StepRule } from '../../story/rules';
import type { ProofContext } from '../context';
import type { Trace } from '../trace';
import type { Need, NoReturn } from '../verdict';
import type { RelaxedGraph } from './relaxed-graph';

class WatchedTurn extends Turn {
  readonly ran: StepRule[] = [];

  protected override onStep(_: SceneRule, step: StepRule): void {
    this.ran.push(step);
  }
}

/** The steps from which a scene can go on to an effect that ends the quest, whatever their conditions. */
function leadingToEnding(rules: Rules, slot: number): Set<FlowNode> {
  const ends = (node: FlowNode): boolean =>
    writesAt(node).some((write) => write.slot === slot && (write.op === 'add' || write.value > QuestState.inProgress));
  return nodesLeadingTo(rules, liveNodes(rules).filter(ends));
}

/**
 * Where an action took a branch that no longer leads to the quest's ending, at a fork that play never comes back to.
 * That branch is then to blame, and not the conditions further down the way that was missed.
 */
export function wrongTurnIn(
  { rules, results, simulator }: ProofContext,
  relaxed: RelaxedGraph,
  id: string,
  step: Trace,
): Pick<NoReturn, 'stopsAt' | 'needs'> | undefined {
  const before = step.before && [...simulator.stateAt(step.before)];
  const action = before && findAction(rules, before, step.action);
  if (!before || !action) return undefined;
  const waiting = waitingStep(rules, before);
  const run = [...(waiting ? [waiting] : []), ...new WatchedTurn(rules, before).play(action).ran];
  const leading = leadingToEnding(rules, results.slotOf(id));
  const nodes = new Map([...leading].map((node) => [node.step, node]));
  const rank = run.findLastIndex((each) => nodes.has(each));
  const fork = nodes.get(run[rank]);
  if (!fork?.step || !('options' in fork.step)) return undefined;
  const scene = rules.scenes.indexOf(fork.scene);
  relaxed.explore(simulator.stateAt(step));
  if (relaxed.has(relaxed.relaxation.waiting(scene, fork.scene.steps.indexOf(fork.step)))) return undefined;
  const missed = fork.step.options.find(({ target }) => leading.has(at(at(flowOf(rules), scene), target)));
  const needs = sureComparisons(missed?.tests ?? [])
    .filter(({ origin }) => origin === 'own')
    .map(({ address, op, value, at: place }): Need => ({ condition: { address, op, value }, at: place }));
  const stop = run.slice(rank + 1).findLast((each) => fork.scene.steps.includes(each)) ?? fork.step;
  return { stopsAt: stop.at, needs };
}

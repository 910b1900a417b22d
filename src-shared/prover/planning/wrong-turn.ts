import { reach } from '../../change/multimap';
import { findAction } from '../../play/actions';
import { waitingStep } from '../../play/state';
import { Turn } from '../../play/turn';
import { type FlowNode, flowOf, liveNodes, nodesLeadingTo, writesAt } from '../../story/flow';
import { sureComparisons } from '../../story/guards';
import { at, type SceneRule, type StepRule, type Write } from '../../story/rules';
import type { ProofContext } from '../context';
import type { Trace } from '../trace';
import type { Mend } from '../verdict';
import type { Atom } from './relaxation';
import type { RelaxedGraph } from './relaxed-graph';

class WatchedTurn extends Turn {
  readonly ran: StepRule[] = [];

  protected override onStep(_: SceneRule, step: StepRule): void {
    this.ran.push(step);
  }
}

/** The steps from which a scene can go on to a write that the plan before a step needed, and that is out of reach after it. */
function leadingToLoss(
  { rules, simulator }: ProofContext,
  relaxed: RelaxedGraph,
  goals: readonly Atom[],
  step: Trace,
): Set<FlowNode> {
  const goal = relaxed.explore(simulator.stateAt(step.before ?? step), goals);
  const plan = goal === undefined ? [] : relaxed.planFor(goal);
  relaxed.explore(simulator.stateAt(step));
  const lost = plan.flatMap((atom) => (relaxed.has(atom) ? [] : (relaxed.relaxation.effects.get(atom) ?? [])));
  const isLost = ({ slot, op, value }: Write): boolean =>
    lost.some((other) => other.slot === slot && other.op === op && other.value === value);
  return nodesLeadingTo(
    rules,
    liveNodes(rules).filter((node) => writesAt(node).some((write) => write.origin === 'effect' && isLost(write))),
  );
}

/**
 * Where an action took a branch that no longer leads to what the quest needs, at a fork where the player never picks again.
 * That branch is then to blame, and not the conditions further down the way that was missed.
 */
export function wrongTurnIn(
  context: ProofContext,
  relaxed: RelaxedGraph,
  goals: readonly Atom[],
  step: Trace,
): Mend[] | undefined {
  const { rules, simulator } = context;
  const before = step.before && [...simulator.stateAt(step.before)];
  const action = before && findAction(rules, before, step.action);
  if (!before || !action) return undefined;
  const waiting = waitingStep(rules, before);
  const run = [...(waiting ? [waiting] : []), ...new WatchedTurn(rules, before).play(action).ran];
  const leading = leadingToLoss(context, relaxed, goals, step);
  const nodes = new Map([...leading].map((node) => [node.step, node]));
  const rank = run.findLastIndex((each) => nodes.has(each));
  const fork = nodes.get(run[rank]);
  if (!fork?.step || !('options' in fork.step)) return undefined;
  const scene = rules.scenes.indexOf(fork.scene);
  const comesBack = relaxed.has(relaxed.relaxation.waiting(scene, fork.scene.steps.indexOf(fork.step)));
  if (comesBack && fork.step.does === 'pick') return undefined;
  const missed = fork.step.options.find(({ target }) => leading.has(at(at(flowOf(rules), scene), target)));
  const needs = sureComparisons(missed?.tests ?? [])
    .filter(({ origin }) => origin === 'own')
    .map(
      ({ address, op, value, at: place }): Mend => ({
        kind: 'condition',
        condition: { address, op, value },
        at: place,
      }),
    );
  // The branch may jump on through other scenes. What follows its end is a trigger's.
  const onward = reach([fork], (node) => node.next.filter((next) => !leading.has(next)));
  const stop = run.slice(rank + 1).findLast((each) => [...onward].some((node) => node.step === each)) ?? fork.step;
  return [{ kind: 'stop', at: stop.at }, ...needs];
}

import { memoize } from '../../change/memo';
import { reach } from '../../change/multimap';
import { type FlowNode, nodesFrom } from '../../story/flow';
import { linesOfTrigger } from '../../story/parts';
import type { EventRule, Rules, TriggerRule } from '../../story/rules';
import { enablingOf } from '../enabling';
import { type Hazard, loopsOf } from '../loops';

/** For each step, the hazards that a trigger may run into once its scene is over, before play comes to rest. */
export const hazardsAfter: (rules: Rules) => ReadonlyMap<FlowNode, ReadonlySet<Hazard>> = memoize((rules: Rules) => {
  const { hazards } = loopsOf(rules);
  const after = new Map<FlowNode, Set<Hazard>>();
  const eventsOf = (trigger: TriggerRule): EventRule[] => [trigger, ...linesOfTrigger(rules, trigger)];
  const nodesOf = (events: readonly EventRule[]): FlowNode[] => events.flatMap(({ scene }) => nodesFrom(rules, scene));
  const risks = (hazards.length > 0 ? rules.triggers : []).flatMap((trigger) => {
    const nodes = nodesOf(eventsOf(trigger));
    return hazards
      .filter((hazard) => hazard.trigger === trigger || nodes.some((node) => hazard.nodes.has(node)))
      .map((hazard) => ({ trigger, hazard }));
  });
  if (risks.length === 0) return after;
  const enabling = enablingOf(rules);
  for (const { events, ready } of enabling.openings('by line')) {
    const firing = reach(ready, (trigger) => enabling.next.get(trigger) ?? []);
    for (const { trigger, hazard } of risks.filter((risk) => firing.has(risk.trigger))) {
      const others = [...firing].filter((other) => other !== trigger).flatMap(eventsOf);
      for (const node of nodesOf([...events, ...others])) after.set(node, (after.get(node) ?? new Set()).add(hazard));
    }
  }
  return after;
});

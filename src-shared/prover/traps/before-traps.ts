import { memoize, once } from '../../change/memo';
import { reach } from '../../change/multimap';
import { type FlowNode, nodesFrom, startOf } from '../../story/flow';
import { linesOfTrigger } from '../../story/parts';
import type { EventRule, Rules, TriggerRule } from '../../story/rules';
import type { ProofContext } from '../context';
import { enablingOf } from '../enabling';
import { type Hazard, loopsOf } from '../loops';
import { hazardNames } from '../symbolic/lemmas';
import { lemmaKey } from '../verdict';

const eventsOf = (rules: Rules, trigger: TriggerRule): EventRule[] => [trigger, ...linesOfTrigger(rules, trigger)];

/** The steps after whose scene one of some triggers may fire, before play comes to rest. */
function nodesBefore(rules: Rules, triggers: readonly TriggerRule[]): Set<FlowNode> {
  const enabling = enablingOf(rules);
  const before = new Set<EventRule>();
  for (const { events, ready } of enabling.openings('by line')) {
    const firing = reach(ready, (trigger) => enabling.next.get(trigger) ?? []);
    for (const trigger of triggers.filter((each) => firing.has(each))) {
      const others = [...firing].filter((other) => other !== trigger).flatMap((other) => eventsOf(rules, other));
      for (const event of [...events, ...others]) before.add(event);
    }
  }
  return new Set([...before].flatMap(({ scene }) => nodesFrom(rules, scene)));
}

/** The hazards that a trigger puts the player in. A scene that starts outside any can always be got through. */
const triggeredHazardsOf = memoize((rules: Rules) =>
  loopsOf(rules).hazards.flatMap((hazard) => {
    const opens = ({ scene }: EventRule): boolean => scene !== undefined && hazard.nodes.has(startOf(rules, scene));
    const triggers = rules.triggers.filter((each) => each === hazard.trigger || eventsOf(rules, each).some(opens));
    return triggers.length > 0 ? { hazard, before: once(() => nodesBefore(rules, triggers)) } : [];
  }),
);

/** For each such hazard that may still turn out to hold the player or to run away, the steps that it may follow. */
export function nodesBeforeTraps({ rules, results }: ProofContext): ReadonlySet<FlowNode>[] {
  const { traps, runaway, lemmas } = results;
  const mayHold = (hazard: Hazard): boolean =>
    traps.places.talks.some((talk) => talk.hazard === hazard && traps.isSuspect(talk)) ||
    (runaway !== 'no' && !lemmas.has(lemmaKey('bounded', hazardNames(rules).get(hazard) ?? '')));
  return triggeredHazardsOf(rules).flatMap(({ hazard, before }) => (mayHold(hazard) ? [before()] : []));
}

import { memoize } from '../../change/memo';
import { append, reach } from '../../change/multimap';
import { type FlowNode, flowOf, startOf, writesAt } from '../../story/flow';
import { readingsOf } from '../../story/guards';
import { eventRules, linesOfTrigger } from '../../story/parts';
import type { Rules, SceneRule, TriggerRule } from '../../story/rules';
import { type Projection, slotsBehind } from './projection';

/** Scenes that jump to one another, with all that can be written from the action that opens one to its end. */
interface Conversation {
  readonly slots: Set<number>;
  /** A trigger may open it, it may move the player, or the game may set values in it, so any trigger may be waiting for its end. */
  isOpen: boolean;
}

const conversationsOf = memoize((rules: Rules) => {
  const nodes = flowOf(rules).flat();
  const neighbours = new Map<SceneRule, SceneRule[]>();
  for (const { scene, next } of nodes) {
    for (const other of next.filter((node) => node.scene !== scene)) {
      append(neighbours, scene, other.scene);
      append(neighbours, other.scene, scene);
    }
  }
  const conversations = new Map<SceneRule, Conversation>();
  for (const first of rules.scenes) {
    if (conversations.has(first)) continue;
    const conversation = { slots: new Set<number>(), isOpen: false };
    for (const scene of reach([first], (each) => neighbours.get(each) ?? [])) conversations.set(scene, conversation);
  }
  const note = (scene: SceneRule, writes: readonly { slot: number }[], isOpen: boolean): void => {
    const conversation = conversations.get(scene);
    for (const { slot } of writes) conversation?.slots.add(slot);
    if (conversation && isOpen) conversation.isOpen = true;
  };
  for (const node of nodes) note(node.scene, writesAt(node), node.step?.kind === 'move' || node.step?.does === 'pause');
  const prompted = new Set(rules.triggers.flatMap((trigger) => [trigger, ...linesOfTrigger(rules, trigger)]));
  for (const rule of eventRules(rules))
    if (rule.scene !== undefined) note(startOf(rules, rule.scene).scene, rule.writes, prompted.has(rule));
  return conversations;
});

/** At rest no trigger is due, or waits to be armed. This says which may have become so since. */
export class AffectedTriggers {
  /** Those that depend on where the player stands, or on the waves there. */
  readonly byPlace: readonly TriggerRule[];
  private readonly readers = new Map<number, TriggerRule[]>();
  private readonly known = new Map<Conversation, readonly TriggerRule[]>();

  constructor(
    private readonly rules: Rules,
    private readonly projection: Projection,
  ) {
    for (const trigger of projection.triggers)
      for (const test of readingsOf(trigger.tests))
        for (const slot of slotsBehind(rules, test)) append(this.readers, slot, trigger);
    this.byPlace = projection.triggers.filter(
      ({ place, tests }) => place !== 'anywhere' || readingsOf(tests).some(({ reads }) => reads !== 'slot'),
    );
  }

  bySlots(slots: Iterable<number>): TriggerRule[] {
    return [...slots].flatMap((slot) => this.readers.get(slot) ?? []);
  }

  /** By whatever came before a step, in any play. */
  before({ scene }: FlowNode): readonly TriggerRule[] {
    const conversation = conversationsOf(this.rules).get(scene);
    if (!conversation || conversation.isOpen) return this.projection.triggers;
    const found = this.known.get(conversation) ?? [...new Set(this.bySlots(conversation.slots))];
    this.known.set(conversation, found);
    return found;
  }

  /** In file order, these and the triggers that their own effects affect in turn. */
  closed(triggers: readonly TriggerRule[]): readonly TriggerRule[] {
    const all = reach(triggers, ({ writes }) => this.bySlots(writes.map(({ slot }) => slot)));
    return all.size === 0 ? [] : this.projection.triggers.filter((trigger) => all.has(trigger));
  }
}

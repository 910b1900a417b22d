import { reach } from '../../change/multimap';
import { holds } from '../../data/address';
import { type FlowNode, flowOf, readingsAt, startOf } from '../../story/flow';
import { readingsOf, sureComparisons } from '../../story/guards';
import { eventRules, writesTo } from '../../story/parts';
import {
  at,
  type Comparison,
  type EventRule,
  type Rules,
  type Slot,
  type State,
  type TriggerRule,
  WAITING_SCENE,
  WAITING_STEP,
} from '../../story/rules';
import { isQuestState } from '../classes';

/** Past this many answers, a game has too many ways of being half done for remembering them to pay. */
const MOST_REMEMBERED = 4000;

const canBeForgotten = (slot: Slot): boolean =>
  slot.kind === 'value' ? !isQuestState(slot) : slot.purpose === 'spent' || slot.purpose === 'seen';

type OnceTest = Pick<Comparison, 'index' | 'op' | 'value'>;

/** The test that keeps an event from happening twice, where nothing can make it true again. */
function onceTestOf(rules: Rules, rule: EventRule | TriggerRule): OnceTest | undefined {
  // A trigger that is always ready is never armed again.
  if ('disarmed' in rule && rule.place === 'anywhere' && rule.tests.length === 0)
    return { index: rule.disarmed, op: '==', value: 0 };
  return sureComparisons(rule.tests).find(({ origin, reads, index, op }) => {
    if (origin !== 'repeat' || reads !== 'slot') return false;
    const { scope, setByGame } = at(rules.slots, index);
    return (
      scope === 'meta' &&
      !setByGame &&
      (op === '==' || op === '<') &&
      writesTo(rules, index).every(({ value }) => value > 0)
    );
  });
}

/**
 * Which slots play can still read from a state: in the scene that waits, and in the events that can still happen.
 * States that differ only in the others have the same future, so a listing keeps one of them.
 */
export class LiveSlots {
  /** The most slots that have died between the first state that was asked about and another. */
  forgotten = 0;
  private first: number | undefined;
  private readonly always: Uint8Array;
  /** What the events that can always happen again lead to. */
  private readonly lasting: ReadonlySet<FlowNode>;
  private readonly onceOnly: { readonly rule: EventRule; readonly test: OnceTest }[] = [];
  private readonly known = new Map<string, readonly number[]>();
  private readonly every: readonly number[];

  constructor(private readonly rules: Rules) {
    const { world, elements, slots } = rules;
    this.always = Uint8Array.from(slots, (slot) => Number(!canBeForgotten(slot)));
    this.every = [...slots.keys()];
    const starts: FlowNode[] = [];
    // Conditions outside scenes are few, and a spent trigger's still arm it, so all are kept.
    const guards = [...eventRules(rules), ...world.exits.flat(), ...world.dimensions, ...world.speakers].map(
      ({ tests }) => tests,
    );
    for (const { reads, index } of readingsOf([...guards, ...elements.map(({ vanish }) => vanish)].flat()))
      if (reads === 'slot') this.always[index] = 1;
    for (const rule of eventRules(rules)) {
      if (rule.scene === undefined) continue;
      const test = onceTestOf(rules, rule);
      if (test) this.onceOnly.push({ rule, test });
      else starts.push(startOf(rules, rule.scene));
    }
    this.lasting = reach(starts, ({ next }) => next);
    for (const node of this.lasting) this.note(node, this.always);
  }

  at(state: State): readonly number[] {
    const { rules, lasting } = this;
    const ahead = this.onceOnly.flatMap(({ rule, test }) =>
      holds(test, at(state, test.index)) ? (rule.scene ?? []) : [],
    );
    const scene = at(state, WAITING_SCENE) - 1;
    const key = `${scene} ${state[WAITING_STEP]} ${ahead}`;
    const known = this.known.get(key);
    if (known || this.known.size >= MOST_REMEMBERED) return known ?? this.every;
    const starts = ahead.map((each) => startOf(rules, each));
    if (scene >= 0) starts.push(at(at(flowOf(rules), scene), at(state, WAITING_STEP)));
    const isLive = this.always.slice();
    for (const node of reach(starts, (from) => (lasting.has(from) ? [] : from.next))) this.note(node, isLive);
    const live = this.every.filter((slot) => isLive[slot]);
    this.known.set(key, live);
    this.first ??= live.length;
    this.forgotten = Math.max(this.forgotten, this.first - live.length);
    return live;
  }

  private note(node: FlowNode, isLive: Uint8Array): void {
    for (const { reads, index } of readingsAt(node)) if (reads === 'slot') isLive[index] = 1;
    for (const slot of (node.step?.does === 'pick' && node.step.ranking?.seen) || []) isLive[slot] = 1;
  }
}

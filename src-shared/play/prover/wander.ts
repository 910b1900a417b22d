import { at, FIRST_VALUE, PLACE, type Rules } from '../../story/rules';
import { Queue } from './queue';
import { distinctionsOf, extend, fingerprint, isQuestState, type Trail } from './trail';
import type { Search } from './witness';
import { everyAction } from './witness';

const MAX_NUMBERS = 2e7;
const PATIENCE = 400;

/** One for each lasting value that is above its start, more for a quest that has succeeded. */
function progressOf(rules: Rules, ceilings: Float64Array, { state }: Trail): number {
  let progress = 0;
  for (let slot = FIRST_VALUE; slot < state.length; slot++) {
    const value = Math.min(state[slot] ?? 0, ceilings[slot] ?? 0, 20);
    if (value === 0) continue;
    const each = at(rules.slots, slot);
    if (each.scope === 'visit' || each.setByGame || each.kind === 'internal') continue;
    progress += isQuestState(each) ? at([0, 10, 40, 0], value) : value;
  }
  return progress;
}

/**
 * Plays greedily, for questions whose slice is too large to list: from the best play so far, it looks for the nearest
 * one that has got further, and keeps to actions that show something new. It can only ever answer `yes`.
 */
export function wander({ rules, allowance, isOver, onTrail }: Search): void {
  const { ceilings } = distinctionsOf(rules);
  for (let best: Trail | undefined = extend(rules); best && !best.isRunaway; ) {
    const from: Trail = best;
    const record = progressOf(rules, ceilings, from);
    const seen = new Set<number>();
    const sights = new Set<string>();
    const queue = new Queue<Trail>();
    queue.push(0, from);
    best = undefined;
    for (let trail = queue.pop(); trail && !best && seen.size * rules.slots.length < MAX_NUMBERS; trail = queue.pop()) {
      for (const action of everyAction(rules, trail)) {
        if (allowance.tries-- <= 0 || isOver()) return;
        const next = extend(rules, trail, action);
        onTrail(next);
        const key = fingerprint(ceilings, next.state);
        if (next.isRunaway || seen.has(key)) continue;
        seen.add(key);
        if (progressOf(rules, ceilings, next) > record) {
          best = next;
          break;
        }
        const sight = `${next.state[PLACE]} ${action.text} ${next.events.join()} ${action.kind === 'fight' ? next.length : ''}`;
        queue.push(next.length - from.length + (sights.has(sight) ? PATIENCE : 0), next);
        sights.add(sight);
      }
    }
  }
}

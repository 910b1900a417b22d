import { memoize } from '../../change/memo';
import { append } from '../../change/multimap';
import { type FlowNode, flowOf, startOf } from '../../story/flow';
import { readingsOf } from '../../story/guards';
import { exitsOf } from '../../story/parts';
import { at, type EventRule, type Guard, type Rules, type Write } from '../../story/rules';
import { isQuestState } from '../classes';
import { readSlots } from './projection';

/** How many of the values just read or written a rule is tied to. */
const RECENT = 6;
/** A guard on more values than this spans many quests, and says nothing of which belong together. */
const WIDE = 8;

/** Up to this many levels, any order is quick enough. */
const FEW = 32;

type Ties = Map<number, Map<number, number>>;

function tie(ties: Ties, from: number, to: number, weight: number): void {
  const known = ties.get(from) ?? new Map<number, number>();
  ties.set(from, known.set(to, (known.get(to) ?? 0) + weight));
}

/** Ties together the values that one stretch of play reads and writes. */
function tiesOf(rules: Rules, isUsed: (slot: number) => boolean): Ties {
  const ties: Ties = new Map();
  const after = (recent: readonly number[], guard: Guard, writes: readonly Write[] = []): readonly number[] => {
    if (guard.length + writes.length === 0) return recent;
    const read = readingsOf(guard).flatMap(({ reads, index }) => (reads === 'slot' ? index : []));
    let seen = recent;
    for (const slot of [...(read.length > WIDE ? [] : read), ...writes.map(({ slot }) => slot)].filter(isUsed)) {
      seen = seen.filter((other) => other !== slot);
      for (const other of seen) {
        tie(ties, slot, other, 1 / seen.length);
        tie(ties, other, slot, 1 / seen.length);
      }
      seen = [...seen.slice(1 - RECENT), slot];
    }
    return seen;
  };
  const sceneIndexes = new Map(rules.scenes.map((scene, index) => [scene, index]));
  const visited = new Set<FlowNode>();
  const happen = (before: readonly number[], { tests, writes, scene }: EventRule): readonly number[] => {
    const context = after(before, tests, writes);
    const pending = scene === undefined ? [] : [{ node: startOf(rules, scene), recent: context }];
    for (const { node, recent } of pending) {
      const { step } = node;
      if (visited.has(node)) continue;
      visited.add(node);
      const own = step ? ('writes' in step ? step.writes : []) : node.scene.onLeft;
      const seen = after(recent, step?.tests ?? [], own);
      const nodes = at(flowOf(rules), sceneIndexes.get(node.scene) ?? 0);
      for (const option of step && 'options' in step ? step.options : [])
        pending.push({ node: at(nodes, option.target), recent: after(seen, option.tests, option.writes) });
      for (const next of node.next) pending.push({ node: next, recent: seen });
    }
    return context;
  };
  const speak = (before: readonly number[], character: number | undefined): void => {
    for (const line of character === undefined ? [] : at(rules.characters, character).lines) happen(before, line);
  };
  for (const trigger of rules.triggers) {
    const disarming: Write = { address: '', op: 'set', value: 1, slot: trigger.disarmed, origin: 'implicit', at: [] };
    speak(happen([], { ...trigger, writes: [disarming, ...trigger.writes] }), trigger.speaker);
  }
  for (const chore of rules.world.chores) happen([], chore);
  for (const [index, room] of rules.rooms.entries()) {
    const inside = after([], room.tests);
    for (const exit of exitsOf(rules, index)) after([], exit.tests);
    for (const wave of room.waves) for (const enemy of wave.enemies) happen(after(inside, wave.tests), enemy);
    for (const element of room.elements) {
      const present = happen(after(inside, element.vanish), element);
      if (element.enemy) happen(present, element.enemy);
      speak(present, element.character);
    }
  }
  for (const [index, { seats }] of rules.characters.entries()) speak(seats.filter(isUsed), index);
  return ties;
}

/** Merges the groups that are most closely tied, again and again. */
function clustered(slots: readonly number[], ties: Ties): number[] {
  const groups = new Map(slots.map((slot) => [slot, [slot]]));
  const sizeOf = (group: number): number => groups.get(group)?.length ?? Infinity;
  for (let links = ties, isChanged = true; isChanged; ) {
    const [pairs, best]: [{ a: number; b: number; closeness: number }[], Map<number, number>] = [[], new Map()];
    for (const [a, others] of links) {
      for (const [b, weight] of others) {
        const closeness = weight / (sizeOf(a) * sizeOf(b));
        best.set(a, Math.max(best.get(a) ?? 0, closeness));
        if (a < b && closeness > 0) pairs.push({ a, b, closeness });
      }
    }
    const merged = new Map<number, number>();
    for (const { a, b, closeness } of pairs.sort((x, y) => y.closeness - x.closeness)) {
      if (merged.has(a) || merged.has(b) || 1.5 * closeness < Math.max(best.get(a) ?? 0, best.get(b) ?? 0)) continue;
      groups.set(a, [...(groups.get(a) ?? []), ...(groups.get(b) ?? [])]).delete(b);
      merged.set(a, a).set(b, a);
    }
    isChanged = merged.size > 0;
    const next: Ties = new Map();
    for (const { a, b } of pairs) {
      const [x, y, weight] = [merged.get(a) ?? a, merged.get(b) ?? b, links.get(a)?.get(b) ?? 0];
      if (x === y) continue;
      tie(next, x, y, weight);
      tie(next, y, x, weight);
    }
    links = next;
  }
  return [...groups.values()].flat();
}

/** The slots of each quest: its state, its stage and its journal. */
export const slotsByQuest: (rules: Rules) => ReadonlyMap<string, readonly number[]> = memoize(({ slots }: Rules) => {
  const byQuest = new Map<string, number[]>();
  for (const [index, slot] of slots.entries())
    if (slot.kind === 'value' && slot.address.collection === 'quests') append(byQuest, slot.address.id, index);
  return byQuest;
});

/**
 * An order of levels that keeps diagrams small: what many quests share comes first, and each quest's values stand
 * together. It changes how long an answer takes, never the answer.
 */
const ranksOf = memoize((rules: Rules) => {
  const states = [...rules.slots.keys()].filter((slot) => isQuestState(at(rules.slots, slot)));
  const armed = rules.triggers.filter(({ once }) => !once).map(({ disarmed }) => disarmed);
  const used = new Set([...readSlots(rules), ...states, ...armed].sort((a, b) => a - b));
  const slots = [...used];
  const degrees = tiesOf(rules, (slot) => used.has(slot));
  const degreeOf = (slot: number): number => degrees.get(slot)?.size ?? 0;
  const sorted = slots.map(degreeOf).sort((a, b) => a - b);
  const usual = sorted[Math.floor(sorted.length * 0.9)] ?? 0;
  const shared = new Set(slots.filter((slot) => degreeOf(slot) > 2 * usual + 4));
  const own = slots.filter((slot) => !shared.has(slot));
  const ties = shared.size === 0 ? degrees : tiesOf(rules, (slot) => used.has(slot) && !shared.has(slot));
  return new Map([...shared, ...clustered(own, ties)].map((slot, rank) => [slot, rank]));
});

export function orderOf(rules: Rules, slots: readonly number[]): number[] {
  if (slots.length <= FEW) return [...slots];
  const ranks = ranksOf(rules);
  return slots.toSorted((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0));
}

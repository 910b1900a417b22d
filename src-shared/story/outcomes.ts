import { memoize } from '../change/memo';
import { reach } from '../change/multimap';
import { holds, OPPOSITES, questOf } from '../data/address';
import { NONE } from './binder';
import { type Conversation, conversationOf } from './conversations';
import { type GameEvent, gameEvent } from './events';
import { type FlowNode, flowOf, nodesFrom, parentsAmong, startOf, writesAt } from './flow';
import { clausesOf, readingsOf, satisfies } from './guards';
import { sceneIndex } from './parts';
import { at, type Guard, type OptionRule, type Rules, type Test, type Write } from './rules';

/** Effects of a scene that stand in one stretch of steps, with what every way to them goes through. */
export interface Outcome {
  /** Its index is the rank of its first effect among those of its scene. */
  readonly event: GameEvent<'outcome'>;
  /** The steps of its effects. One may have conditions of its own. */
  readonly nodes: readonly FlowNode[];
  readonly tests: Guard;
  /** The last option that the player has to pick. */
  readonly option: OptionRule | undefined;
  /** The last outcome that has to come first in the same conversation. */
  readonly after: Outcome | undefined;
}

type PartialOutcome = Omit<Outcome, 'nodes' | 'tests'> & { readonly nodes: FlowNode[]; readonly tests: Test[] };

/** What is met on a way through the scenes. */
type Met = { readonly test: Test } | { readonly option: OptionRule } | { readonly effect: FlowNode };
/** The last thing met and all before it. Ways share their common start, so that a step costs nothing. */
type Trail = { readonly met: Met; readonly before: Trail } | undefined;

/** Past this many branches, "none of the above" says nothing to a reader. */
const MOST_NEGATED = 3;

function otherwise(branches: readonly OptionRule[]): Test[] {
  const guards = branches.map(({ tests }) => tests).filter(({ length }) => length > 0);
  return guards.length > MOST_NEGATED
    ? []
    : guards.flatMap(([only, other]) =>
        only && !other && !only.any && !only.term ? { ...only, op: OPPOSITES[only.op] } : [],
      );
}

/** What going from a node to one of those that follow it says. */
function metBetween(nodes: readonly FlowNode[], node: FlowNode, next: FlowNode): readonly Met[] {
  const { step } = node;
  if (!step || (node.next.length === 1 && step.tests.length === 0 && !('options' in step))) return NONE;
  const tested = (tests: Guard): Met[] => tests.map((test) => ({ test }));
  const isSkip = next === nodes[step.next];
  if (step.kind === 'jump' || step.kind === 'switch') return isSkip ? [] : tested(step.tests);
  if (!('options' in step)) return [];
  const [option, other] = step.options.filter(({ target }) => nodes[target] === next);
  if (other || (isSkip && step.tests.length > 0)) return [];
  if (!option?.tests.length && step.kind === 'if') return tested([...step.tests, ...otherwise(step.options)]);
  if (!option || (isSkip && step.options.every(({ tests }) => tests.length > 0))) return [];
  return [...tested([...step.tests, ...option.tests]), ...(step.kind === 'choice' ? [{ option }] : [])];
}

const testKey = memoize((test: Test) =>
  test.any || test.term ? JSON.stringify(clausesOf([test])) : `${test.address} ${test.op} ${test.value}`,
);

export function effectAt({ step }: FlowNode): Write | undefined {
  return step?.kind === 'write' && step.write.origin === 'effect' ? step.write : undefined;
}

function asksProgress(test: Test, quest: string): boolean {
  return !satisfies(test, (comparison) => holds(comparison, 0) || questOf(comparison.address) !== quest, true);
}

function asTest({ address, op, value, slot, at }: Write): Test {
  return { address, op: op === 'set' ? '==' : '>=', value, reads: 'slot', index: slot, origin: 'own', at };
}

function keyOf(met: Met): unknown {
  return 'test' in met ? testKey(met.test) : 'option' in met ? met.option : met.effect;
}

/** The trail less what fails `keeps`. It is the same trail where nothing does. */
function filtered(trail: Trail, keeps: (met: Met) => boolean): Trail {
  if (!trail) return trail;
  const before = filtered(trail.before, keeps);
  if (!keeps(trail.met)) return before;
  return before === trail.before ? trail : { met: trail.met, before };
}

function unaffected(trail: Trail, isWritten: (address: string) => boolean): Trail {
  return filtered(
    trail,
    (met) => !('test' in met) || !readingsOf([met.test]).some(({ address }) => isWritten(address)),
  );
}

/** A detour is stepped over, so that what one caller knows is not lost in what the others do. */
function afterDetour(rules: Rules, trail: Trail, scene: number): Trail {
  if (!trail) return trail;
  const written = new Set(nodesFrom(rules, scene).flatMap((node) => writesAt(node).map(({ address }) => address)));
  return unaffected(trail, (address) => written.has(address));
}

function listOf(trail: Trail): Met[] {
  const list: Met[] = [];
  for (let last = trail; last; last = last.before) list.push(last.met);
  return list.reverse();
}

/** For each node, what all the ways to it have in common. A test is forgotten once its value is written. */
function trailsFrom(
  rules: Rules,
  starts: ReadonlySet<FlowNode>,
  nodesOf: (node: FlowNode) => readonly FlowNode[],
): Map<FlowNode, Trail> {
  const trails = new Map<FlowNode, Trail>([...starts].map((start) => [start, undefined]));
  const pending = [...starts];
  for (const node of pending) {
    const { step } = node;
    const effect = effectAt(node);
    const written = effect ?? (step?.kind === 'assign' ? step.writes[0] : undefined);
    const before = written ? unaffected(trails.get(node), (address) => address === written.address) : trails.get(node);
    const kept = effect ? { met: { effect: node }, before } : before;
    for (const next of node.onward) {
      const [isKnown, known] = [trails.has(next), trails.get(next)];
      if (isKnown && !known) continue;
      let trail = step?.does === 'call' && next === node.onward.at(-1) ? afterDetour(rules, kept, step.scene) : kept;
      for (const met of metBetween(nodesOf(node), node, next)) trail = { met, before: trail };
      if (isKnown) {
        if (trail === known) continue;
        const keys = new Set(listOf(trail).map(keyOf));
        trail = filtered(known, (met) => keys.has(keyOf(met)));
        if (trail === known) continue;
      }
      trails.set(next, trail);
      pending.push(next);
    }
  }
  return trails;
}

function findOutcomes(rules: Rules, conversation: Conversation): ReadonlyMap<Write, Outcome> {
  const starts = new Set(conversation.starts.map((scene) => startOf(rules, scene)));
  const sceneNodes = new Map(conversation.scenes.map((scene) => [at(rules.scenes, scene), at(flowOf(rules), scene)]));
  const trails = trailsFrom(rules, starts, ({ scene }) => sceneNodes.get(scene) ?? []);
  const nodes = [...trails.keys()];
  const parents = parentsAmong(nodes);
  /** The node that always runs just before this one, and is always followed by it. */
  const previous = (node: FlowNode): FlowNode | undefined => {
    const [only, other] = parents.get(node) ?? [];
    return !other && !starts.has(node) && only?.next.length === 1 ? only : undefined;
  };

  /** Where the ways to a node ask for different progress in a quest, an OR of what each asks. None if one asks nothing. */
  const progressOnAnyWay = (node: FlowNode, quest: string): Test[] => {
    const [found, isProgress] = [new Map<string, Test>(), (test: Test): boolean => asksProgress(test, quest)];
    const open = reach([node], (later) =>
      (parents.get(later) ?? []).filter((parent) => {
        const write = effectAt(parent) && writesAt(parent)[0];
        const met = metBetween(sceneNodes.get(parent.scene) ?? [], parent, later);
        const test = [...met.flatMap((one) => ('test' in one ? one.test : [])), ...(write ? [asTest(write)] : [])].find(
          isProgress,
        );
        if (test) found.set(testKey(test), test);
        return !test;
      }),
    );
    const [first] = found.values();
    if (!first || [...open].some((one) => starts.has(one))) return [];
    return [found.size === 1 ? first : { any: [...found.values()].map((test) => [test]), origin: 'own', at: first.at }];
  };

  const outcomes = new Map<Write, PartialOutcome>();
  for (const node of nodes) {
    const [write, { step, scene }] = [effectAt(node), node];
    if (!write || !step) continue;
    let earlier = previous(node);
    while (earlier && !effectAt(earlier)) earlier = previous(earlier);
    const outcomeAt = (other: FlowNode | undefined): PartialOutcome | undefined => {
      const effect = other && effectAt(other);
      return effect && outcomes.get(effect);
    };
    const start = (): PartialOutcome => {
      const trail = listOf(trails.get(node));
      const tests = trail.flatMap((met) => ('test' in met ? met.test : []));
      return {
        event: gameEvent('outcome', scene.id, scene.steps.filter(({ kind }) => kind === 'write').indexOf(step)),
        nodes: [],
        tests: [...new Map(tests.map((test) => [testKey(test), test])).values()],
        option: trail.findLast((met) => 'option' in met)?.option,
        after: outcomeAt(trail.findLast((met) => 'effect' in met)?.effect),
      };
    };
    const outcome = outcomeAt(earlier) ?? start();
    const quest = questOf(write.address);
    const isAsked = outcome.nodes.some((other) => questOf(effectAt(other)?.address ?? '') === quest);
    if (quest !== undefined && !isAsked && !outcome.tests.some((test) => asksProgress(test, quest)))
      outcome.tests.push(...progressOnAnyWay(outcome.nodes[0] ?? node, quest));
    outcome.nodes.push(node);
    outcomes.set(write, outcome);
  }
  return outcomes;
}

const finders = memoize((rules: Rules) => memoize((conversation: Conversation) => findOutcomes(rules, conversation)));

/** The outcome that each effect of a conversation belongs to. An effect that no event can lead to has none. */
export function outcomesIn(rules: Rules, conversation: Conversation): ReadonlyMap<Write, Outcome> {
  return finders(rules)(conversation);
}

function outcomesAround(rules: Rules, sceneId: string): ReadonlyMap<Write, Outcome> {
  const scene = sceneIndex(rules, sceneId);
  return scene === undefined ? new Map() : outcomesIn(rules, conversationOf(rules, scene));
}

export function outcomeOfEffect(rules: Rules, effect: Write): Outcome | undefined {
  const [, sceneId] = effect.at;
  return outcomesAround(rules, String(sceneId)).get(effect);
}

export function findOutcome(rules: Rules, { id, record }: Pick<GameEvent, 'id' | 'record'>): Outcome | undefined {
  return [...outcomesAround(rules, record).values()].find(({ event }) => event.id === id);
}

import { memoize } from '../../change/memo';
import { reach } from '../../change/multimap';
import { dotted } from '../../change/path';
import { questOf } from '../../data/address';
import { conversationOf } from '../../story/conversations';
import { type FlowNode, flowOf, startOf, writesAt } from '../../story/flow';
import { eventRules, sceneIndex } from '../../story/parts';
import { at, type Rules } from '../../story/rules';
import type { Board } from '../board/board';
import { questsMoved } from '../graph/search';
import type { Link } from '../outline/rows';
import { OUTCOMES, type Outcome } from '../plan';
import { inStoryOrder } from '../story-order';

export interface SceneBox {
  readonly id: string;
  /** The game, a trigger or someone's line plays it. */
  readonly isStart: boolean;
  /** Whether the conversation stops in it: `always` where it leads to no other scene. */
  readonly stops: 'always' | 'sometimes' | 'never';
  /** What it can do to a quest. */
  readonly outcomes: readonly Outcome[];
  /** The earlier scenes that it leads back to. They get no arrow, which would cross the whole story. */
  readonly returns: readonly string[];
}

export interface SceneGraph {
  /** Each after those that lead to it. */
  readonly scenes: ReadonlyMap<string, SceneBox>;
  readonly links: readonly Link[];
}

/** Up to this many scenes, a game is shown whole. A larger one is shown a conversation at a time. */
const MOST_SHOWN_TOGETHER = 80;

/** One scene of each conversation, where it starts, with how many it has. The largest come first. */
export const conversationsOf: (rules: Rules) => readonly { id: string; size: number }[] = memoize((rules: Rules) =>
  [...new Set(rules.scenes.map((_, scene) => conversationOf(rules, scene)))]
    .map(({ scenes, starts }) => ({ id: at(rules.scenes, starts[0] ?? at(scenes, 0)).id, size: scenes.length }))
    .sort((a, b) => b.size - a.size),
);

export function isShownWhole(rules: Rules): boolean {
  return rules.scenes.length <= MOST_SHOWN_TOGETHER;
}

/** The scenes that jump to or from this one, or else those of the largest conversation. */
export function scenesAround(rules: Rules, id: string | undefined): readonly number[] {
  const scene = sceneIndex(rules, id ?? '') ?? sceneIndex(rules, conversationsOf(rules)[0]?.id ?? '');
  return scene === undefined ? [] : conversationOf(rules, scene).scenes;
}

/** From this many scenes, a conversation reads better as scenes than as outcomes. */
const LONG_CONVERSATION = 5;

/** A scene of the one long conversation in which a quest is told, if it is. A trigger that only starts it does not count. */
export function conversationTelling(rules: Rules, { story, subject }: Board): string | undefined {
  if (subject.collection !== 'quests') return undefined;
  const scenes = (story?.cards ?? [])
    .filter(({ event }) => questsMoved(event).includes(subject.id))
    .flatMap(({ event }) => sceneIndex(rules, event.kind === 'outcome' ? event.record : (event.scene ?? '')) ?? []);
  const [only, other] = new Set(scenes.map((scene) => conversationOf(rules, scene)));
  return only && !other && only.scenes.length >= LONG_CONVERSATION ? at(rules.scenes, at(scenes, 0)).id : undefined;
}

/** The steps of a scene that play can come to from its top. */
export function nodesWithin(rules: Rules, scene: number): FlowNode[] {
  const start = startOf(rules, scene);
  return [...reach([start], ({ onward }) => onward.filter((node) => node.scene === start.scene))];
}

const startsOf = memoize((rules: Rules) => new Set(eventRules(rules).flatMap(({ scene }) => scene ?? [])));

export function sceneGraph(rules: Rules, shown: readonly number[]): SceneGraph {
  const idOf = (scene: number): string => at(rules.scenes, scene).id;
  const starts = startsOf(rules);
  const nodes = new Map(shown.map((scene) => [scene, nodesWithin(rules, scene)]));
  const leads = (scene: number, kinds: readonly string[]): number[] => [
    ...new Set(
      (nodes.get(scene) ?? []).flatMap(({ step }) =>
        (step?.kind === 'switch' || step?.kind === 'detour') && kinds.includes(step.kind) ? step.scene : [],
      ),
    ),
  ];
  const next = new Map(shown.map((scene) => [scene, leads(scene, ['switch', 'detour'])]));
  const led = new Set([...next.values()].flat());
  const inFile = shown.toSorted((a, b) => a - b);
  const roots = [...inFile.filter((scene) => starts.has(scene)), ...inFile.filter((scene) => !led.has(scene))];
  // The end of a scene that only detours come to is a way back, and no ending.
  const played = reach(roots, (scene) => leads(scene, ['switch']));
  const detoured = reach(
    shown.flatMap((scene) => leads(scene, ['detour'])),
    (scene) => leads(scene, ['switch']),
  );

  // Scenes are met nearest first. A link that would close a loop among those met so far is a return.
  const met = new Set([...reach(roots, (scene) => next.get(scene) ?? []), ...inFile]);
  const forward = new Map(shown.map((scene): [number, number[]] => [scene, []]));
  for (const scene of met)
    for (const to of next.get(scene) ?? [])
      if (!reach([to], (one) => forward.get(one) ?? []).has(scene)) forward.get(scene)?.push(to);
  const links = [...met].flatMap((from) => (forward.get(from) ?? []).map((to) => ({ from: idOf(from), to: idOf(to) })));

  const boxOf = (scene: number): SceneBox => {
    const own = nodes.get(scene) ?? [];
    const states = own.flatMap(writesAt).filter(({ address }) => questOf(address) && address.endsWith('.state'));
    const canStop = own.some(({ step }) => !step) && (played.has(scene) || !detoured.has(scene));
    return {
      id: idOf(scene),
      isStart: starts.has(scene),
      stops: !canStop ? 'never' : leads(scene, ['switch']).length > 0 ? 'sometimes' : 'always',
      outcomes: [...new Set(states.flatMap(({ value }) => OUTCOMES[value - 1] ?? []))],
      returns: (next.get(scene) ?? []).filter((to) => !forward.get(scene)?.includes(to)).map(idOf),
    };
  };
  const boxes = new Map([...met].map((scene) => [idOf(scene), boxOf(scene)]));
  const order = inStoryOrder([...boxes.keys()], links).flatMap((id) => boxes.get(id) ?? []);
  return { scenes: new Map(order.map((box) => [box.id, box])), links };
}

/** What a proof has ruled out: scenes by their ids, and options by their dotted paths. */
export interface RuledOut {
  readonly unreachable_scenes: readonly string[];
  readonly unreachable_options: readonly string[];
}

/** By scene, how many of its lines can never be said. In a conversation that nothing starts yet, any scene may be the start. */
export function unsaidLines(rules: Rules, shown: readonly number[], proof?: RuledOut): Map<string, number> {
  const deadScenes = new Set(proof?.unreachable_scenes);
  const deadOptions = new Set(proof?.unreachable_options);
  const flow = flowOf(rules);
  const starts = [...new Set(shown.map((scene) => conversationOf(rules, scene)))].flatMap((one) =>
    one.starts.length > 0 ? one.starts : one.scenes,
  );
  const onward = (node: FlowNode): readonly FlowNode[] => {
    const { step, scene } = node;
    if (!step || !('options' in step)) return node.onward;
    const own = at(flow, sceneIndex(rules, scene.id) ?? 0);
    const targets = (isDead: boolean): (FlowNode | undefined)[] =>
      step.options.filter((option) => deadOptions.has(dotted(option.at)) === isDead).map(({ target }) => own[target]);
    const open = [...targets(false), own[step.next]];
    return node.onward.filter((one) => open.includes(one) || !targets(true).includes(one));
  };
  const isAlive = ({ scene }: FlowNode): boolean => !deadScenes.has(scene.id);
  const said = reach(starts.map((scene) => startOf(rules, scene)).filter(isAlive), (node) =>
    onward(node).filter(isAlive),
  );
  return new Map(
    shown.map((scene) => [
      at(rules.scenes, scene).id,
      at(flow, scene).filter((node) => node.step?.kind === 'line' && !said.has(node)).length,
    ]),
  );
}

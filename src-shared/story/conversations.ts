import { memoize } from '../change/memo';
import { append, reach } from '../change/multimap';
import { eventRules } from './parts';
import { at, type Rules } from './rules';

/** Scenes that jump to one another. Play never goes from one conversation to another, so each can be studied alone. */
export interface Conversation {
  readonly scenes: readonly number[];
  /** Those of its scenes that an event plays, in the order of the events. */
  readonly starts: readonly number[];
}

const conversationsByScene = memoize((rules: Rules): ReadonlyMap<number, Conversation> => {
  const neighbours = new Map<number, number[]>();
  for (const [scene, { steps }] of rules.scenes.entries()) {
    for (const step of steps) {
      if (step.kind !== 'switch' && step.kind !== 'detour') continue;
      append(neighbours, scene, step.scene);
      append(neighbours, step.scene, scene);
    }
  }
  const conversations = new Map<number, { scenes: number[]; starts: number[] }>();
  for (const first of rules.scenes.keys()) {
    if (conversations.has(first)) continue;
    const conversation = { scenes: [...reach([first], (scene) => neighbours.get(scene) ?? [])], starts: [] };
    for (const scene of conversation.scenes) conversations.set(scene, conversation);
  }
  for (const { scene } of eventRules(rules)) if (scene !== undefined) conversations.get(scene)?.starts.push(scene);
  return conversations;
});

export function conversationOf(rules: Rules, scene: number): Conversation {
  const conversation = conversationsByScene(rules).get(scene);
  if (!conversation) throw new RangeError(`No conversation holds ${at(rules.scenes, scene).id}`);
  return conversation;
}

import type { Game } from '../../data/game';
import type { Condition } from '../../data/schema/rules';
import type { Step } from '../../data/schema/story';
import type { Change } from './event';
import { reach } from './multimap';

/** Where a scene can go from a step. Its length stands for the end. */
function successors(steps: readonly Step[]): (at: number) => number[] {
  const labelled = (name: string): number => {
    const found = steps.findIndex((step) => step.type === 'label' && step.name === name);
    return found < 0 ? steps.length : found;
  };
  return (at) => {
    const step = steps[at];
    if (step === undefined) return [];
    if (step.type === 'end') return [steps.length];
    if (step.type === 'goto') return [labelled(step.label)];
    if (step.type !== 'choice') return [at + 1];
    const options = step.options ?? [];
    const canBeSkipped = options.every(({ conditions }) => (conditions?.length ?? 0) > 0);
    return [...options.map(({ goto }) => (goto ? labelled(goto) : at + 1)), ...(canBeSkipped ? [at + 1] : [])];
  };
}

/** The effects that a scene can reach, those that a choice can avoid being marked with their branch. */
export function sceneChanges(game: Game, id: string | undefined): Change[] {
  if (id === undefined) return [];
  const steps = game.story_scenes.get(id)?.steps ?? [];
  const next = successors(steps);
  const changes: Change[] = [];
  for (const at of reach([0], next)) {
    const step = steps[at];
    if (step?.type !== 'set_value') continue;
    const isAvoidable = reach([0], (from) => (from === at ? [] : next(from))).has(steps.length);
    const branch = steps.findLastIndex(({ type }, i) => i < at && (type === 'label' || type === 'choice'));
    changes.push({ effect: step, at: ['story_scenes', id, 'steps', at], ...(isAvoidable && { branch }) });
  }
  return changes;
}

/** The conditions of the options of a scene's choices. */
export function sceneConditions(game: Game, id: string | undefined): Condition[] {
  const steps = (id === undefined ? undefined : game.story_scenes.get(id)?.steps) ?? [];
  const options = steps.flatMap((step) => (step.type === 'choice' ? (step.options ?? []) : []));
  return options.flatMap(({ conditions }) => conditions ?? []);
}

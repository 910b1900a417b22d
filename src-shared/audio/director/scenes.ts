import { asList, asObject, type JsonList, type JsonObject } from '../../change/json';
import { getAt } from '../../change/path';
import type { Director } from './director';

export function stepsOf(data: JsonObject, scene: string): JsonList {
  return asList(getAt(data, ['story_scenes', scene, 'steps']));
}

/** Lets the director hear of a step that is being played. Only an audio step concerns it, and it never waits. */
export function soundStep(director: Director, data: JsonObject, scene: string, index: number): void {
  const { type, channel } = asObject(stepsOf(data, scene)[index]);
  if (type === 'audio')
    director.setSceneChannel(channel === 'ambience' ? channel : 'music', ['story_scenes', scene, 'steps', index]);
}

/**
 * Plays a scene from a step, or from a label, to the next line or choice, whose index it gives. At the end, it ends
 * the scene and gives undefined. Conditions are left aside: on the stage the designer picks the way.
 */
export function runScene(
  director: Director,
  data: JsonObject,
  scene: string,
  from: number | string,
): number | undefined {
  const steps = stepsOf(data, scene).map(asObject);
  const labelled = (label: unknown): number => steps.findIndex(({ type, name }) => type === 'label' && name === label);
  const seen = new Set<number>();
  for (let index = typeof from === 'number' ? from : labelled(from); !seen.has(index); ) {
    const step = steps[index];
    if (!step || step.type === 'end') break;
    if (step.type === 'line' || step.type === 'choice') return index;
    seen.add(index);
    soundStep(director, data, scene, index);
    index = step.type === 'goto' ? labelled(step.label) : index + 1;
  }
  director.endScene();
  return undefined;
}

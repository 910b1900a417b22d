import { at, type Rules, type StepRule } from '../../story/rules';
import type { Director } from './director';

/** Lets the director hear of a step that is being played. Only an audio step concerns it, and it never waits. */
export function soundStep(director: Director, step: StepRule): void {
  if (step.kind === 'audio') director.setSceneChannel(step.channel, step.at);
}

/** A step of a scene of the rules, by their indexes. */
export interface ScenePosition {
  readonly scene: number;
  readonly step: number;
}

/**
 * Plays from a step to the next line, choice, roll or `if`, where it stops. At the end, it ends the scene and gives
 * undefined. Conditions are left aside: on the stage the designer picks the way.
 */
export function runScene(director: Director, rules: Rules, from: ScenePosition): ScenePosition | undefined {
  const seen = new Set<StepRule>();
  for (let { scene, step: index } = from; ; ) {
    const step = at(rules.scenes, scene).steps[index];
    if (!step || seen.has(step)) break;
    if (step.kind === 'line' || 'options' in step) return { scene, step: index };
    seen.add(step);
    soundStep(director, step);
    if (step.kind === 'switch') {
      scene = step.scene;
      director.endScene();
      director.beginScene(at(rules.scenes, scene).id);
    }
    index = 'target' in step ? step.target : step.next;
  }
  director.endScene();
  return undefined;
}

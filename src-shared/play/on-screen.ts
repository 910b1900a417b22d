import type { Rules, StepRule } from '../story/rules';
import type { Beat, Moment } from './playthrough';
import { dimensionOf, isWaiting, pendingWave, roomOf } from './state';

/** One stretch of a scene, with the steps that it really ran through. */
export interface ScenePassage {
  readonly scene: string;
  readonly steps: readonly StepRule[];
  /** False where it goes on from a choice made in an earlier moment, or after a detour. */
  readonly opens: boolean;
  /** It has stopped at a choice, and is not over. */
  readonly waits: boolean;
}

/** What can be seen and heard after a moment, by record ids. */
export interface OnScreen {
  readonly dimension: string | undefined;
  /** Undefined in the restaurant. */
  readonly room: string | undefined;
  /** The enemies of the pending wave. */
  readonly enemies: readonly string[];
  /** The enemies that have just been beaten. */
  readonly fallen: readonly string[];
  readonly customers: readonly string[];
  readonly scenes: readonly ScenePassage[];
}

function passagesOf(beats: readonly Beat[], hasStopped: boolean): ScenePassage[] {
  const passages: { scene: string; steps: StepRule[]; opens: boolean }[] = [];
  for (const beat of beats) {
    if (beat.kind === 'event' && beat.event.kind === 'scene')
      passages.push({ scene: beat.event.record, steps: [], opens: true });
    if (beat.kind !== 'step') continue;
    if (passages.at(-1)?.scene !== beat.scene.id) passages.push({ scene: beat.scene.id, steps: [], opens: false });
    passages.at(-1)?.steps.push(beat.step);
  }
  return passages.map((passage, index) => ({ ...passage, waits: hasStopped && index === passages.length - 1 }));
}

export function onScreenOf(rules: Rules, { state, beats }: Moment): OnScreen {
  const seated = rules.slots.flatMap((slot, index) =>
    slot.kind === 'value' && slot.address.form === 'customer_profiles.*.seated' && state[index] === 1
      ? slot.address.id
      : [],
  );
  return {
    dimension: dimensionOf(rules, state)?.id,
    room: roomOf(rules, state)?.id,
    enemies: pendingWave(rules, state)?.enemies.map(({ id }) => id) ?? [],
    fallen: beats.flatMap((beat) => (beat.kind === 'event' && beat.event.kind === 'defeated' ? beat.event.record : [])),
    customers: seated,
    scenes: passagesOf(beats, isWaiting(state)),
  };
}

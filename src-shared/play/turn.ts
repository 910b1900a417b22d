import { memoize } from '../change/memo';
import { applied } from '../data/address';
import type { Action } from './actions';
import {
  at,
  DIMENSION,
  PLACE,
  type Rules,
  type SceneRule,
  type Slot,
  type State,
  type TriggerRule,
  WAITING_SCENE,
  WAITING_STEP,
  type Write,
} from './rules';
import { allHold, isAtPlace, pendingWave, pickedLine } from './state';

export const MAX_FIRINGS = 1000;
export const MAX_STEPS = 10_000;

export function initialState(rules: Rules): State {
  return rules.slots.map((slot) => slot.start);
}

const slotsByScope = memoize((rules: Rules) => {
  const slots: Record<Slot['scope'], number[]> = { meta: [], dimension: [], run: [], visit: [] };
  for (const [index, { scope }] of rules.slots.entries()) slots[scope].push(index);
  return slots;
});

/**
 * One action and the settling that follows it. This is the only place where play moves on: the playtest and the
 * prover both extend it, and watch through its empty methods.
 */
export class Turn {
  readonly state: number[];
  /** Which limit was passed. No play goes on from such a state. */
  runaway: 'firings' | 'steps' | undefined;
  private firings = 0;
  private steps = 0;

  constructor(
    protected readonly rules: Rules,
    before: State,
  ) {
    this.state = before.slice();
  }

  /** Takes an action that is possible. With none, only settles, as a new game does. */
  play(action?: Action): this {
    if (action) this.perform(action);
    while (this.runaway === undefined && this.state[WAITING_SCENE] === 0) {
      this.onSettling();
      const trigger = this.nextTrigger();
      if (!trigger) break;
      this.fire(trigger);
    }
    return this;
  }

  protected onEvent(_event: string): void {}
  protected onStep(_scene: SceneRule, _step: number): void {}
  protected onSettling(): void {}

  protected write(write: Write): void {
    this.state[write.slot] = applied(write, this.state[write.slot] ?? 0, at(this.rules.slots, write.slot).max);
  }

  protected reset(slot: number): void {
    this.state[slot] = at(this.rules.slots, slot).start;
  }

  private perform({ kind, index, value }: Action): void {
    const { rules, state } = this;
    if (kind === 'enter') {
      this.moveTo(index + 1, ['visit']);
      this.onEvent(at(rules.rooms, index).event);
    } else if (kind === 'leave') this.moveTo(0, ['visit', 'run']);
    else if (kind === 'next_dimension') {
      state[DIMENSION] = at(state, DIMENSION) + 1;
      this.moveTo(0, ['visit', 'run', 'dimension']);
    } else if (kind === 'fight') this.fight();
    else if (kind === 'talk') this.speak(index);
    else if (kind === 'choose') this.choose(index);
    else if (kind === 'game') this.write({ address: at(rules.slots, index).address, op: 'set', value, slot: index });
    else {
      const chore = at(rules.chores, index);
      this.onEvent(chore.event);
      for (const write of chore.writes) this.write(write);
    }
  }

  private moveTo(place: number, ending: readonly Slot['scope'][]): void {
    this.state[PLACE] = place;
    const slots = slotsByScope(this.rules);
    for (const scope of ending) for (const slot of slots[scope]) this.reset(slot);
  }

  private fight(): void {
    const wave = pendingWave(this.rules, this.state);
    if (!wave) return;
    this.state[wave.beaten] = 1;
    for (const enemy of wave.enemies) {
      this.onEvent(`defeated:${enemy.id}`);
      for (const write of enemy.writes) this.write(write);
    }
  }

  private choose(option: number): void {
    const scene = at(this.state, WAITING_SCENE) - 1;
    const step = at(at(this.rules.scenes, scene).steps, at(this.state, WAITING_STEP));
    this.state[WAITING_SCENE] = 0;
    this.state[WAITING_STEP] = 0;
    if (step.kind === 'choice') this.run(scene, at(step.options, option).target);
  }

  private speak(index: number): void {
    const character = at(this.rules.characters, index);
    const line = pickedLine(this.rules, this.state, character);
    if (!line) return;
    this.onEvent(line.event);
    this.write(character.count);
    this.open(line.scene);
  }

  private open(scene: number | undefined): void {
    if (scene === undefined) return;
    this.onEvent(at(this.rules.scenes, scene).event);
    this.run(scene, 0);
  }

  private run(index: number, from: number): void {
    const scene = at(this.rules.scenes, index);
    for (let next = from; next < scene.steps.length; ) {
      if (++this.steps > MAX_STEPS) {
        this.runaway = 'steps';
        return;
      }
      const step = at(scene.steps, next);
      this.onStep(scene, next);
      if (step.kind === 'write') this.write(step.write);
      if (step.kind === 'choice' && step.options.some(({ tests }) => allHold(this.rules, this.state, tests))) {
        this.state[WAITING_SCENE] = index + 1;
        this.state[WAITING_STEP] = next;
        return;
      }
      next = step.kind === 'jump' ? step.target : next + 1;
    }
  }

  /** Arms every trigger that is not ready, and finds the first that is due. */
  private nextTrigger(): TriggerRule | undefined {
    const { rules, state } = this;
    let due: TriggerRule | undefined;
    for (const trigger of rules.triggers) {
      const isSpent = trigger.once && state[trigger.count.slot] !== 0;
      if (isSpent || !isAtPlace(state, trigger) || !allHold(rules, state, trigger.tests)) state[trigger.disarmed] = 0;
      else if (state[trigger.disarmed] === 0) due ??= trigger;
    }
    return due;
  }

  private fire(trigger: TriggerRule): void {
    if (++this.firings > MAX_FIRINGS) {
      this.runaway = 'firings';
      return;
    }
    this.state[trigger.disarmed] = 1;
    this.onEvent(trigger.event);
    this.write(trigger.count);
    for (const write of trigger.writes) this.write(write);
    if (trigger.speaker === undefined) this.open(trigger.scene);
    else this.speak(trigger.speaker);
  }
}

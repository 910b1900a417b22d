import { memoize } from '../change/memo';
import { applied, holds, spanOf } from '../data/address';
import type { Value } from '../data/values/value';
import { callsIn, MAX_CALLS, pooledCalls } from '../story/calls';
import type { GameEvent } from '../story/events';
import { asksForTrue, sureComparisons } from '../story/guards';
import { numberInSlot } from '../story/pool';
import {
  at,
  CALLS,
  DIMENSION,
  type EventRule,
  type OptionRule,
  PLACE,
  type Position,
  type Ranking,
  type Rules,
  type SceneRule,
  type Slot,
  type StepRule,
  type TriggerRule,
  WAITING_SCENE,
  WAITING_STEP,
  type Write,
} from '../story/rules';
import type { Action } from './actions';
import { allHold, evaluateIn, isAtPlace, pendingWave, pickedLine, roomIndexOf, waitingStep } from './state';
import { giftOf } from './supply';

export const MAX_FIRINGS = 1000;
export const MAX_STEPS = 10_000;

export function initialState(rules: Rules): number[] {
  return rules.slots.map((slot) => slot.start);
}

/** A trigger, and a span that one slot must lie in for it to be ready. That rules most triggers out at a glance. */
interface Watch {
  readonly trigger: TriggerRule;
  readonly disarmed: number;
  readonly slot: number;
  readonly low: number;
  readonly high: number;
}

function watchOf(slots: readonly Slot[], trigger: TriggerRule): Watch {
  // What does not hold in a new game is the likeliest not to hold later.
  const test = sureComparisons(trigger.tests).find(
    (each) => each.reads === 'slot' && each.op !== '!=' && !holds(each, at(slots, each.index).start),
  );
  const { low, high } = test ? spanOf(test) : { low: -Infinity, high: Infinity };
  return { trigger, disarmed: trigger.disarmed, slot: test?.index ?? 0, low, high };
}

/** What a turn looks up, so that it costs no more in a large game than in a small one. */
const indexesOf = memoize(({ slots, triggers }: Rules) => {
  const scoped: Record<Slot['scope'], number[]> = { meta: [], dimension: [], run: [], visit: [] };
  for (const [index, { scope }] of slots.entries()) scoped[scope].push(index);
  const placeOf = ({ tests }: TriggerRule): number | undefined => {
    const here = sureComparisons(tests).find(
      (test) => (test.reads === 'current' || test.reads === 'cleared') && asksForTrue(test),
    );
    return here && here.index + 1;
  };
  const places = triggers.map(placeOf);
  const watches = triggers.map((trigger) => watchOf(slots, trigger));
  const known = new Map<number, readonly Watch[]>();
  /** In file order, the triggers that can be ready at a place. */
  const triggersAt = (place: number): readonly Watch[] => {
    const found = known.get(place) ?? watches.filter((_, index) => (places[index] ?? place) === place);
    known.set(place, found);
    return found;
  };
  const bound = triggers.flatMap(({ disarmed }, index) => {
    const place = places[index];
    return place === undefined ? [] : [{ disarmed, place }];
  });
  return { scoped, triggersAt, bound };
});

/** A step that could not be played: a detour too many, a value that its fact cannot hold, or a name that no scene has. */
export interface PlayFault {
  readonly kind: 'calls' | 'value' | 'scene';
  readonly step: StepRule;
  readonly value: Value;
}

/**
 * One action and the settling that follows it, made on `state` itself. This is the only place where play moves on: the
 * playtest and the prover both extend it, and watch through its empty methods.
 */
export class Turn {
  /** Which limit was passed. No play goes on from such a state. */
  runaway: 'firings' | 'steps' | 'fault' | undefined;
  fault: PlayFault | undefined;
  /** How many steps of scenes were reached. */
  steps = 0;
  private firings = 0;
  private readonly indexes: ReturnType<typeof indexesOf>;
  /** Where the triggers were last armed. Unknown after a choice, since the scene may have moved the player. */
  private armedAt: number | undefined;

  constructor(
    protected readonly rules: Rules,
    readonly state: number[],
  ) {
    this.indexes = indexesOf(rules);
    this.armedAt = state[WAITING_SCENE] === 0 ? state[PLACE] : undefined;
  }

  /** Takes an action that is possible. With none, only settles, as a new game does. */
  play(action?: Action): this {
    const { world } = this.rules;
    if (action) this.perform(action);
    else if (world.start !== undefined && this.state[PLACE] === 0) this.enter(world.start);
    else this.armedAt = undefined;
    return this.settle();
  }

  /** Plays a scene as the game's own code may, in the place of any that waits. */
  playScene(scene: number): this {
    this.wait(0, 0);
    this.set(CALLS, 0);
    this.open(scene);
    return this.settle();
  }

  protected onEvent(_event: GameEvent): void {}
  /** A step whose conditions hold, before it does anything. */
  protected onStep(_scene: SceneRule, _step: StepRule): void {}
  protected onOption(_scene: SceneRule, _option: OptionRule): void {}
  protected onSettling(): void {}

  /** Every change to the state goes through here. */
  protected set(slot: number, value: number): void {
    this.state[slot] = value;
  }

  protected write(write: Pick<Write, 'op' | 'value' | 'slot'>): void {
    this.set(write.slot, applied(write, this.state[write.slot] ?? 0, at(this.rules.slots, write.slot)));
  }

  protected assign(step: Extract<StepRule, { does: 'assign' }>): void {
    const { rules, state } = this;
    const value = evaluateIn(rules, state, step.term);
    const stored = numberInSlot(rules.pool, at(rules.slots, step.slot), value);
    if (stored === undefined) this.stop('value', step, value);
    else this.write({ op: 'set', value: stored, slot: step.slot });
  }

  protected reset(slot: number): void {
    const { start } = at(this.rules.slots, slot);
    if (this.state[slot] !== start) this.set(slot, start);
  }

  private perform({ kind, index, value }: Action): void {
    const { rules, state } = this;
    switch (kind) {
      case 'enter':
        this.enter(index);
        break;
      case 'leave':
        this.moveTo(0, ['visit', 'run']);
        break;
      case 'next_dimension':
        this.set(DIMENSION, at(state, DIMENSION) + 1);
        this.moveTo(0, ['visit', 'run', 'dimension']);
        break;
      case 'fight': {
        const wave = pendingWave(rules, state);
        if (wave) this.set(wave.beaten, 1);
        for (const enemy of wave?.enemies ?? []) this.happen(enemy);
        break;
      }
      case 'attack': {
        const { writes, enemy } = at(at(rules.rooms, roomIndexOf(state)).elements, index);
        this.writeAll(writes);
        this.happen(enemy);
        break;
      }
      case 'use':
        this.happen(at(at(rules.rooms, roomIndexOf(state)).elements, index));
        break;
      case 'talk':
        this.speak(index);
        break;
      case 'choose':
      case 'roll':
      case 'answer':
      case 'continue':
        this.resume(index, value);
        break;
      case 'chore':
        this.happen(at(rules.world.chores, index));
        break;
      case 'game':
        this.setByGame(index, value);
        break;
      default:
        kind satisfies never;
    }
  }

  /** A counted gift is an addition, so that the prover can make it on a class of values. */
  private setByGame(index: number, value: number): void {
    const slot = at(this.rules.slots, index);
    const given = slot.supply?.given;
    const gift = given === undefined ? 0 : giftOf(slot, at(this.state, index), value);
    if (given !== undefined && gift > 0) this.write({ op: 'add', value: gift, slot: given });
    this.write(gift > 0 && !slot.pooled ? { op: 'add', value: gift, slot: index } : { op: 'set', value, slot: index });
  }

  private writeAll(writes: readonly Write[]): void {
    for (const write of writes) this.write(write);
  }

  private happen(rule: EventRule | undefined): void {
    if (!rule) return;
    this.onEvent(rule.event);
    this.writeAll(rule.writes);
    if (rule.scene !== undefined) this.open(rule.scene);
  }

  private speak(character: number): void {
    this.happen(pickedLine(this.rules, this.state, at(this.rules.characters, character)));
  }

  private enter(room: number): void {
    this.moveTo(room + 1, ['visit']);
    this.onEvent(at(this.rules.rooms, room).event);
  }

  private moveTo(place: number, ending: readonly Slot['scope'][]): void {
    this.set(PLACE, place);
    for (const scope of ending) for (const slot of this.indexes.scoped[scope]) this.reset(slot);
  }

  private wait(scene: number, step: number): void {
    this.set(WAITING_SCENE, scene);
    this.set(WAITING_STEP, step);
  }

  private open(scene: number): void {
    this.onEvent(at(this.rules.scenes, scene).event);
    this.run(scene, 0);
  }

  /** Spends an option, and gives the step that it leads to. */
  private take(scene: SceneRule, option: OptionRule): number {
    this.onOption(scene, option);
    this.writeAll(option.writes);
    return option.target;
  }

  /** Only the differences between the counts matter, so they are kept as low as they can be. */
  private see({ seen }: Ranking, rank: number): void {
    if (seen.length === 0) return;
    this.write({ op: 'add', value: 1, slot: at(seen, rank) });
    if (seen.every((slot) => this.state[slot] !== 0))
      for (const slot of seen) this.write({ op: 'add', value: -1, slot });
  }

  private resume(rank: number, answer: number): void {
    const scene = at(this.state, WAITING_SCENE) - 1;
    const step = waitingStep(this.rules, this.state);
    this.wait(0, 0);
    if (step?.does === 'pick') {
      if (step.ranking) this.see(step.ranking, rank);
      this.run(scene, this.take(at(this.rules.scenes, scene), at(step.options, rank)));
    } else if (step?.does === 'ask') {
      this.write({ op: 'set', value: answer, slot: step.question.slot });
      this.run(scene, step.target);
    } else if (step?.does === 'pause') this.run(scene, step.target);
  }

  private stop(kind: PlayFault['kind'], step: StepRule, value: Value): void {
    this.runaway = 'fault';
    this.fault = { kind, step, value };
  }

  private setCalls(calls: readonly Position[]): void {
    this.set(CALLS, pooledCalls(this.rules, calls));
  }

  private run(first: number, from: number): void {
    const { rules, state } = this;
    let [index, scene, next] = [first, at(rules.scenes, first), from];
    while (next < scene.steps.length) {
      if (++this.steps > MAX_STEPS) {
        this.runaway = 'steps';
        return;
      }
      const position = next;
      const step = at(scene.steps, position);
      next = step.next;
      if (!allHold(rules, state, step.tests)) continue;
      this.onStep(scene, step);
      switch (step.does) {
        case 'go':
          this.writeAll(step.writes);
          if (step.room !== undefined) this.enter(step.room);
          next = step.target;
          if (step.scene === undefined) break;
          index = step.scene;
          scene = at(rules.scenes, index);
          this.onEvent(scene.event);
          break;
        case 'branch': {
          const branch = step.options.find(({ tests }) => allHold(rules, state, tests));
          if (branch) next = this.take(scene, branch);
          break;
        }
        case 'pick':
          if (!step.options.some(({ tests }) => allHold(rules, state, tests))) break;
          this.wait(index + 1, position);
          return;
        case 'ask':
        case 'pause':
          this.wait(index + 1, position);
          return;
        case 'assign':
          this.assign(step);
          if (this.runaway) return;
          next = step.target;
          break;
        case 'call': {
          const calls = callsIn(rules, state);
          if (calls.length >= MAX_CALLS) {
            this.stop('calls', step, calls.length);
            return;
          }
          this.setCalls([...calls, { scene: index, step: next }]);
          index = step.scene;
          scene = at(rules.scenes, index);
          next = 0;
          this.onEvent(scene.event);
          break;
        }
        case 'return': {
          const calls = callsIn(rules, state);
          const back = calls.pop();
          if (!back) break;
          this.writeAll(step.writes);
          this.setCalls(calls);
          index = back.scene;
          scene = at(rules.scenes, index);
          next = back.step;
          break;
        }
        case 'unwind':
          for (const call of callsIn(rules, state).reverse()) this.writeAll(at(rules.scenes, call.scene).onLeft);
          this.setCalls([]);
          next = step.target;
          break;
        case 'fail':
          this.stop('scene', step, evaluateIn(rules, state, step.name));
          return;
        default:
          step satisfies never;
      }
    }
    this.writeAll(scene.onLeft);
  }

  private settle(): this {
    while (this.runaway === undefined && this.state[WAITING_SCENE] === 0) {
      this.onSettling();
      const trigger = this.nextTrigger();
      if (!trigger) break;
      if (++this.firings > MAX_FIRINGS) this.runaway = 'firings';
      else {
        this.set(trigger.disarmed, 1);
        this.happen(trigger);
        if (trigger.speaker !== undefined) this.speak(trigger.speaker);
      }
    }
    return this;
  }

  /** Arms every trigger that is not ready, and finds the first that is due. */
  private nextTrigger(): TriggerRule | undefined {
    const { state, armedAt } = this;
    const { triggersAt, bound } = this.indexes;
    const place = state[PLACE] ?? 0;
    // Of the triggers that ask for another room, only those of the last one can still be disarmed.
    if (armedAt === undefined) {
      for (const other of bound) if (state[other.disarmed] !== 0 && other.place !== place) this.set(other.disarmed, 0);
    } else if (armedAt !== place) this.dueAmong(triggersAt(armedAt));
    this.armedAt = place;
    return this.dueAmong(triggersAt(place));
  }

  private dueAmong(watches: readonly Watch[]): TriggerRule | undefined {
    const { rules, state } = this;
    let due: TriggerRule | undefined;
    for (const { trigger, disarmed, slot, low, high } of watches) {
      const isArmed = state[disarmed] === 0;
      const value = state[slot] ?? 0;
      if (isArmed && (due || value < low || value > high)) continue;
      const isReady = isAtPlace(state, trigger) && allHold(rules, state, trigger.tests);
      if (isReady && isArmed) due = trigger;
      else if (!isReady && !isArmed) this.set(disarmed, 0);
    }
    return due;
  }
}

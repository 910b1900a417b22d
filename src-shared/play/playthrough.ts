import type { Value } from '../data/values/value';
import type { GameEvent } from '../story/events';
import { outcomeOfEffect } from '../story/outcomes';
import { valueInSlot } from '../story/pool';
import { at, type OptionRule, type Rules, type SceneRule, type State, type StepRule } from '../story/rules';
import { type Action, findAction } from './actions';
import { pendingWave, roomOf } from './state';
import { initialState, type PlayFault, Turn } from './turn';
import { type ShownValues, valuesShown } from './words';

/** One thing that happened. A line that shows values keeps them as they were then. */
export type Beat =
  | { readonly kind: 'event'; readonly event: GameEvent }
  | {
      readonly kind: 'step';
      readonly scene: SceneRule;
      readonly step: StepRule;
      readonly values: ShownValues | undefined;
    }
  | { readonly kind: 'option'; readonly scene: SceneRule; readonly option: OptionRule }
  | { readonly kind: 'change'; readonly address: string; readonly before: Value; readonly after: Value };

function fightEvent(rules: Rules, state: State): GameEvent | undefined {
  return pendingWave(rules, state)?.event ?? roomOf(rules, state)?.cleared;
}

class RecordedTurn extends Turn {
  readonly beats: Beat[] = [];
  /** Each slot that changed, followed by its new value. */
  readonly changes: number[] = [];
  private lastFightEvent = fightEvent(this.rules, this.state);

  protected override onEvent(event: GameEvent): void {
    this.beats.push({ kind: 'event', event });
    if (event.kind === 'enter') this.lastFightEvent = undefined;
  }

  protected override onStep(scene: SceneRule, step: StepRule): void {
    const values = 'wording' in step ? valuesShown(this.rules, this.state, step) : undefined;
    this.beats.push({ kind: 'step', scene, step, values });
  }

  protected override onOption(scene: SceneRule, option: OptionRule): void {
    this.beats.push({ kind: 'option', scene, option });
  }

  protected override onSettling(): void {
    const event = fightEvent(this.rules, this.state);
    if (event !== undefined && event !== this.lastFightEvent) this.onEvent(event);
    this.lastFightEvent = event;
  }

  protected override set(slot: number, after: number): void {
    const before = at(this.state, slot);
    if (after === before) return;
    super.set(slot, after);
    this.changes.push(slot, after);
    const { kind, key } = at(this.rules.slots, slot);
    if (kind !== 'value') return;
    const { rules } = this;
    this.beats.push({
      kind: 'change',
      address: key,
      before: valueInSlot(rules, slot, before),
      after: valueInSlot(rules, slot, after),
    });
  }
}

export function eventsOf(beats: readonly Beat[]): GameEvent[] {
  return beats.flatMap((beat) => (beat.kind === 'event' ? [beat.event] : []));
}

/** The ids of the events that happened, and of the outcomes that their scenes reached. */
export function cardsOf(rules: Rules, beats: readonly Beat[]): Set<string> {
  const outcomes = beats.flatMap((beat) =>
    beat.kind === 'step' && beat.step.kind === 'write' ? (outcomeOfEffect(rules, beat.step.write)?.event ?? []) : [],
  );
  return new Set([...eventsOf(beats), ...outcomes].map(({ id }) => id));
}

function loopOf({ beats, runaway }: RecordedTurn): string[] {
  const triggers = eventsOf(beats).filter(({ kind }) => kind === 'trigger');
  const scenes = beats.flatMap((beat) => (beat.kind === 'step' ? [beat.scene.event] : []));
  return [...new Set((runaway === 'firings' ? triggers : scenes).slice(-100).map(({ id }) => id))];
}

/** The start of the game, or one action, with all that followed from it. */
export class Moment {
  readonly beats: readonly Beat[];
  /** The triggers, or the scenes, that would not stop. */
  readonly runaway: readonly string[] | undefined;
  /** The step that stopped play, where that is why it ran away. */
  readonly fault: PlayFault | undefined;
  private readonly changes: readonly number[];
  private known: State | undefined;

  constructor(
    readonly action: string | undefined,
    private readonly before: Moment | State,
    turns: readonly RecordedTurn[],
  ) {
    const last = at(turns, turns.length - 1);
    this.beats = turns.length === 1 ? last.beats : turns.flatMap(({ beats }) => beats);
    this.changes = turns.length === 1 ? last.changes : turns.flatMap(({ changes }) => changes);
    this.runaway = last.runaway && loopOf(last);
    this.fault = last.fault;
  }

  /** Made when first asked for, so that an action does not cost a copy of a large game's state. */
  get state(): State {
    const since: Moment[] = [];
    let from: Moment | State = this;
    for (; from instanceof Moment; from = from.known ?? from.before) if (!from.known) since.push(from);
    if (since.length === 0) return from;
    const state = [...from];
    for (const { changes } of since.reverse())
      for (let index = 0; index < changes.length; index += 2) state[at(changes, index)] = at(changes, index + 1);
    this.known = state;
    return state;
  }
}

export interface Playthrough {
  readonly rules: Rules;
  /** The start, then one for each action that was played. Only the last can be a runaway. */
  readonly moments: readonly Moment[];
  /** The index of the action that was not possible. */
  readonly refused: number | undefined;
}

/** Plays an action that is possible. */
export function momentOf(rules: Rules, state: State, action: Action): Moment {
  return new Moment(action.text, state, [new RecordedTurn(rules, [...state]).play(action)]);
}

/** Where a play begins, if not with a plain new game. */
export interface Opening {
  /** Values that replace those of a new game before it settles, by slot. */
  readonly values?: ReadonlyMap<number, number> | undefined;
  /** A scene that is played once the new game has settled. */
  readonly scene?: number | undefined;
}

/** Plays from a new game, up to a runaway or the first action that is not possible. */
export function playThrough(rules: Rules, actions: readonly string[], { values, scene }: Opening = {}): Playthrough {
  const state = initialState(rules);
  for (const [slot, value] of values ?? []) state[slot] = value;
  const start = [...state];
  const turns = [new RecordedTurn(rules, state).play()];
  if (scene !== undefined && !turns[0]?.runaway) turns.push(new RecordedTurn(rules, state).playScene(scene));
  let last = new Moment(undefined, start, turns);
  const moments = [last];
  for (const [index, text] of actions.entries()) {
    if (last.runaway) break;
    const action = findAction(rules, state, text);
    if (!action) return { rules, moments, refused: index };
    last = new Moment(action.text, last, [new RecordedTurn(rules, state).play(action)]);
    moments.push(last);
  }
  return { rules, moments, refused: undefined };
}

export function lastMoment({ moments }: Playthrough): Moment {
  return at(moments, moments.length - 1);
}

/** The triggers, lines and scenes, in the order in which they happened. */
export function logOf({ moments }: Playthrough): string[] {
  return moments
    .flatMap(({ beats }) => eventsOf(beats))
    .filter(({ kind }) => kind === 'trigger' || kind === 'line' || kind === 'scene')
    .map(({ id }) => id);
}

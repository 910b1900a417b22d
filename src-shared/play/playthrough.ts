import { type Action, findAction } from './actions';
import { at, type Rules, type SceneRule, type State, type Write } from './rules';
import { pendingWave, roomOf } from './state';
import { initialState, Turn } from './turn';

/** One thing that happened. An event is a card's id, or `scene:ID` as a scene opens. */
export type Beat =
  | { readonly kind: 'event'; readonly event: string }
  | { readonly kind: 'step'; readonly scene: string; readonly step: number }
  | { readonly kind: 'change'; readonly address: string; readonly before: number; readonly after: number };

/** The start of the game, or one action, with all that followed from it. */
export interface Moment {
  readonly action: string | undefined;
  readonly beats: readonly Beat[];
  readonly state: State;
  /** The triggers, or the scene, that would not stop. */
  readonly runaway: readonly string[] | undefined;
}

export interface Playthrough {
  readonly rules: Rules;
  /** The start, then one for each action that was played. Only the last can be a runaway. */
  readonly moments: readonly Moment[];
  /** The index of the action that was not possible. */
  readonly refused: number | undefined;
}

function fightEvent(rules: Rules, state: State): string | undefined {
  const room = roomOf(rules, state);
  const wave = pendingWave(rules, state);
  return room && (wave ? `wave:${room.id}:${room.waves.indexOf(wave)}` : `cleared:${room.id}`);
}

class RecordedTurn extends Turn {
  readonly beats: Beat[] = [];
  private lastFightEvent = fightEvent(this.rules, this.state);

  protected override onEvent(event: string): void {
    this.beats.push({ kind: 'event', event });
  }

  protected override onStep(scene: SceneRule, step: number): void {
    this.beats.push({ kind: 'step', scene: scene.id, step });
  }

  protected override onSettling(): void {
    const event = fightEvent(this.rules, this.state);
    if (event !== undefined && event !== this.lastFightEvent) this.onEvent(event);
    this.lastFightEvent = event;
  }

  protected override write(write: Write): void {
    const before = at(this.state, write.slot);
    super.write(write);
    this.noteChange(write.slot, before);
  }

  protected override reset(slot: number): void {
    const before = at(this.state, slot);
    super.reset(slot);
    this.noteChange(slot, before);
  }

  private noteChange(slot: number, before: number): void {
    const after = at(this.state, slot);
    if (after === before) return;
    const { address } = at(this.rules.slots, slot);
    if (!address.includes(':')) this.beats.push({ kind: 'change', address, before, after });
  }
}

export function eventsOf(beats: readonly Beat[]): string[] {
  return beats.flatMap((beat) => (beat.kind === 'event' ? [beat.event] : []));
}

function loopOf({ beats, runaway }: RecordedTurn): string[] {
  const triggers = eventsOf(beats).filter((event) => event.startsWith('trigger:'));
  const scenes = beats.flatMap((beat) => (beat.kind === 'step' ? [`scene:${beat.scene}`] : []));
  return [...new Set((runaway === 'steps' ? scenes : triggers).slice(-100))];
}

/** Plays an action that is possible. With none, settles a new game. */
export function momentOf(rules: Rules, state: State, action?: Action): Moment {
  const turn = new RecordedTurn(rules, state).play(action);
  return { action: action?.text, beats: turn.beats, state: turn.state, runaway: turn.runaway && loopOf(turn) };
}

/** Plays from a new game, up to a runaway or the first action that is not possible. */
export function playThrough(rules: Rules, actions: readonly string[]): Playthrough {
  let last = momentOf(rules, initialState(rules));
  const moments = [last];
  for (const [index, text] of actions.entries()) {
    if (last.runaway) break;
    const action = findAction(rules, last.state, text);
    if (!action) return { rules, moments, refused: index };
    last = momentOf(rules, last.state, action);
    moments.push(last);
  }
  return { rules, moments, refused: undefined };
}

export function lastMoment({ moments }: Playthrough): Moment {
  return at(moments, moments.length - 1);
}

/** The triggers, lines and scenes, in the order in which they happened. */
export function logOf({ moments }: Playthrough): string[] {
  return moments.flatMap(({ beats }) => eventsOf(beats)).filter((event) => /^(trigger|line|scene):/.test(event));
}

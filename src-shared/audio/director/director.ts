import { type JsonObject, own } from '../../change/json';
import type { Path } from '../../change/path';
import type { AudioContract, Channel, SoundSetting } from '../../data/schema/audio';
import {
  CHANNELS,
  channelPaths,
  contextOf,
  eventPaths,
  type Place,
  type Resolution,
  resolveChannel,
  resolveSound,
  type Source,
} from '../resolve';
import { drawPitch, drawVariant, randomSource } from './draw';
import { busNamed } from './mixer';
import type { Output, Voice } from './output';
import { Track, type TrackState } from './track';

const GRACE_SECONDS = 0.25;
const LOOP_FADE_SECONDS = 0.05;
const LOG_LENGTH = 200;

export interface DirectorContext {
  data(): JsonObject;
  contract(): AudioContract;
  /** In seconds; undefined where the clip has no file that plays. */
  durationOf(clip: string): number | undefined;
  /** In seconds. */
  now(): number;
  readonly seed: number;
  readonly output: Output;
}

export type Outcome = 'started' | 'none' | 'silent' | 'cooldown' | 'voice_cap' | 'probability' | 'no_clip';

/** One entry of the sound log: what was asked, and what came of it. */
export interface Entry {
  readonly rank: number;
  readonly time: number;
  /** An event, or a channel. */
  readonly asked: string;
  readonly outcome: Outcome;
  readonly from: Path | undefined;
  readonly voice: Voice | undefined;
}

/** What one emitter has done with one event in the present scene. */
interface Guard {
  startedAt: number;
  clip: string | undefined;
  voices: { readonly voice: Voice; readonly endsAt: number }[];
}

/**
 * Decides what is heard, and nothing else: it reads the data, draws from its own random source, and tells an Output.
 * As in Godot, the "scene" that guards and loops belong to is the place on screen; a story scene plays over it.
 */
export class Director {
  private readonly random: () => number;
  private readonly tracks: Readonly<Record<Channel, Track>>;
  private readonly guards = new Map<string, Map<string, Guard>>();
  private place: Place | undefined;
  private sceneLayer = new Map<Channel, Path>();
  private graceEndsAt: number | undefined;
  private entries: readonly Entry[] = [];

  constructor(private readonly directorContext: DirectorContext) {
    const { output, now, durationOf, seed } = directorContext;
    this.random = randomSource(seed);
    this.tracks = {
      music: new Track('Music', output, now, durationOf),
      ambience: new Track('Ambience', output, now, durationOf),
    };
  }

  /** The latest entries, oldest first. */
  get log(): readonly Entry[] {
    return this.entries;
  }

  track(channel: Channel): TrackState {
    return this.tracks[channel].state();
  }

  /** The answer is for diagnosis only: no rule of the game may hang on it. */
  play(event: string, emitter: string, source: Source = {}): Outcome {
    const data = this.directorContext.data();
    const { room, dimension } = this.place ?? {};
    return this.playResolved(
      event,
      emitter,
      resolveSound(data, eventPaths(data, event, { room, dimension, ...source })),
    );
  }

  playResolved(event: string, emitter: string, { mode, winner }: Resolution<SoundSetting>): Outcome {
    const result = mode === 'custom' ? this.attempt(event, this.guardOf(emitter, event), winner?.setting ?? {}) : mode;
    const [outcome, voice] = typeof result === 'string' ? [result, undefined] : (['started', result] as const);
    this.record(event, outcome, winner?.path, voice);
    return outcome;
  }

  private guardOf(emitter: string, event: string): Guard {
    const events = this.guards.get(emitter) ?? new Map<string, Guard>();
    const guard = events.get(event) ?? { startedAt: -Infinity, clip: undefined, voices: [] };
    this.guards.set(emitter, events.set(event, guard));
    return guard;
  }

  private attempt(event: string, guard: Guard, setting: SoundSetting): Voice | Outcome {
    const { contract, durationOf, output } = this.directorContext;
    const [terms, now] = [own(contract().events, event), this.directorContext.now()];
    guard.voices = guard.voices.filter(({ endsAt }) => endsAt > now);
    if (now - guard.startedAt < (setting.cooldown_seconds ?? terms?.cooldown_seconds ?? 0)) return 'cooldown';
    if (guard.voices.length >= ((setting.max_instances ?? terms?.max_instances) || Infinity)) return 'voice_cap';
    if (this.random() >= (setting.probability ?? 1)) return 'probability';
    const variant = drawVariant(setting.variants ?? [], setting.avoid_repeat ? guard.clip : undefined, this.random);
    const seconds = variant && durationOf(variant.clip);
    if (!variant || seconds === undefined) return 'no_clip';
    const { clip, gain_db: gainDb = 0 } = variant;
    const [pitch, loop] = [drawPitch(variant, this.random), terms?.loop ?? false];
    const voice = { clip, bus: busNamed(terms?.bus), gainDb, pitch, loop, offset: 0, fadeSeconds: 0 };
    guard.startedAt = now;
    guard.clip = clip;
    guard.voices.push({ voice, endsAt: loop ? Infinity : now + seconds / pitch });
    output.start(voice);
    return voice;
  }

  private record(asked: string, outcome: Outcome, from: Path | undefined, voice: Voice | undefined): void {
    const entry = {
      rank: (this.entries.at(-1)?.rank ?? 0) + 1,
      time: this.directorContext.now(),
      asked,
      outcome,
      from,
      voice,
    };
    this.entries = [...this.entries.slice(1 - LOG_LENGTH), entry];
  }

  /** An emitter is gone. Its loops die; its other sounds belong to the director, and finish. */
  release(emitter: string): void {
    for (const { voices } of this.guards.get(emitter)?.values() ?? []) {
      for (const { voice } of voices) if (voice.loop) this.directorContext.output.stop(voice, LOOP_FADE_SECONDS);
    }
    this.guards.delete(emitter);
  }

  /** Where the player is, and who is there. Undefined is nowhere: both channels fade out. */
  setPlace(place: Place | undefined): void {
    const keyOf = (at: Place | undefined): string => (at ? `${contextOf(at)} ${at.room} ${at.dimension}` : '');
    if (keyOf(place) !== keyOf(this.place)) for (const emitter of [...this.guards.keys()]) this.release(emitter);
    this.place = place;
    this.update();
  }

  beginScene(scene: string): void {
    this.graceEndsAt = undefined;
    this.sceneLayer = new Map(CHANNELS.map((channel) => [channel, ['story_scenes', scene, 'audio', channel]]));
    this.update();
  }

  /** An audio step, by its path, takes the place of the scene's setting. Inherit gives the channel back to the place. */
  setSceneChannel(channel: Channel, step: Path): void {
    this.sceneLayer.set(channel, step);
    this.update();
  }

  /** Played out or skipped alike. The place comes back after the grace, unless another scene begins. */
  endScene(): void {
    if (this.sceneLayer.size > 0) this.graceEndsAt ??= this.directorContext.now() + GRACE_SECONDS;
  }

  /** Call it regularly: it ends the grace period after a scene, and picks up edits to the data. */
  update(): void {
    if (this.graceEndsAt !== undefined && this.directorContext.now() >= this.graceEndsAt) {
      this.sceneLayer.clear();
      this.graceEndsAt = undefined;
    }
    const data = this.directorContext.data();
    for (const channel of CHANNELS) {
      const [track, layer] = [this.tracks[channel], this.sceneLayer.get(channel)];
      const before = track.state();
      const scene = resolveChannel(data, layer ? [layer] : []);
      const place = resolveChannel(data, this.place ? channelPaths(data, channel, this.place) : []);
      const voice = track.follow(scene, place);
      const { clip, from } = track.state();
      const { mode } = scene.mode === 'none' ? place : scene;
      if (voice) this.record(channel, 'started', from, voice);
      else if (clip !== before.clip || (clip === undefined && from?.join() !== before.from?.join()))
        this.record(channel, mode === 'custom' ? 'no_clip' : mode, from, undefined);
    }
  }
}

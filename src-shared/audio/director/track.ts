import type { Path } from '../../change/path';
import type { ChannelSetting } from '../../data/schema/audio';
import type { Layer, Resolution } from '../resolve';
import type { Bus } from './mixer';
import type { Output, Voice } from './output';

export const DEFAULT_FADE_SECONDS = 1;

interface Playing {
  readonly voice: Voice;
  readonly startedAt: number;
}

export interface TrackState {
  readonly clip: string | undefined;
  readonly position: number;
  readonly from: Path | undefined;
  /** The place's music or ambience, suspended while a scene plays its own. */
  readonly held: { readonly clip: string; readonly position: number } | undefined;
}

function clipOf({ mode, winner }: Resolution<ChannelSetting>): string | undefined {
  return mode === 'custom' ? winner?.setting?.clip : undefined;
}

/** One continuous channel: the place's piece, and a scene's over it. */
export class Track {
  private playing: Playing | undefined;
  private winner: Layer<ChannelSetting> | undefined;
  private isScenes = false;
  private held: TrackState['held'];

  constructor(
    private readonly bus: Bus,
    private readonly output: Output,
    private readonly now: () => number,
    private readonly durationOf: (clip: string) => number | undefined,
  ) {}

  state(): TrackState {
    const { playing, winner, held } = this;
    const elapsed = playing ? playing.voice.offset + this.now() - playing.startedAt : 0;
    const position = elapsed % ((playing && this.durationOf(playing.voice.clip)) || Infinity);
    return { clip: playing?.voice.clip, position, from: winner?.path, held };
  }

  /** Plays what the layers now ask for. Gives the voice that it started, if any. */
  follow(scene: Resolution<ChannelSetting>, place: Resolution<ChannelSetting>): Voice | undefined {
    const isScenes = scene.mode !== 'none';
    const wanted = isScenes ? scene : place;
    const [{ clip: current, position }, leaving, held] = [this.state(), this.winner?.setting, this.held];
    const sceneLetsGo = this.isScenes && !isScenes;
    this.winner = wanted.winner;
    this.isScenes = isScenes;
    if (!isScenes || held?.clip !== clipOf(place)) this.held = undefined;

    const [named, setting] = [clipOf(wanted), wanted.winner?.setting];
    const clip = named !== undefined && this.durationOf(named) !== undefined ? named : undefined;
    const gainDb = setting?.gain_db ?? 0;
    if (clip === current) {
      if (this.playing && gainDb !== (leaving?.gain_db ?? 0)) this.output.setGain(this.playing.voice, gainDb);
      return undefined;
    }
    if (isScenes && current !== undefined && current === clipOf(place)) this.held ??= { clip: current, position };
    const fadeOut = sceneLetsGo ? leaving?.fade_seconds : (setting?.fade_seconds ?? leaving?.fade_seconds);
    if (this.playing) this.output.stop(this.playing.voice, fadeOut ?? DEFAULT_FADE_SECONDS);
    this.playing = undefined;
    if (clip === undefined) return undefined;

    const offset = held?.clip === clip ? held.position : 0;
    if (held?.clip === clip) this.held = undefined;
    const fadeSeconds = setting?.fade_seconds ?? DEFAULT_FADE_SECONDS;
    const voice = { clip, bus: this.bus, gainDb, pitch: 1, loop: true, offset, fadeSeconds };
    this.playing = { voice, startedAt: this.now() };
    this.output.start(voice);
    return voice;
  }
}

import type { Bus } from './mixer';

/** One clip, sounding. Its own gain is here; the fade is apart from it, and the user's volume is on the bus. */
export interface Voice {
  readonly clip: string;
  readonly bus: Bus;
  readonly gainDb: number;
  readonly pitch: number;
  readonly loop: boolean;
  /** The second of the clip at which it starts. */
  readonly offset: number;
  readonly fadeSeconds: number;
}

/** The audio backend. The director only sends it commands, and never reads from it. */
export interface Output {
  start(voice: Voice): void;
  setGain(voice: Voice, gainDb: number): void;
  stop(voice: Voice, fadeSeconds: number): void;
}

import type { FileFacts } from '../../../src-shared/audio/api';
import type { DirectorContext } from '../../../src-shared/audio/director/director';
import type { Output, Voice } from '../../../src-shared/audio/director/output';
import { gainOf } from '../../../src-shared/audio/levels';
import type { JsonObject } from '../../../src-shared/change/json';
import { draftDocument } from '../../project/documents';
import { useSession } from '../../project/session';
import { toastFailure } from '../../ui/toast';
import { fileOfClip, noteListened, useCatalogue } from '../catalogue';
import { bufferOf } from './buffers';
import { busInput } from './buses';

const CUT_SECONDS = 0.015;

/** source → the clip's gain → its fade → its bus. */
interface Chain {
  readonly gain: GainNode;
  readonly fade: GainNode;
  /** The take that it plays, or is waiting for. */
  file?: FileFacts | undefined;
  source?: AudioBufferSourceNode;
  startedAt?: number;
  /** For a loop: stops watching for a new take. */
  unwatch?: () => void;
}

/** Plays voices through Web Audio. */
export class Speakers implements Output {
  private readonly chains = new Map<Voice, Chain>();

  constructor(
    private readonly data: () => JsonObject,
    private readonly onEnd?: (voice: Voice) => void,
  ) {}

  start(voice: Voice): void {
    const [file, bus] = [fileOfClip(this.data(), voice.clip), busInput(voice.bus)];
    const chain: Chain = {
      gain: new GainNode(bus.context, { gain: gainOf(voice.gainDb) }),
      // `stop` reads this gain, which keeps its first value until the audio thread has begun the fade-in.
      fade: new GainNode(bus.context, { gain: voice.fadeSeconds > 0 ? 0 : 1 }),
    };
    chain.gain.connect(chain.fade).connect(bus);
    this.chains.set(voice, chain);
    if (!file) this.end(voice);
    else {
      this.play(voice, chain, file);
      if (voice.loop) chain.unwatch = this.followTakes(voice, chain);
    }
  }

  /** A loop would go on for ever with the take that it started on, so it starts again when its clip has another. */
  private followTakes(voice: Voice, chain: Chain): () => void {
    const follow = (): void => {
      const file = fileOfClip(this.data(), voice.clip);
      if (file?.sound && file.hash !== chain.file?.hash) this.play(voice, chain, file);
    };
    const stops = [useCatalogue.subscribe(follow), draftDocument.use.subscribe(follow)];
    return () => {
      for (const stop of stops) stop();
    };
  }

  private play(voice: Voice, chain: Chain, file: FileFacts): void {
    chain.file = file;
    this.sound(voice, chain, file).catch((error: unknown) => {
      this.end(voice);
      toastFailure(error);
    });
  }

  private async sound(voice: Voice, chain: Chain, file: FileFacts): Promise<void> {
    const buffer = await bufferOf(file);
    if (!this.chains.has(voice) || chain.file !== file) return;
    const [{ context }, oldTake] = [chain.gain, chain.source];
    if (oldTake) oldTake.onended = null;
    oldTake?.stop();
    chain.startedAt = context.currentTime;
    if (voice.fadeSeconds > 0 && !oldTake)
      chain.fade.gain
        .setValueAtTime(0, chain.startedAt)
        .linearRampToValueAtTime(1, chain.startedAt + voice.fadeSeconds);
    chain.source = new AudioBufferSourceNode(context, { buffer, loop: voice.loop, playbackRate: voice.pitch });
    chain.source.onended = () => this.end(voice);
    chain.source.connect(chain.gain);
    chain.source.start(0, oldTake ? 0 : voice.offset);
    noteListened(file);
  }

  private end(voice: Voice): void {
    this.chains.get(voice)?.unwatch?.();
    this.chains.get(voice)?.fade.disconnect();
    if (this.chains.delete(voice)) this.onEnd?.(voice);
  }

  setGain(voice: Voice, gainDb: number): void {
    const node = this.chains.get(voice)?.gain;
    node?.gain.setTargetAtTime(gainOf(gainDb), node.context.currentTime, 0.05);
  }

  stop(voice: Voice, fadeSeconds: number): void {
    const chain = this.chains.get(voice);
    if (!chain?.source) {
      this.end(voice);
      return;
    }
    chain.unwatch?.();
    chain.file = undefined;
    const { gain, context } = chain.fade;
    const [now, level] = [context.currentTime, gain.value];
    const end = now + Math.max(fadeSeconds, CUT_SECONDS);
    gain.cancelScheduledValues(now).setValueAtTime(level, now).linearRampToValueAtTime(0, end);
    chain.source.stop(end);
  }

  stopAll(): void {
    for (const voice of [...this.chains.keys()]) this.stop(voice, 0);
  }

  /** The second of its clip that a voice has reached. */
  positionOf(voice: Voice): number {
    const chain = this.chains.get(voice);
    return voice.offset + (chain?.startedAt === undefined ? 0 : chain.gain.context.currentTime - chain.startedAt);
  }
}

/** What a director needs in order to be heard in this page. */
export function liveContext(data: () => JsonObject, output: Output): DirectorContext {
  return {
    data,
    output,
    contract: () => useSession.getState().projectContext.contract,
    durationOf: (clip) => fileOfClip(data(), clip)?.sound?.seconds,
    now: () => performance.now() / 1000,
    seed: crypto.getRandomValues(new Uint32Array(1))[0] ?? 0,
  };
}

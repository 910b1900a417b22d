import { useEffect } from 'react';
import { createStore, useStore } from 'zustand';
import type { JsonObject } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import { readGame } from '../../src-shared/data/game';
import { playableRules, storyErrors } from '../../src-shared/play/playable';
import { DEFAULT_SECONDS, type Verdict } from '../../src-shared/play/prover/verdict';
import { useSession } from '../project/session';
import type { ProofReport, ProofRequest } from './prover.worker';
import ProverWorker from './prover.worker?worker&inline';

export interface ProofView {
  /** `refused`: the story has errors. */
  readonly status: 'waiting' | 'running' | 'done' | 'stopped' | 'refused' | 'failed';
  /** From 0 to 1. */
  readonly progress: number;
  /** What is known so far. */
  readonly verdict: Verdict | undefined;
  readonly seconds: number;
  readonly fault: string | undefined;
}

/** A draft that is being typed in changes faster than it is worth proving. */
const DRAFT_DELAY_MS = 500;

/** The proof of one version of the data, shared by all that show it. */
class Proof {
  readonly view = createStore<ProofView>(() => ({
    status: 'waiting',
    progress: 0,
    verdict: undefined,
    seconds: DEFAULT_SECONDS,
    fault: undefined,
  }));
  private worker: Worker | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private watchers = 0;

  constructor(private readonly data: JsonObject) {}

  readonly start = (seconds: number): void => {
    this.end(storyErrors(this.data).length > 0 ? 'refused' : 'running');
    if (this.view.getState().status === 'refused') return;
    this.view.setState({ seconds, progress: 0 });
    const worker = new ProverWorker();
    this.worker = worker;
    worker.onmessage = ({ data: { done, total, verdict, isFinal } }: MessageEvent<ProofReport>) => {
      this.view.setState({ progress: done / total, verdict });
      if (isFinal) this.end('done');
    };
    worker.onerror = ({ message }) => {
      this.view.setState({ fault: message });
      this.end('failed');
    };
    worker.postMessage({
      rules: playableRules(this.data),
      quests: [...readGame(this.data).quests.keys()],
      seconds,
    } satisfies ProofRequest);
  };

  readonly stop = (): void => this.end('stopped');

  /** The published game's proof goes on unwatched. Any other is dropped with its last watcher. */
  watch(): () => void {
    const isPublished = (): boolean => this.data === useSession.getState().master.data;
    if (this.watchers++ === 0 && this.view.getState().status === 'waiting') {
      this.timer = setTimeout(() => this.start(DEFAULT_SECONDS), isPublished() ? 0 : DRAFT_DELAY_MS);
    }
    return () => {
      const { status } = this.view.getState();
      if (--this.watchers === 0 && (status === 'waiting' || (status === 'running' && !isPublished())))
        this.end('waiting');
    };
  }

  private end(status: ProofView['status']): void {
    clearTimeout(this.timer);
    this.worker?.terminate();
    this.worker = undefined;
    this.view.setState({ status });
  }
}

const proofOf = memoize((data: JsonObject) => new Proof(data));

export type ProofHandle = ProofView & { readonly isBusy: boolean; start(seconds: number): void; stop(): void };

/** Proves this data in a worker, unless that is already done or under way. */
export function useProof(data: JsonObject): ProofHandle {
  const proof = proofOf(data);
  useEffect(() => proof.watch(), [proof]);
  const view = useStore(proof.view);
  return {
    ...view,
    isBusy: view.status === 'waiting' || view.status === 'running',
    start: proof.start,
    stop: proof.stop,
  };
}

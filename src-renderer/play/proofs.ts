import { useEffect } from 'react';
import { createStore, useStore } from 'zustand';
import type { JsonObject } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import { readGame } from '../../src-shared/data/game';
import { playableRules, storyErrors } from '../../src-shared/play/playable';
import { lastMoment, playThrough } from '../../src-shared/play/playthrough';
import type { Questions } from '../../src-shared/prover/prove';
import { afterActions, DEFAULT_SECONDS, isDecided, type Verdict, withQuestsOf } from '../../src-shared/prover/verdict';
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

/** The latest witnesses and lemmas of each quest. The proof that follows an edit keeps those that still hold. */
const evidence = createStore<{ latest: Verdict | undefined }>(() => ({ latest: undefined }));

function withEvidenceOf(earlier: Verdict | undefined, verdict: Verdict): Verdict {
  const decided = [...verdict.quests].filter(([id, answers]) => isDecided(answers) || !earlier?.quests.has(id));
  return {
    ...verdict,
    quests: new Map([...(earlier?.quests ?? []), ...decided]),
    lemmas: new Map([...(earlier?.lemmas ?? []), ...verdict.lemmas]),
  };
}

/** The proof of one version of the data, shared by all that show it. */
class Proof {
  readonly view = createStore<ProofView>(() => ({
    status: 'waiting',
    progress: 0,
    verdict: undefined,
    seconds: DEFAULT_SECONDS,
    fault: undefined,
  }));
  private readonly workers: Worker[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;
  private watchers = 0;

  constructor(
    private readonly data: JsonObject,
    private readonly after: readonly string[],
  ) {}

  /** With `only`, that quest gets all the time, and the other answers stay as they are. */
  readonly start = (seconds: number, only?: string): void => {
    this.end(storyErrors(this.data).length > 0 ? 'refused' : 'running');
    if (this.view.getState().status === 'refused') return;
    this.view.setState({ seconds, progress: 0 });
    const { data, after } = this;
    const rules = playableRules(data);
    const [{ latest }, { verdict: own }] = [evidence.getState(), this.view.getState()];
    const questions: Questions = {
      quests: only === undefined ? [...readGame(data).quests.keys()] : [only],
      events: only === undefined,
      seconds,
      from: after.length > 0 ? lastMoment(playThrough(rules, after)).state : undefined,
      earlier: after.length > 0 ? undefined : own ? withEvidenceOf(latest, own) : latest,
    };
    this.spawn({ rules, questions }).onmessage = ({ data: report }: MessageEvent<ProofReport>) => {
      if (report.kind === 'second-thread') {
        this.spawn({ rules, questions: { ...questions, seconds: report.seconds }, port: report.port });
        return;
      }
      const found = afterActions(after, report.verdict);
      const verdict = own && only !== undefined ? withQuestsOf(own, found) : found;
      this.view.setState({ progress: report.done / report.total, verdict });
      if (after.length === 0) evidence.setState((known) => ({ latest: withEvidenceOf(known.latest, verdict) }));
      if (report.kind === 'final') this.end('done');
    };
  };

  readonly stop = (): void => this.end('stopped');

  /** The published game's proof goes on unwatched. Any other is dropped with its last watcher. */
  watch(): () => void {
    const isPublished = (): boolean => this.after.length === 0 && this.data === useSession.getState().master.data;
    if (this.watchers++ === 0 && this.view.getState().status === 'waiting') {
      this.timer = setTimeout(() => this.start(DEFAULT_SECONDS), isPublished() ? 0 : DRAFT_DELAY_MS);
    }
    return () => {
      const { status } = this.view.getState();
      if (--this.watchers === 0 && (status === 'waiting' || (status === 'running' && !isPublished())))
        this.end('waiting');
    };
  }

  private spawn(request: ProofRequest): Worker {
    const worker = new ProverWorker();
    this.workers.push(worker);
    worker.onerror = ({ message }) => {
      this.view.setState({ fault: message });
      this.end('failed');
    };
    worker.postMessage(request, request.port ? [request.port] : []);
    return worker;
  }

  private end(status: ProofView['status']): void {
    clearTimeout(this.timer);
    for (const worker of this.workers.splice(0)) worker.terminate();
    this.view.setState({ status });
  }
}

const proofOf = memoize((data: JsonObject) => memoize((after: readonly string[]) => new Proof(data, after)));
const NEW_GAME: readonly string[] = [];

export type ProofHandle = ProofView & {
  readonly isBusy: boolean;
  start(seconds: number, only?: string): void;
  stop(): void;
};

/**
 * Proves this data in a worker, unless that is already done or under way. With `after`, it asks from the state after
 * those actions, and the list must keep its identity.
 */
export function useProof(data: JsonObject, after = NEW_GAME): ProofHandle {
  const proof = proofOf(data)(after.length > 0 ? after : NEW_GAME);
  useEffect(() => proof.watch(), [proof]);
  const view = useStore(proof.view);
  return {
    ...view,
    isBusy: view.status === 'waiting' || view.status === 'running',
    start: proof.start,
    stop: proof.stop,
  };
}

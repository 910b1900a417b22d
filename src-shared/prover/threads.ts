import type { Rules } from '../story/rules';
import { type Method, Proof, type ProofOptions, type Questions } from './prove';
import type { Verdict } from './verdict';

/** One thread plays real games, and the other works on sets of states. Each tells the other what it finds. */
const FIRST_THREAD: readonly Method[] = ['explicit', 'planning', 'late', 'from_last'];
const SECOND_THREAD: readonly Method[] = ['projection', 'symbolic'];

export interface Findings {
  readonly verdict: Verdict;
  readonly isFinal: boolean;
}

/** The other thread. */
export interface Channel {
  tell(findings: Findings): void;
  listen(hear: (findings: Findings) => void): void;
}

export interface Host {
  now(): number;
  /** Lets messages in. */
  pause(milliseconds: number): Promise<void>;
}

const IDLE_MS = 20;

/** Proves on two threads. The second is only started for a game that is too large for the first alone. */
export async function runFirstThread(
  rules: Rules,
  options: ProofOptions & Host,
  startSecond: (seconds: number) => Channel,
): Promise<Verdict> {
  const deadline = options.now() + options.seconds * 1000;
  const second: { channel?: Channel; isBusy: boolean; hasNews: boolean } = { isBusy: false, hasNews: false };
  const onHard = (): void => {
    second.channel = startSecond((deadline - options.now()) / 1000);
    second.isBusy = true;
    second.channel.listen(({ verdict, isFinal }) => {
      proof.learn(verdict);
      Object.assign(second, { isBusy: !isFinal, hasNews: true });
    });
  };
  const proof = new Proof(rules, { ...options, methods: FIRST_THREAD, onHard });
  for (let isWorking = true; ; ) {
    isWorking &&= proof.advance();
    if (!isWorking && (!second.isBusy || proof.results.isDone || options.now() >= deadline)) break;
    const isIdle = !isWorking || proof.isWaiting;
    if (!isIdle || second.hasNews) {
      const progress = proof.report();
      options.onProgress?.(progress);
      if (second.isBusy) second.channel?.tell({ verdict: progress.verdict, isFinal: false });
    }
    second.hasNews = false;
    await options.pause(isIdle ? IDLE_MS : 0);
  }
  proof.turnToDoubts();
  while (proof.advance()) await options.pause(0);
  return proof.report().verdict;
}

export async function runSecondThread(rules: Rules, options: Questions & Host, channel: Channel): Promise<void> {
  const proof = new Proof(rules, { ...options, methods: SECOND_THREAD });
  channel.listen(({ verdict }) => proof.learn(verdict));
  for (let isWorking = true; isWorking; ) {
    await options.pause(proof.isWaiting ? IDLE_MS : 0);
    const wasWaiting = proof.isWaiting;
    isWorking = proof.advance();
    if (!isWorking || !wasWaiting || !proof.isWaiting)
      channel.tell({ verdict: proof.report().verdict, isFinal: !isWorking });
  }
}

import type { Rules } from '../../story/rules';
import { type Method, Proof, type ProofOptions, type Questions } from './prove';
import type { Verdict } from './verdict';

/** One core plays and lists, and the other works on sets of states. Each tells the other what it finds. */
const LEADING: readonly Method[] = ['listing', 'plans'];
const HELPING: readonly Method[] = ['parts', 'whole'];

export interface Findings {
  readonly verdict: Verdict;
  readonly isFinal: boolean;
}

/** The other thread. */
export interface Partner {
  tell(findings: Findings): void;
  listen(hear: (findings: Findings) => void): void;
}

export interface Host {
  now(): number;
  /** Lets messages in. */
  pause(milliseconds: number): Promise<void>;
}

const IDLE_MS = 20;

/** Proves on two threads. `recruit` starts the second, which calls `help`; a game that is soon listed needs none. */
export async function lead(
  rules: Rules,
  options: ProofOptions & Host,
  recruit: (seconds: number) => Partner,
): Promise<Verdict> {
  const deadline = options.now() + options.seconds * 1000;
  const team: { partner?: Partner; isBusy: boolean; hasNews: boolean } = { isBusy: false, hasNews: false };
  const onHard = (): void => {
    team.partner = recruit((deadline - options.now()) / 1000);
    team.isBusy = true;
    team.partner.listen(({ verdict, isFinal }) => {
      proof.ledger.learn(verdict);
      Object.assign(team, { isBusy: !isFinal, hasNews: true });
    });
  };
  const proof = new Proof(rules, { ...options, methods: LEADING, onHard });
  for (let isWorking = true; ; ) {
    isWorking &&= proof.advance();
    if (!isWorking && (!team.isBusy || proof.ledger.isDone || options.now() >= deadline)) return proof.report().verdict;
    if (isWorking || team.hasNews) {
      const progress = proof.report();
      options.onProgress?.(progress);
      if (team.isBusy) team.partner?.tell({ verdict: progress.verdict, isFinal: false });
    }
    team.hasNews = false;
    await options.pause(isWorking ? 0 : IDLE_MS);
  }
}

export async function help(rules: Rules, options: Questions & Host, partner: Partner): Promise<void> {
  const proof = new Proof(rules, { ...options, methods: HELPING });
  partner.listen(({ verdict }) => proof.ledger.learn(verdict));
  for (let isWorking = true; isWorking; ) {
    await options.pause(0);
    isWorking = proof.advance();
    partner.tell({ verdict: proof.report().verdict, isFinal: !isWorking });
  }
}

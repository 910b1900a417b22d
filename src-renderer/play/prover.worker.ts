import { type Progress, prove } from '../../src-shared/play/prover/prove';
import type { Rules } from '../../src-shared/story/rules';

export interface ProofRequest {
  readonly rules: Rules;
  readonly quests: readonly string[];
  readonly seconds: number;
}

export type ProofReport = Progress & { readonly isFinal: boolean };

addEventListener('message', ({ data: { rules, quests, seconds } }: MessageEvent<ProofRequest>) => {
  const report = (progress: Progress, isFinal = false): void =>
    postMessage({ ...progress, isFinal } satisfies ProofReport);
  const verdict = prove(rules, { quests, events: true, seconds, now: () => performance.now(), onProgress: report });
  report({ done: 1, total: 1, verdict }, true);
});

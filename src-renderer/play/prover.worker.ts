import type { Progress, Questions } from '../../src-shared/prover/prove';
import { type Channel, type Host, runFirstThread, runSecondThread } from '../../src-shared/prover/threads';
import type { Rules } from '../../src-shared/story/rules';

/** With a port, the worker is the second thread of the proof at its other end. */
export interface ProofRequest {
  readonly rules: Rules;
  readonly questions: Questions;
  readonly port?: MessagePort;
}

export type ProofReport =
  | (Progress & { readonly kind: 'progress' | 'final' })
  | { readonly kind: 'second-thread'; readonly seconds: number; readonly port: MessagePort };

const HOST: Host = {
  now: () => performance.now(),
  pause: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
};

function channelAt(port: MessagePort): Channel {
  return {
    tell: (findings) => port.postMessage(findings),
    listen: (hear) => {
      port.onmessage = ({ data }) => hear(data);
    },
  };
}

function report(message: ProofReport, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

function startSecond(seconds: number): Channel {
  const { port1, port2 } = new MessageChannel();
  report({ kind: 'second-thread', seconds, port: port2 }, [port2]);
  return channelAt(port1);
}

async function work({ rules, questions, port }: ProofRequest): Promise<void> {
  if (port) return runSecondThread(rules, { ...questions, ...HOST }, channelAt(port));
  const onProgress = (progress: Progress): void => report({ ...progress, kind: 'progress' });
  report({
    kind: 'final',
    done: 1,
    total: 1,
    verdict: await runFirstThread(rules, { ...questions, ...HOST, onProgress }, startSecond),
  });
}

addEventListener('message', ({ data }: MessageEvent<ProofRequest>) => void work(data).catch(reportError));

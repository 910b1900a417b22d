import type { Progress, Questions } from '../../src-shared/play/prover/prove';
import { type Host, help, lead, type Partner } from '../../src-shared/play/prover/team';
import type { Rules } from '../../src-shared/story/rules';

/** With a port, the worker helps the one at its other end. */
export interface ProofRequest {
  readonly rules: Rules;
  readonly questions: Questions;
  readonly port?: MessagePort;
}

export type ProofReport =
  | (Progress & { readonly kind: 'progress' | 'final' })
  | { readonly kind: 'recruit'; readonly seconds: number; readonly port: MessagePort };

const HOST: Host = {
  now: () => performance.now(),
  pause: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
};

function partnerAt(port: MessagePort): Partner {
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

function recruit(seconds: number): Partner {
  const { port1, port2 } = new MessageChannel();
  report({ kind: 'recruit', seconds, port: port2 }, [port2]);
  return partnerAt(port1);
}

async function work({ rules, questions, port }: ProofRequest): Promise<void> {
  if (port) return help(rules, { ...questions, ...HOST }, partnerAt(port));
  const onProgress = (progress: Progress): void => report({ ...progress, kind: 'progress' });
  report({
    kind: 'final',
    done: 1,
    total: 1,
    verdict: await lead(rules, { ...questions, ...HOST, onProgress }, recruit),
  });
}

addEventListener('message', ({ data }: MessageEvent<ProofRequest>) => void work(data).catch(reportError));

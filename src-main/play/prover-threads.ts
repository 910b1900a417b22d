import { setTimeout } from 'node:timers/promises';
import { type MessagePort, parentPort, Worker, workerData } from 'node:worker_threads';
import type { Progress, Questions } from '../../src-shared/prover/prove';
import { type Channel, type Host, runFirstThread, runSecondThread } from '../../src-shared/prover/threads';
import type { Verdict } from '../../src-shared/prover/verdict';
import type { Rules } from '../../src-shared/story/rules';
import { installedPath } from '../project/installation';

interface Assignment {
  readonly rules: Rules;
  readonly questions: Questions;
}

const HOST: Host = { now: () => performance.now(), pause: (milliseconds) => setTimeout(milliseconds) };

function channelAt(port: Worker | MessagePort): Channel {
  return { tell: (findings) => port.postMessage(findings), listen: (hear) => port.on('message', hear) };
}

/** The second thread starts the command line again, which there only loads this file. */
export function proveOnTwoThreads(
  rules: Rules,
  questions: Questions,
  onProgress: (progress: Progress) => void,
): Promise<Verdict> {
  let worker: Worker | undefined;
  return new Promise<Verdict>((resolve, reject) => {
    const startSecond = (seconds: number): Channel => {
      const proof: Assignment = { rules, questions: { ...questions, seconds } };
      worker = new Worker(installedPath('dist/main/cli.js'), { workerData: { proof } }).on('error', reject);
      return channelAt(worker);
    };
    runFirstThread(rules, { ...questions, ...HOST, onProgress }, startSecond).then(resolve, reject);
  }).finally(() => worker?.terminate());
}

const assignment: Assignment | undefined = workerData?.proof;
if (assignment && parentPort)
  void runSecondThread(assignment.rules, { ...assignment.questions, ...HOST }, channelAt(parentPort));

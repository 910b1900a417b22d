import '../../src-shared/project/no-eval';
import { isMainThread } from 'node:worker_threads';
import { draftOf } from '../data/draft';
import type { Command } from '../project/command';
import { runCommandLine } from './command-line';

const commands = import.meta.glob<readonly Command[]>(['./commands.ts', '../*/commands.ts'], {
  eager: true,
  import: 'commands',
});

if (isMainThread)
  void runCommandLine(
    { commands: Object.values(commands).flat(), readDraft: (project) => draftOf(project).read() },
    process.argv.slice(2),
  ).then((status) => {
    process.exitCode = status;
  });
else void import('../play/prover-threads');

import '../../src-shared/project/no-eval';
import { draftOf } from '../data/draft';
import type { Command } from '../project/command';
import { runCommandLine } from './command-line';

const commands = import.meta.glob<readonly Command[]>(['./commands.ts', '../*/commands.ts'], {
  eager: true,
  import: 'commands',
});

process.exitCode = await runCommandLine(
  { commands: Object.values(commands).flat(), readDraft: (project) => draftOf(project).read() },
  process.argv.slice(2),
);

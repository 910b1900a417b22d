import '../../src-shared/project/no-eval';
import { runCommandLine } from './command-line';

// A reader that has had enough, such as `head`, is no error.
process.stdout.on('error', () => process.exit());

process.exitCode = await runCommandLine(process.argv.slice(2));

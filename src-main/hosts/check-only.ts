import '../../src-shared/project/no-eval';
import { checkCommand } from '../data/check-command';
import { runCommandLine } from './command-line';

// Left to end by itself, Node would first take its heap apart.
void runCommandLine({ commands: [checkCommand] }, process.argv.slice(2)).then((status) =>
  process.stdout.write('', () => process.exit(status)),
);

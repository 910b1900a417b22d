import { execFileSync } from 'node:child_process';
import { CLI, copyFixture } from '../support/project';
import { race, ratio } from './measure';

// This has a process to itself: starting a child takes longer from a large one, which would flatter the ratio.
// So would NODE_EXTRA_CA_CERTS, which `support/project` unsets.
const sample = copyFixture('bob');
const starting = await race(
  {
    check: () => execFileSync(process.execPath, [CLI, 'check', sample]),
    node: () => execFileSync(process.execPath, ['-e', '0']),
  },
  61,
);
ratio('hatchery check on the sample, against node -e 0', starting.check, starting.node, { atMost: 4 });

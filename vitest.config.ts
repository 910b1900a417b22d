import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { leavesOutWide } from './tests/support/runs.ts';

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: 'disk', include: ['tests/{main,godot}/**/*.test.ts'] } },
      // These mock no module, so each worker loads and warms the source once for all of its files.
      { extends: true, test: { name: 'shared', include: ['tests/shared/**/*.test.ts'], isolate: false } },
    ],
    globalSetup: ['tests/support/scratch.ts'],
    setupFiles: ['tests/support/seed.ts'],
    // A worker often waits for a process or a watcher, so there is one more than there are cores.
    maxWorkers: availableParallelism() + 1,
    ...(leavesOutWide && { testNamePattern: /^(?!.*@wide)/ }),
    testTimeout: 60_000,
  },
});

import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { plainImports } from './tests/support/plain-imports.ts';
import { leavesOutWide } from './tests/support/runs.ts';

/** These mock a module, so each needs a process of its own. A worker loads and warms the source once for all the others. */
const MOCKING = ['tests/main/**/{watch,synced-document,item-identity}.test.ts'];

// A test runs much code, each part briefly, so V8 spent a quarter of the time optimising. Its flag changed in Node 22.
const OPTIMISE_LATER =
  Number.parseInt(process.versions.node, 10) < 22
    ? '--interrupt-budget=1000000'
    : '--invocation-count-for-turbofan=30000';

export default defineConfig({
  plugins: [plainImports],
  test: {
    projects: [
      { extends: true, test: { name: 'mocking', include: MOCKING } },
      { extends: true, test: { name: 'others', include: ['tests/**/*.test.ts'], exclude: MOCKING, isolate: false } },
    ],
    globalSetup: ['tests/support/scratch.ts'],
    setupFiles: ['tests/support/each-file.ts'],
    // A worker often waits for a process or a watcher, so there is one more than there are cores.
    maxWorkers: availableParallelism() + 1,
    execArgv: [OPTIMISE_LATER, '--min-semi-space-size=32', '--max-semi-space-size=32'],
    ...(leavesOutWide && { testNamePattern: /^(?!.*@wide)/ }),
    restoreMocks: true,
    unstubEnvs: true,
    testTimeout: 60_000,
  },
});

import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: ['tests/support/scratch.ts'],
    setupFiles: ['tests/support/seed.ts'],
    maxWorkers: '100%',
    testTimeout: 60_000,
  },
});

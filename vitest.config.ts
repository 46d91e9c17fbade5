import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // Most of the time goes to waiting for child processes, so even two cores take two workers.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/unit/**/*.test.ts'],
          testTimeout: process.env.PROPERTY_RUNS ? 0 : 60_000,
        },
      },
      {
        test: {
          name: 'e2e',
          include: ['test/e2e/**/*.test.ts'],
          globalSetup: 'test/support/install-consumers.ts',
          testTimeout: 180_000,
          hookTimeout: 300_000,
        },
      },
    ],
  },
});

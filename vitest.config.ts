import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Without `development`, for which micromark has a slow build that asserts and logs. We ship the other.
  ssr: { resolve: { conditions: ['node'] } },
  test: {
    include: ['{packages,rules,test}/**/*.test.ts'],
    // The default leaves one core to the main process, which has little to do.
    maxWorkers: '100%',
    // A worker loads the product once, not once a file. So a test restores what it changes, and never calls `vi.mock`.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    experimental: { fsModuleCache: true },
    // End-to-end tests start whole processes, which a busy machine makes slow.
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});

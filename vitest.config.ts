import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{packages,rules,test}/**/*.test.ts'],
    // End-to-end tests start whole processes, which a busy machine makes slow.
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});

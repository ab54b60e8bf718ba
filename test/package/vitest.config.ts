import { defineConfig } from 'vitest/config';

// These need the npm registry and actionlint, so `npm test` leaves them out.
export default defineConfig({
  test: { include: ['test/package/*.check.ts'], testTimeout: 600_000, hookTimeout: 600_000 },
});

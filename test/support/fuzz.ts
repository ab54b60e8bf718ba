import type fc from 'fast-check';

const { FUZZ_RUNS, FUZZ_SEED = 20270102, FUZZ_SECONDS } = process.env;

/** Quick and seeded by default. With `FUZZ_SECONDS`, a property gets fresh cases for that long. */
export function fuzzing(quickRuns: number) {
  if (!FUZZ_SECONDS) return { numRuns: Number(FUZZ_RUNS ?? quickRuns), seed: Number(FUZZ_SEED) };
  const seed = Number(process.env.FUZZ_SEED ?? Date.now() % 2 ** 31);
  return { numRuns: 1e9, seed, interruptAfterTimeLimit: Number(FUZZ_SECONDS) * 1000 } satisfies fc.Parameters;
}

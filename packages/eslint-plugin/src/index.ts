// What the CLI builds on. Nothing here loads ESLint until a file needs it.
export * from './fix.ts';
export * from './lint.ts';
export * from './personal.ts';
export * from './problems.ts';
export * from './results.ts';
export * from './run.ts';
export * from './settings.ts';

export { ProbeError } from './binary.ts';
export {
  type Scenario,
  type Observation,
  type RecordedText,
  type Case,
  recordText,
  readCases,
  writeCases,
} from './case.ts';
export { observeClaude, probeClaude } from './claude.ts';
export { type Difference, compare } from './compare.ts';
export { drivers, identify } from './drivers.ts';
export { predict } from './predict.ts';
export { type FileContent, type Step, type TreeSpec, type LaidOutTree, layOut, withTree } from './tree.ts';
export { trial, smallestCase } from './trial.ts';

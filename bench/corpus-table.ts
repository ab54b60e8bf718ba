import type { LaidOutTree } from '@claude-lint/probe';
import { readSnapshot, repositoryNames, withRepository } from '../test/corpus/repositories.ts';
import { geometricMean, printRow } from './measure.ts';

/** Prints a row of figures for each repository, and then their geometric means. Returns the columns. */
export async function printCorpusTable(
  shared: string,
  headings: readonly string[],
  measure: (tree: LaidOutTree) => number[] | Promise<number[]>,
): Promise<number[][]> {
  printRow('Repository', ...headings);
  const rows: number[][] = [];
  for (const name of repositoryNames(shared)) {
    rows.push(await withRepository(readSnapshot(shared, name), measure));
    printRow(name.replace('__', '/'), ...rows.at(-1)!);
  }
  const columns = headings.map((_, column) => rows.map((row) => row[column]!));
  printRow('Geometric mean', ...columns.map(geometricMean));
  return columns;
}

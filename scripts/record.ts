import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { drivers, identify, readCases, writeCases } from '@claude-lint/probe';
import { isolate } from './isolate.ts';

const USAGE = `Usage: npm run record -- BINARY [CASES.json...] [--again]

Adds what an agent's binary delivers to each case that has no recording for its version.
--again replaces the recordings that there are. The default is every case of the project for that agent.`;

const { positionals, values } = parseArgs({ allowPositionals: true, options: { again: { type: 'boolean' } } });
const [binary, ...named] = positionals.map((name) => path.resolve(name));
if (!binary) {
  console.error(USAGE);
  process.exit(2);
}
isolate();

const { agent, version, record } = await identify(binary);
const folder = path.join(import.meta.dirname, '../test/conformance/cases');
/** An agent's cases start with its id. The rest are the first agent's. */
const driverFor = (name: string) => drivers.find((driver) => name.startsWith(driver.agent)) ?? drivers[0]!;
const projectFiles = fs
  .readdirSync(folder)
  .filter((name) => driverFor(name).agent === agent)
  .map((name) => path.join(folder, name));

for (const file of named.length > 0 ? named : projectFiles) {
  const cases = readCases<unknown>(file);
  const due = cases.filter((spec) => values.again || !spec.expected?.[version]);
  for (const spec of due) {
    const recording: unknown = JSON.parse(JSON.stringify(await record(binary, spec)));
    const earlier = Object.values(spec.expected ?? {});
    if (earlier.length > 0 && !earlier.some((other) => isDeepStrictEqual(other, recording))) {
      console.log(`${spec.name}: unlike every earlier recording`);
    }
    spec.expected = { ...spec.expected, [version]: recording };
  }
  writeCases(file, cases);
  console.log(`${path.basename(file)}: recorded ${due.length} of ${cases.length} cases with ${version}`);
}

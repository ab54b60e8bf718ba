import type { Scenario } from './case.ts';

type Fails = (scenario: Scenario) => Promise<boolean>;

/** Takes out runs of items, long ones first, for as long as the rest still fails. */
async function shrink<Item>(items: Item[], fails: (rest: Item[]) => Promise<boolean>): Promise<Item[]> {
  for (let size = items.length; size > 0; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let end = items.length; end > 0; end -= size) {
      const rest = [...items.slice(0, Math.max(0, end - size)), ...items.slice(end)];
      if (await fails(rest)) items = rest;
    }
  }
  return items;
}

/** The scenario without the steps, files, links and lines that play no part in its failure. */
export async function minimise(failing: Scenario, fails: Fails): Promise<Scenario> {
  const scenario = structuredClone(failing);
  const failsWith = (change: Scenario) => fails({ ...scenario, ...change });
  const shrinkEntries = async <Value>(entries: Record<string, Value>, key: 'files' | 'symlinks') =>
    Object.fromEntries(await shrink(Object.entries(entries), (rest) => failsWith({ [key]: Object.fromEntries(rest) })));

  scenario.steps &&= await shrink(scenario.steps, (steps) => failsWith({ steps }));
  scenario.symlinks &&= await shrinkEntries(scenario.symlinks, 'symlinks');
  const files = (scenario.files = await shrinkEntries(scenario.files ?? {}, 'files'));
  for (const [name, text] of Object.entries(files)) {
    if (typeof text !== 'string') continue;
    // Front matter goes as a whole, and blank lines with the line after them.
    const lines = text.match(/^\uFEFF?---\r?\n[^]*?\n---\r?\n|\s{0,99}.+\r?\n?/g) ?? [];
    if (lines.length < 2) continue;
    const kept = await shrink(lines, (rest) => failsWith({ files: { ...files, [name]: rest.join('') } }));
    if (kept.length < lines.length) files[name] = kept.join('');
  }
  return scenario;
}

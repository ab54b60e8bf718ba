import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect } from 'vitest';
import { cli, projectRoot } from './cli.ts';
import { temporaryFolder } from './tree.ts';

export function checkoutOf(example: string): string {
  const cwd = temporaryFolder();
  fs.cpSync(`${projectRoot}examples/${example}`, cwd, { recursive: true });
  execFileSync('git', ['init', '--quiet'], { cwd });
  execFileSync('git', ['add', '--all', '--force'], { cwd });
  return cwd;
}

/** Runs a page's `console` blocks in turn, and holds the page to what they print. `vitest -u` rewrites it. */
export async function expectRealOutput(name: string, cwd: string): Promise<void> {
  const [page, home] = [projectRoot + name, temporaryFolder()];
  const replayed = fs.readFileSync(page, 'utf8').replace(/^```console\n\$ (.+)\n[^]*?^```$/gm, (_, line: string) => {
    const [program, ...args] = line.split(' ');
    const run =
      program === 'cat'
        ? { stdout: fs.readFileSync(`${cwd}/${args[0]}`, 'utf8'), stderr: '' }
        : cli(args, { cwd, home });
    return `\`\`\`console\n$ ${line}\n${run.stdout}${run.stderr}\`\`\``;
  });
  await expect(replayed).toMatchFileSnapshot(page);
}

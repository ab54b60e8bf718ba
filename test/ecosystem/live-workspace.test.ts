import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { locate } from '@claude-lint/core';
import { describe, expect, test } from 'vitest';
import { liveWorkspace, withBuffer } from '../../packages/engine/src/live-workspace.ts';
import { temporaryTree } from '../support/tree.ts';

/** Lets the file system's clock move on, so that the next look at the disk can be trusted. */
const settle = () => setTimeout(50);

describe.each([true, false])('with git: %s', (git) => {
  async function open() {
    const { repo } = temporaryTree({
      git,
      files: { 'CLAUDE.md': 'one\n', 'src/deep/a.ts': '', 'build/out.md': 'old\n', '.gitignore': 'build\n' },
    });
    fs.mkdirSync(path.join(repo, 'empty/inner'), { recursive: true });
    await settle();
    const root = locate(repo);
    const now = () => liveWorkspace(root, `${root}/CLAUDE.md`, 'lint');
    const first = now();
    expect([first.textOf(`${root}/CLAUDE.md`), first.files.length]).toEqual(['one\n', 3]);
    return { root, now, first, write: (name: string, text: string) => fs.writeFileSync(path.join(repo, name), text) };
  }

  test('is opened once while nothing that matters changes', async () => {
    const { root, now, first, write } = await open();
    write('src/deep/a.ts', 'never read');
    write('build/new.md', 'ignored');
    expect(now()).toBe(first);
    expect(liveWorkspace(root, `${root}/AGENTS.md`, 'match')).toBe(first);
  });

  test('sees each edit, however soon and at the same size, and keeps the listing', async () => {
    const { root, now, first, write } = await open();
    for (const text of ['two\n', 'six\n', 'ten\n']) {
      write('CLAUDE.md', text);
      expect(now().textOf(`${root}/CLAUDE.md`)).toBe(text);
    }
    expect(now().files).toBe(first.files);
  });

  test('sees a file come and go in a folder that held nothing', async () => {
    const { root, now, write } = await open();
    write('empty/inner/CLAUDE.md', 'new\n');
    await settle();
    expect(now().files).toContain('empty/inner/CLAUDE.md');
    fs.rmSync(`${root}/empty/inner/CLAUDE.md`);
    expect(now().files).not.toContain('empty/inner/CLAUDE.md');
  });

  test('sees a change to .gitignore, and to an ignored file that was read', async () => {
    const { root, now, first, write } = await open();
    expect(first.textOf(`${root}/build/out.md`)).toBe('old\n');
    write('build/out.md', 'new\n');
    expect(now().textOf(`${root}/build/out.md`)).toBe('new\n');
    write('.gitignore', '\n');
    expect(now().files).toContain('build/out.md');
  });

  test('recovers from a broken configuration', async () => {
    const { now, write } = await open();
    write('claude-lint.config.json', '{');
    expect(now).toThrow('not valid JSON');
    expect(now).toThrow('not valid JSON');
    write('claude-lint.config.json', '{ "layout": "symlink" }');
    expect(now().config).toEqual({ layout: 'symlink' });
  });

  test('does not keep every text that was ever typed', async () => {
    const { root, now } = await open();
    for (let key = 0; key < 1000; key++)
      withBuffer(now(), `${root}/CLAUDE.md`, `typed ${key}`).textOf(`${root}/CLAUDE.md`);
    expect(now().parts.documents!.size).toBeLessThan(300);
  });
});

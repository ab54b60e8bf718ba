// Runs the examples on each rule's page. Under a heading that starts with "Reported" or "Accepted":
// - a line with a file name in backticks, then a fence, is a file; a line in it that ends in `(× N)` stands N times;
// - "`a` links to `b`." is a symlink.
import fs from 'node:fs';
import { Document, extentOf, headingsOf } from '@claude-lint/core';
import { rules } from '@claude-lint/rules';
import { describe, expect, test } from 'vitest';
import { projectRoot } from './support/cli.ts';
import { check, type Project } from './support/rules.ts';

const FILE = /^`([^`\n]+)`\n\n(`{3,})\w*\n([^]*?)^\2$/gm;
const LINK = /^`([^`\n]+)` links to `([^`\n]+)`\.$/gm;

function projectIn(text: string): Project {
  const expand = (content: string) =>
    content.replace(/^(.*) \(× (\d+)\)\n/gm, (_, line: string, times: string) => `${line}\n`.repeat(Number(times)));
  const files = Object.fromEntries([...text.matchAll(FILE)].map((match) => [match[1]!, expand(match[3]!)]));
  const symlinks = Object.fromEntries([...text.matchAll(LINK)].map((match) => [match[1]!, match[2]!]));
  return { files, symlinks, user: Object.keys(files).some((name) => /^[~$]/.test(name)) };
}

describe.each(rules)('$name', (rule) => {
  const page = new Document(fs.readFileSync(`${projectRoot}docs/rules/${rule.name}.md`, 'utf8'));
  const examples = (kind: string) =>
    headingsOf(page)
      .filter(({ title }) => title.startsWith(kind))
      .map((heading) => ({ title: heading.title, project: projectIn(page.slice(extentOf(page, heading))) }));

  test('the page has the name, the description, every option and both kinds of example', () => {
    expect(page.text).toContain(`# ${rule.name}\n\n${rule.description}\n`);
    for (const option of Object.keys(rule.options ?? {})) expect(page.text).toContain(`\`${option}\``);
    expect(examples('Reported')).not.toEqual([]);
    expect(examples('Accepted')).not.toEqual([]);
  });

  test.for(examples('Reported'))('$title', async ({ project }) => {
    expect(await check(rule, project)).not.toEqual([]);
  });

  test.for(examples('Accepted'))('$title', async ({ project }) => {
    expect(project.files).not.toEqual({});
    expect(await check(rule, project)).toEqual([]);
  });
});

import {
  deliveredText,
  Document,
  fieldsOf,
  headingsOf,
  importsOf,
  yamlFieldsOf,
  yamlScalarsOf,
} from '@claude-lint/core';
import { run } from '@claude-lint/engine';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { factsBothWays } from '../support/facts.ts';
import { fixAndCheck } from '../support/fix-properties.ts';
import { fuzzing } from '../support/fuzz.ts';
import { snapshotOf, temporaryTree } from '../support/tree.ts';
import { memoryTexts, textsWithFrontMatter } from './messy.ts';

const noise = fc.string({
  unit: fc.constantFrom(...'@@a./\\ \t\n\n\r*_`[]()<>!-#:"\'{},|&\uFEFF\0あ', '---\n', '<!--', '-->', '```'),
  size: 'medium',
});
/** After indented code, remark wrongly starts no list with `2.` or an empty item. Parsing by sections gets that right. */
const LIST_AFTER_CODE = /(?: {4}|\t).*\s+^ {0,3}(?:\d+[.)]|[-*+]\s*$)/m;
const pathsIn = (text: string) => importsOf(new Document(text), () => true).map(({ path }) => path);

describe('fuzzing', { timeout: 3_600_000 }, () => {
  test('each import starts at an @, and parsing by sections changes no fact', () => {
    const property = fc.property(fc.oneof(memoryTexts, noise), (text) => {
      fc.pre(!LIST_AFTER_CODE.test(text));
      const { bySections, whole } = factsBothWays(text);
      expect(bySections).toEqual(whole);
      for (const { start, end } of bySections.imports) expect(text.slice(start, end)).toMatch(/^@\S/);
    });
    fc.assert(property, fuzzing(500));
  });

  test('line endings change no import', () => {
    const property = fc.property(fc.oneof(memoryTexts, noise), (saved) => {
      const text = saved.replaceAll('\r', '');
      expect(pathsIn(text.replaceAll('\n', '\r\n'))).toEqual(pathsIn(text));
    });
    fc.assert(property, fuzzing(300));
  });

  test('any front matter gives fields, with places inside it, and is never delivered', () => {
    const property = fc.property(
      fc.oneof(
        textsWithFrontMatter,
        noise.map((text) => `---\n${text}\n---\n`),
      ),
      (text) => {
        const document = new Document(text);
        const { frontMatter, bodyStart } = document;
        fc.pre(frontMatter !== undefined);
        const { data, error } = fieldsOf(frontMatter);
        expect(Object.getPrototypeOf(data)).toBe(Object.prototype);
        const scalars = yamlFieldsOf(text, frontMatter).flatMap((field) => yamlScalarsOf(text, field));
        for (const offset of [error?.offset ?? bodyStart, ...scalars.flatMap(({ start, end }) => [start, end])])
          expect(frontMatter.sourceStart <= offset && offset <= bodyStart).toBe(true);
        expect(deliveredText(document, false).length).toBeLessThanOrEqual(text.length - bodyStart);
      },
    );
    fc.assert(property, fuzzing(500));
  });

  const SOUND_FILES = {
    'docs/a.md': 'Fact A.\n',
    'docs/b.md': 'Fact B.\n',
    'docs/my notes.md': 'Fact C.\n',
    'docs/__x__.md': 'Fact D.\n',
    'src/a.ts': '',
    '.env': 'KEY=SECRET\n',
    '.claude/skills/s/ref.md': 'Fact E.\n',
  };
  /** Seen only once the front matter is in place, the line is no longer code, or the named file exists. */
  const SECOND_FAULTS = / (?:missingField|badName|unclosed|onlyNegations|missing|glob|deadImport)$/;
  const messyFiles = fc.record(
    {
      'CLAUDE.md': memoryTexts,
      'src/CLAUDE.md': memoryTexts,
      '.claude/rules/r.md': textsWithFrontMatter,
      '.claude/skills/s/SKILL.md': textsWithFrontMatter,
      '.claude/agents/a.md': textsWithFrontMatter,
    },
    { requiredKeys: [] },
  );

  test('the fixes of all rules settle, equal --diff, add no error and copy no secret', async () => {
    let fixes = 0;
    const property = fc.asyncProperty(messyFiles, fc.boolean(), fc.boolean(), async (files, unsafe, migrates) => {
      const tree = temporaryTree({ files: { ...SOUND_FILES, ...files } });
      const rules = migrates ? {} : { 'prefer-agents-md': 'off' };
      fixes += (await fixAndCheck(tree.repo, { rules }, unsafe, SECOND_FAULTS)).applied.length;
      const holders = Object.entries(snapshotOf(tree.repo)).filter(([, text]) => text.includes('SECRET'));
      expect(holders.map(([name]) => name)).toEqual(['.env']);
    });
    await fc.assert(property, fuzzing(25));
    expect(fixes).toBeGreaterThan(0);
  });
});

describe('what fuzzing found', () => {
  async function fixed(name: string, text: string): Promise<string | undefined> {
    const { repo } = temporaryTree({ files: { [name]: text, 'docs/__x__.md': 'Fact.\n', 'l/a/i': '' } });
    await run({ cwd: repo, config: { rules: { 'prefer-agents-md': 'off' } }, fix: true });
    return snapshotOf(repo)[name];
  }

  test('a comment that reaches the model is not moved to where it is stripped', async () => {
    const text = 'Text\n    <!-- Never edit the lock file. --> so @docs/__x__.md\n';
    expect(await fixed('CLAUDE.md', text)).toContain('\n    <!-- Never edit');
  });

  test('a comment in front matter that ends in mid-line is not stripped twice', () => {
    expect(deliveredText(new Document('---\n<!-- a --><!---<!--\nText\n'), false)).toBe('<!--\nText');
  });

  test('a heading may follow front matter on the same line', () => {
    expect(headingsOf(new Document('---\n---# Title\n'))).toMatchObject([{ title: 'Title' }]);
  });

  test('the native layout leaves no import of the CLAUDE.md that it removes', async () => {
    const { repo } = temporaryTree({
      files: { 'AGENTS.md': '@./CLAUDE.md\n\nBe brief.\n', 'CLAUDE.md': 'See AGENTS.md.\n' },
    });
    await fixAndCheck(repo, { layout: 'native' });
    expect(snapshotOf(repo)).toEqual({ 'AGENTS.md': 'Be brief.\n' });
  });

  test('two fixes do not feed each other', async () => {
    const rule = "---\npaths: src/*.ts\n---\n<div>\n<rules>\n@docs/b.md's\n1.  \n  text\n＠docs/b.md\n> quote";
    const { repo } = temporaryTree({ files: { '.claude/rules/r.md': rule, 'docs/b.md': 'Fact B.\n', 'src/a.ts': '' } });
    expect((await fixAndCheck(repo, {}, true)).applied.length).toBeLessThan(5);
  });

  test('a pattern keeps the brackets at its two ends', async () => {
    expect(await fixed('.claude/rules/r.md', '---\npaths: [lang]/**/[id]\n---\nText\n')).toContain(
      'paths: "[lang]/**/[id]"',
    );
  });
});

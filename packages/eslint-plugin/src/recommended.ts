// The recommended preset is one object, since ESLint takes no nested list, but it has the work of three: instruction files
// get all of it, other Markdown must not be parsed as JavaScript, and every file needs the plugin, or ESLint aborts at a
// block such as `{ rules: { 'claude-lint/…': 'error' } }`.
import fs from 'node:fs';
import { hasMarkdownExtension, locate, toNative, UserError } from '@claude-lint/core';
import { eslintConfigFor } from '@claude-lint/engine';
import type { Linter } from 'eslint';
import { asPatterns, isInstructionFile } from './instruction-files.ts';
import { MARKDOWN_RULES_OFF } from './markdown-rules.ts';

const MARKDOWN_GLOB = /\*\.(?:\{[\w,]{0,80})?\bmd\b/;
const MARKDOWN_TOOL = /(?:from|import|require)[ (]{1,3}['"][^'"\n]{0,80}(?:markdown|mdx|parser-plain|antfu)/;

/**
 * Whether the user's configuration takes Markdown with no language for it. A preset is not shown the blocks beside it, so
 * this goes by the configuration's text.
 */
function lacksLanguage(file: string): boolean {
  const config = hasMarkdownExtension(file) && eslintConfigFor(locate(file));
  const text = config ? fs.readFileSync(toNative(config), 'utf8') : '';
  return MARKDOWN_GLOB.test(text) && !MARKDOWN_TOOL.test(text);
}

const codeFiles = new Set<string>();

/** ESLint merges once for all files that match the same blocks, so code could get our language and go unlinted. */
export function refuseCode(file: string): void {
  if (!codeFiles.has(file)) return;
  throw new UserError(
    'This file matches the same blocks as an instruction file. Write `...claudeLint.configs.recommended`, with the dots.',
  );
}

export function recommendedFrom({ plugins, ...preset }: Linter.Config): Linter.Config & Iterable<Linter.Config> {
  const forMarkdown = { ...preset, rules: { ...MARKDOWN_RULES_OFF, ...preset.rules } };
  /** The file that ESLint is matching, once it is known to be no instruction file. */
  let other: string | undefined;
  const restore = () => Object.assign(recommended, forMarkdown);
  const isTaken = (file: string) => {
    restore();
    other = isInstructionFile(file) ? undefined : file;
    return other === undefined;
  };
  const isLeft = (file: string) => {
    const isOther = file === other;
    other = undefined;
    return isOther && !lacksLanguage(file);
  };

  const recommended: Linter.Config = {
    name: 'claude-lint/recommended',
    // `**/*` applies to the files that other blocks take, and takes none itself.
    files: [...asPatterns(isTaken), '**/*'],
    // ESLint reads this between the two patterns, and merges the object straight after. So for a file that is not
    // Markdown, the object can shed all but the plugin. A copy, as `extends` makes, keeps the plain list.
    get ignores() {
      if (other === undefined || hasMarkdownExtension(other)) return asPatterns(isLeft);
      codeFiles.add(other);
      other = undefined;
      for (const key of Object.keys(forMarkdown)) Reflect.deleteProperty(recommended, key);
      queueMicrotask(restore);
      return [];
    },
    plugins,
    ...forMarkdown,
  };

  const asList = () => [{ name: 'claude-lint/plugin', plugins }, { ...recommended }].values();
  return Object.defineProperty(recommended, Symbol.iterator, { value: asList }) as ReturnType<typeof recommendedFrom>;
}

import { Document } from '@claude-lint/core';
import type { File, Language, RulesConfig, SourceLocation } from '@eslint/core';
import {
  CallMethodStep,
  ConfigCommentParser,
  Directive,
  type DirectiveType,
  TextSourceCodeBase,
} from '@eslint/plugin-kit';
import { LANGUAGE_OPTION_STAND_INS, ROOT_STAND_INS, SOURCE_CODE_STAND_INS } from './javascript-stand-ins.ts';

interface Node {
  type: 'root' | 'html';
  value: string;
  position: { start: SourceLocation['start'] & { offset: number }; end: SourceLocation['end'] & { offset: number } };
}

const DIRECTIVE = /<!--\s*(eslint(?:-enable|-disable(?:-line|-next-line)?)?(?=\s|-->)(?:(?!<!--)[^])*?)-->/g;
const commentParser = new ConfigCommentParser();

function nodeAt(document: Document, type: Node['type'], start: number, end: number, value = ''): Node {
  const point = (offset: number) => ({ ...document.positionAt(offset), offset });
  return { type, value, position: { start: point(start), end: point(end) } };
}

/** Rules ask `core` for the parts of the tree that they need, so ESLint is shown only the root and nothing is parsed here. */
class InstructionSourceCode extends TextSourceCodeBase {
  readonly #document: Document;

  constructor(text: string, ast: Node) {
    super({ text, ast, lineEndingPattern: /\r\n?|\n/ });
    this.#document = new Document(text);
    Object.assign(this, SOURCE_CODE_STAND_INS);
  }

  override getParent(): undefined {
    return undefined;
  }

  /** Calling `root` by name, and visiting no node, keeps JavaScript rules that listen for `*` asleep. */
  override traverse(): CallMethodStep[] {
    return [new CallMethodStep({ target: 'root', args: [this.ast] })];
  }

  getInlineConfigNodes(): Node[] {
    const document = this.#document;
    return [...document.text.matchAll(DIRECTIVE)]
      .filter(({ index }) => document.nodesAt(index).at(-1)?.type === 'html')
      .map((match) => nodeAt(document, 'html', match.index, match.index + match[0].length, match[1]!.trim()));
  }

  getDisableDirectives() {
    const directives = this.#comments().flatMap(({ node, label, value, justification }) => {
      if (label === 'eslint') return [];
      return new Directive({ type: label.slice('eslint-'.length) as DirectiveType, node, value, justification });
    });
    return { directives, problems: [] };
  }

  applyInlineConfig() {
    const configs: { config: { rules: RulesConfig }; loc: SourceLocation }[] = [];
    const problems: { ruleId: null; message: string; loc: SourceLocation }[] = [];
    for (const { node, value } of this.#comments().filter(({ label }) => label === 'eslint')) {
      const parsed = commentParser.parseJSONLikeConfig(value);
      if (parsed.ok) configs.push({ config: { rules: parsed.config }, loc: node.position });
      else problems.push({ ruleId: null, message: parsed.error.message, loc: node.position });
    }
    return { configs, problems };
  }

  #comments() {
    return this.getInlineConfigNodes().flatMap((node) => {
      const directive = commentParser.parseDirective(node.value);
      return directive
        ? { node, label: directive.label, value: directive.value, justification: directive.justification }
        : [];
    });
  }
}

export const language = {
  fileType: 'text',
  lineStart: 1,
  columnStart: 1,
  nodeTypeKey: 'type',
  defaultLanguageOptions: LANGUAGE_OPTION_STAND_INS,
  // Options that other Markdown plugins set are merged into ours, so any are accepted.
  validateLanguageOptions() {},
  parse({ body }: File) {
    const text = String(body);
    return { ok: true, ast: { ...nodeAt(new Document(text), 'root', 0, text.length), ...ROOT_STAND_INS } };
  },
  createSourceCode: ({ body }: File, { ast }: { ast: Node }) => new InstructionSourceCode(String(body), ast),
} as unknown as Language;

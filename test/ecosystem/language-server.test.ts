// Drives the language server that VS Code, Neovim and others use for ESLint.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { TreeSpec } from '@claude-lint/probe';
import { expect, onTestFinished, test } from 'vitest';
import { createMessageConnection } from 'vscode-jsonrpc/node';
import { projectRoot } from '../support/cli.ts';
import { eslintConfig } from '../support/hosts.ts';
import { temporaryTree } from '../support/tree.ts';
import { FIXABLE, SECRET, STUB } from './samples.ts';

interface Point {
  line: number;
  character: number;
}

interface Range {
  start: Point;
  end: Point;
}

interface Diagnostic {
  code: string;
  severity: number;
  range: Range;
}

interface CodeAction {
  title: string;
  command: { command: string; arguments: unknown[] };
}

interface EditRequest {
  edit: { documentChanges: { edits: { range: Range; newText: string }[] }[] };
}

function offsetOf(text: string, { line, character }: Point): number {
  return text.split('\n', line).reduce((offset, before) => offset + before.length + 1, character);
}

async function startEditor(files: TreeSpec['files'], name: string) {
  const { repo } = temporaryTree({ files: { ...files, 'eslint.config.mjs': eslintConfig() } });
  const bin = `${projectRoot}node_modules/vscode-langservers-extracted/bin/vscode-eslint-language-server`;
  const server = spawn(process.execPath, [bin, '--stdio'], { cwd: repo, stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = createMessageConnection(server.stdout, server.stdin);
  onTestFinished(() => {
    connection.dispose();
    server.kill();
  });

  const workspaceFolder = { uri: pathToFileURL(repo).href, name: 'repo' };
  const settings = {
    validate: 'on',
    onIgnoredFiles: 'off',
    nodePath: `${projectRoot}node_modules`,
    experimental: {},
    problems: { shortenToSingleLine: false },
    codeAction: { disableRuleComment: { enable: false }, showDocumentation: { enable: false } },
    rulesCustomizations: [],
    workspaceFolder,
  };
  connection.onRequest('workspace/configuration', () => [settings]);
  connection.listen();
  const capabilities = { workspace: { configuration: true, applyEdit: true } };
  await connection.sendRequest('initialize', { processId: null, rootUri: workspaceFolder.uri, capabilities });
  await connection.sendNotification('initialized', {});

  const uri = pathToFileURL(path.join(repo, name)).href;
  let [text, version] = ['', 0];
  await connection.sendNotification('textDocument/didOpen', {
    textDocument: { uri, languageId: 'markdown', version, text },
  });

  const diagnose = async () =>
    (await connection.sendRequest<{ items: Diagnostic[] }>('textDocument/diagnostic', { textDocument: { uri } })).items;

  return {
    write(file: string, content: string) {
      fs.mkdirSync(path.dirname(path.join(repo, file)), { recursive: true });
      fs.writeFileSync(path.join(repo, file), content);
    },
    remove: (file: string) => fs.rmSync(path.join(repo, file)),

    async type(typed: string) {
      text = typed;
      const change = { textDocument: { uri, version: ++version }, contentChanges: [{ text }] };
      await connection.sendNotification('textDocument/didChange', change);
    },

    /** Each diagnostic's rule, severity and marked text. */
    async marks() {
      return (await diagnose()).map(({ code, severity, range: { start, end } }) => {
        return [code, severity === 1 ? 'error' : 'warning', text.slice(offsetOf(text, start), offsetOf(text, end))];
      });
    },

    /** The buffer after the first diagnostic's code action that runs `command`. */
    async after(command: string) {
      const [diagnostic] = await diagnose();
      const request = { textDocument: { uri }, range: diagnostic!.range, context: { diagnostics: [diagnostic] } };
      const actions = await connection.sendRequest<CodeAction[]>('textDocument/codeAction', request);
      const edited = new Promise<EditRequest>((resolve) => {
        connection.onRequest('workspace/applyEdit', (edit: EditRequest) => (resolve(edit), { applied: true }));
      });
      const action = actions.find((candidate) => candidate.command.command === command);
      await connection.sendRequest('workspace/executeCommand', action!.command);
      const { range, newText } = (await edited).edit.documentChanges[0]!.edits[0]!;
      return text.slice(0, offsetOf(text, range.start)) + newText + text.slice(offsetOf(text, range.end));
    },
  };
}

test('an unsaved buffer gets diagnostics at the right range, a suggestion and a quick fix', async () => {
  const editor = await startEditor(
    { ...STUB, ...FIXABLE.files, 'AGENTS.md': '\uFEFFSaved text.\n', '.env': 'KEY=1\n' },
    'AGENTS.md',
  );

  await editor.type('🎉 設定は @.env にあります\n');
  expect(await editor.marks()).toEqual([[SECRET, 'warning', '@.env']]);
  expect(await editor.after('eslint.applySuggestion')).toBe('🎉 設定は .env にあります\n');

  await editor.type(`# 👩‍💻 手引き\r\n\r\n${FIXABLE.text}`);
  expect(await editor.marks()).toEqual([[FIXABLE.rule, 'error', FIXABLE.marked]]);
  expect(await editor.after('eslint.applySingleFix')).toBe(`# 👩‍💻 手引き\r\n\r\n${FIXABLE.fixed}`);
});

test('the next lint is right after another file is created, edited or deleted', async () => {
  const editor = await startEditor({ 'AGENTS.md': 'Nothing yet.\n', 'notes.md': '', '.env': 'KEY=1\n' }, 'notes.md');
  const secret = [[SECRET, 'warning', '@.env']];
  await editor.type('See @.env first.\n');
  expect(await editor.marks()).toEqual([]);

  editor.write('AGENTS.md', '@notes.md\n');
  expect(await editor.marks()).toEqual(secret);

  editor.remove('AGENTS.md');
  expect(await editor.marks()).toEqual([]);

  editor.write('.claude/rules/new.md', '@../../notes.md\n');
  expect(await editor.marks()).toEqual(secret);

  editor.write('claude-lint.config.json', JSON.stringify({ rules: { [SECRET]: 'error' } }));
  expect(await editor.marks()).toEqual([[SECRET, 'error', '@.env']]);
});

test('a file that was never saved is linted', async () => {
  const editor = await startEditor({ '.env': 'KEY=1\n' }, 'CLAUDE.md');
  await editor.type('See @.env first.\n');
  expect(await editor.marks()).toContainEqual([SECRET, 'warning', '@.env']);
});

import { expect, test } from 'vitest';
import { estimateTokens } from './tokens.ts';

// The counts are those of @anthropic-ai/tokenizer 0.0.4.
test.for([
  {
    language: 'English',
    counted: 50,
    text: '## Testing\n\n- Run `npm test` before each commit, and fix what fails.\n- Keep fixtures in `test/fixtures/`; never edit generated files by hand.\n- Ask before adding a dependency to `package.json`.',
  },
  {
    language: 'Japanese',
    counted: 84,
    text: '## テスト\n\n- コミットの前に必ず `npm test` を実行し、失敗したテストを修正してください。\n- 生成されたファイルを手で編集してはいけません。\n- 依存関係を追加する前に確認してください。',
  },
  {
    language: 'Chinese',
    counted: 50,
    text: '## 测试\n\n- 每次提交之前必须运行 `npm test`，并修复失败的测试。\n- 不要手动编辑生成的文件。\n- 添加依赖之前请先确认。',
  },
])('a short $language text is estimated within 30%', ({ counted, text }) => {
  expect(Math.abs(estimateTokens(text) / counted - 1)).toBeLessThan(0.3);
});

test('no text costs nothing', () => {
  expect(estimateTokens('')).toBe(0);
});

import path from 'node:path';
import type { DeliveredFile } from './case.ts';
import type { Content, MessagesRequest } from './mock-api.ts';
import type { LaidOutTree } from './tree.ts';

/** What follows the last file of a message. */
const END_OF_FILES =
  /\n *<\/system-reminder>|\n# (?:currentDate|userEmail|gitStatus)\n|\n<(?:total_tokens|persisted-output)>/;
const TRUNCATION_NOTICE = /^> Only the start of this file is shown|<\/persisted-output>/m;

function textsOf(content: Content | undefined): string[] {
  if (typeof content === 'string') return [content];
  return (content ?? []).flatMap((block) => block.text ?? textsOf(block.content));
}

/** Every piece of text in a request's messages, tool results included. */
export function textsIn(request: MessagesRequest): string[] {
  return request.messages.flatMap((message) => textsOf(message.content));
}

/** The agent quotes the memory index and may add an overflow warning. Neither is the file's text. */
function unquoteMemoryIndex(body: string): string {
  const text = body.startsWith('Each line') ? body.slice(body.indexOf('\n\n') + 2).replace(/^> ?/gm, '') : body;
  return text.split(/\n(?:> )?WARNING: MEMORY\.md/)[0] ?? '';
}

/** The instruction files in a request, in order. */
export function filesIn(request: MessagesRequest, tree: LaidOutTree): DeliveredFile[] {
  const base = tree.base.replace(/[^\w/]/g, '\\$&');
  const header = new RegExp(`(?:^|\\n|: )Contents of ((?:${base}|\\.\\.)[/\\\\].*?)(?: \\([^()\\n]*\\))?:\\n\\n`, 'g');
  return textsIn(request).flatMap((text) => {
    const headers = [...text.matchAll(header)];
    return headers.map((match, index): DeliveredFile => {
      const name = tree.nameOf(path.resolve(tree.cwd, match[1] ?? ''));
      const [body = ''] = text.slice(match.index + match[0].length, headers[index + 1]?.index).split(END_OF_FILES);
      const ownText = name.endsWith('/MEMORY.md') ? unquoteMemoryIndex(body) : body;
      const file = { path: name, text: ownText.trim().replaceAll(tree.repo, '$REPO') };
      return TRUNCATION_NOTICE.test(ownText) ? { ...file, truncated: true } : file;
    });
  });
}

/** The entries of the skill listing whose name holds `part`. */
export function skillsIn(request: MessagesRequest, part: string): string[] {
  return textsIn(request)
    .flatMap((text) => text.split('\n'))
    .filter((line) => line.startsWith('- ') && line.split(': ')[0]?.includes(part))
    .map((line) => line.slice(2));
}

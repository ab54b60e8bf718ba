const NOTE = '<!-- CLAUDE.md and AGENTS.md hold the same text. After editing either, run `claude-lint --fix`. -->';

export const noted = (text: string, eol = '\n') => NOTE + eol + eol + text;

/** The two files of a mirror, for a folder that is given with its slash. */
export function mirror(text: string, folder = ''): Record<string, string> {
  const both = noted(text, text.includes('\r') ? '\r\n' : '\n');
  return { [`${folder}AGENTS.md`]: both, [`${folder}CLAUDE.md`]: both };
}

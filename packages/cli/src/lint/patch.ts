import { colours, printable } from '../terminal.ts';

function paint(line: string): string {
  if (/^(?:diff |--- |\+\+\+ )/.test(line)) return colours.bold(line);
  if (line.startsWith('@@')) return colours.cyan(line);
  return line.startsWith('+') ? colours.green(line) : line.startsWith('-') ? colours.red(line) : line;
}

/** A patch for people to read. Only the exact one is fit for `git apply`. */
export function readablePatch(patch: string): string {
  return patch
    .split(/\r?\n/)
    .map((line) => paint(printable(line)))
    .join('\n');
}

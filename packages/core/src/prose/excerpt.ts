import { collapseSpace } from '../markdown/text.ts';

/** The start of a user's text, on one line, for a message to quote. */
export function excerpt(text: string, length = 60): string {
  const characters = [...collapseSpace(text.trimStart().slice(0, length * 8))];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

/** "1 file", "2 files". */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${withCommas(amount)} ${amount === 1 ? noun : plural}`;
}

/** "a, b, c and 4 more". */
export function listSome(names: readonly string[], most = 3): string {
  const shown = names.length > most ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : (shown[0] ?? '');
}

/** "12,345", without the start-up cost of `Intl`. */
export function withCommas(amount: number): string {
  return String(amount).replace(/\B(?=(?:\d{3}){1,6}$)/g, ',');
}

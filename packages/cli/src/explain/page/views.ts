import type { PageData, PageFile, Stretch } from './data.ts';
import { element, fill, number } from './dom.ts';

export const tokensOf = (files: readonly PageFile[]) => files.reduce((sum, { tokens }) => sum + tokens, 0);

/** The bar is for the eye and the pointer. Its files are in the list too, for the keyboard and screen readers. */
export function bar(
  title: string,
  present: readonly PageFile[],
  lapsed: readonly PageFile[],
  scale: number,
  link: (node: HTMLElement, file: PageFile) => void,
): HTMLElement {
  const segmentOf = (file: PageFile, state: string) => {
    const name = file.path
      .split('/')
      .slice(/(?:^|\/)[A-Z]+\.md$/.test(file.path) ? -2 : -1)
      .join('/');
    const segment = element('div', `segment ${file.tone} ${state}`, element('span', '', name));
    segment.style.width = `${(100 * file.tokens) / scale}%`;
    segment.title = `${file.path}: ~${number(file.tokens)} tokens`;
    link(segment, file);
    return segment;
  };
  const track = fill(element('div', 'track'), [
    ...present.map((file) => segmentOf(file, '')),
    ...lapsed.map((file) => segmentOf(file, 'lapsed')),
  ]);
  track.ariaHidden = 'true';
  const total = element('div', 'total', element('b', '', `~${number(tokensOf(present))}`), ' tokens');
  return element('div', 'bar', element('div', 'moment', title), track, total);
}

function row(tag: 'button' | 'div', path: string, detail: string, reason: string): HTMLElement {
  const parts = [element('span', 'path', path), element('span', 'size', detail), element('span', 'reason', reason)];
  return element(tag, 'row', ...parts);
}

export function fileRow(file: PageFile): HTMLElement {
  const button = row('button', file.path, number(file.tokens), file.reason);
  button.classList.add(file.tone);
  button.style.setProperty('--hops', String(file.hops));
  return button;
}

export function absenceRow({ path, reason }: PageData['absences'][number]): HTMLElement {
  return row('div', path, '', reason);
}

export function group(title: string, rows: readonly HTMLElement[], otherwise: string): HTMLElement {
  const items = rows.map((one) => element('li', '', one));
  const body = items.length > 0 ? fill(element('ul', ''), items) : element('p', 'empty', otherwise);
  return element('section', '', element('h2', '', title), body);
}

export function textNodes(stretches: readonly Stretch[]): (Node | string)[] {
  return stretches.flatMap(([text, hiddenBecause]) => {
    if (!hiddenBecause) return text;
    const struck = text.trimEnd();
    const part = element('span', 'hidden-part', element('span', 'tag', hiddenBecause), element('del', '', struck));
    // The part is a block, which ends its own line.
    return [part, text.slice(struck.length).replace(/^.*\r?\n/, '')];
  });
}

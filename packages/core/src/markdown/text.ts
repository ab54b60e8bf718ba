/** UTF-16 offsets into a file's whole text, byte-order mark included. `end` is exclusive. */
export interface Range {
  start: number;
  end: number;
}

export interface Splice extends Range {
  text: string;
}

export const BOM = '\uFEFF';

export function bomLength(text: string): number {
  return text.startsWith(BOM) ? 1 : 0;
}

export function contains(range: Range, offset: number): boolean {
  return range.start <= offset && offset < range.end;
}

/** The index of the last item that starts at or before `offset`, or -1. */
export function indexAt(items: readonly Range[], offset: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle]!.start <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export interface Line extends Range {
  /** Where the next line starts: `end` plus the line ending. */
  next: number;
}

export function splitLines(text: string, from = 0): Line[] {
  const lines: Line[] = [];
  const ending = /\r\n?|\n/g;
  let start = (ending.lastIndex = from);
  for (let match; (match = ending.exec(text)); start = ending.lastIndex) {
    lines.push({ start, end: match.index, next: ending.lastIndex });
  }
  lines.push({ start, end: text.length, next: text.length });
  return lines;
}

/** The splices must not overlap. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = '';
  let copied = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(copied, splice.start) + splice.text;
    copied = splice.end;
  }
  return result + text.slice(copied);
}

export function* offsetsOf(text: string, needle: string, from = 0): Generator<number> {
  for (let at = text.indexOf(needle, from); at !== -1; at = text.indexOf(needle, at + needle.length)) yield at;
}

export function collapseSpace(text: string): string {
  return text.trim().replace(/\s+/g, ' ');
}

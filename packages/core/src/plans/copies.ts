// How often a file's text arrives, so that the proof can refuse a plan that doubles it.
import type { Delivery } from '../agent/delivery.ts';
import { addTo, cached, memoize, memoizeByKey } from '../memo.ts';
import { ownerOf } from '../workspace/launch-folders.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Differences, Line } from './differences.ts';
import { countLines } from './lines.ts';

type Text = readonly Line[];

const MOST_COUNTERS = 100;

const ownerAt = memoizeByKey<Workspace, string>(ownerOf);

const numbersOf = (text: Text) => new Set(text.map(({ written }) => written));

/** Gives the number of `texts` that hold most of a text's lines. */
function counterOf(texts: readonly Text[]): (text: Text) => number {
  const holders = new Map<number, number[]>();
  texts.forEach((text, index) => numbersOf(text).forEach((number) => addTo(holders, number, index)));
  return memoize((text: Text) => {
    const numbers = numbersOf(text);
    const hits = [...numbers].flatMap((number) => holders.get(number) ?? []);
    return [...countLines(hits).values()].filter((count) => count * 2 > numbers.size).length;
  });
}

/** Only files of one folder are compared: what two folders both say is their authors' doing. */
export class Copies {
  readonly #ids = new Map<Text, number>();
  /** Every start below a folder brings that folder's texts again, so the latest counts are kept. */
  readonly #counters = new Map<string, (text: Text) => number>();

  constructor(private readonly differences: Differences) {}

  /** Gives the number of `files` that hold most of a file's `lines`. */
  among(side: Workspace, files: readonly Delivery[]): (file: Delivery, lines: Text) => number {
    const ownersOf = ({ entry, realPath }: Delivery) =>
      entry === realPath ? [ownerAt(side, entry)] : [...new Set([ownerAt(side, entry), ownerAt(side, realPath)])];
    const byOwner = new Map<string, Delivery[]>();
    for (const file of files) for (const owner of ownersOf(file)) addTo(byOwner, owner, file);
    const counters = new Map<string, (text: Text) => number>();
    return (file, lines) => {
      const owners = ownersOf(file);
      const neighbours = () => [...new Set(owners.flatMap((owner) => byOwner.get(owner) ?? []))];
      return cached(counters, owners.join('\0'), () => this.#counterFor(side, neighbours()))(lines);
    };
  }

  #counterFor(side: Workspace, files: readonly Delivery[]): (text: Text) => number {
    const texts = files.map((file) => this.differences.linesIn(side, file));
    const key = texts.map((text) => cached(this.#ids, text, () => this.#ids.size)).join();
    if (this.#counters.size > MOST_COUNTERS) this.#counters.clear();
    return cached(this.#counters, key, () => counterOf(texts));
  }
}

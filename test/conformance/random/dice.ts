import { createHash } from 'node:crypto';

/** Random choices that a seed repeats. */
export class Dice {
  #throws = 0;

  constructor(private readonly seed: number) {}

  below(limit: number): number {
    return createHash('md5').update(`${this.seed}/${this.#throws++}`).digest().readUInt32BE() % limit;
  }

  chance(percent: number): boolean {
    return this.below(100) < percent;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }

  /** Between `least` and `most` results of `make`. */
  several<Item>(least: number, most: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: least + this.below(most - least + 1) }, (_, index) => make(index));
  }
}

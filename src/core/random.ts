const GOLDEN_GAMMA = 0x9e3779b9 | 0;

/** A reversible 32-bit hash in which every input bit affects every output bit. */
function mix(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x7feb352d);
  word = Math.imul(word ^ (word >>> 15), 0x846ca68b);
  return word ^ (word >>> 16);
}

/**
 * Derives a child's key from its parent's: a tree's from the seed, or a child node's from its parent node. A node's
 * random draws depend only on its key, so cutting a tree equals growing it smaller, on any number of threads.
 */
export const branchKey = (key: number, branch: number): number => mix(mix(key) ^ Math.imul(branch + 1, GOLDEN_GAMMA));

/** A stream of random numbers, seeded by a key. */
export class Draws {
  // An array, because Electron boxes a 32-bit integer that is kept in a field.
  private readonly state = new Int32Array(1);

  restart(key: number): this {
    this.state[0] = key;
    return this;
  }

  /** From 0 up to but not including 1. */
  fraction(): number {
    this.state[0] = (this.state[0] + GOLDEN_GAMMA) | 0;
    return (mix(this.state[0]) >>> 0) * 2 ** -32;
  }

  below(count: number): number {
    return (this.fraction() * count) | 0;
  }

  /** Shuffles the first `count` items in place. */
  shuffle(items: Int32Array | Uint32Array | Float64Array, count = items.length): void {
    for (let last = count - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = items[other];
      items[other] = items[last];
      items[last] = item;
    }
  }
}

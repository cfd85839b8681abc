const lowestBit = (word: number): number => 31 - Math.clz32(word & -word);

/**
 * The bins that a node's rows occupy, as a bitmap in levels: a bit of `groups` for each word in use, and a bit of the
 * caller's summary for each stretch of groups. Listing them in order costs what the node holds, and nothing is sorted.
 */
export class BinSet {
  private readonly words: Int32Array;
  private readonly groups: Int32Array;
  private readonly stretchShift: number;

  constructor(largestBin: number) {
    this.stretchShift = Math.max(10, 27 - Math.clz32(largestBin));
    this.words = new Int32Array(1 << this.stretchShift);
    this.groups = new Int32Array(1 << (this.stretchShift - 5));
  }

  /** Returns the bit that the caller adds to its summary, which it keeps in a local so that it stays in a register. */
  mark(bin: number): number {
    this.words[bin >> 5] |= 1 << bin;
    this.groups[bin >> 10] |= 1 << (bin >> 5);
    return 1 << (bin >> this.stretchShift);
  }

  /** Writes the marked bins in ascending order, clears them and returns how many there were. */
  drain(summary: number, bins: Int32Array): number {
    const { words, groups } = this;
    const groupShift = this.stretchShift - 10;
    let count = 0;
    for (; summary !== 0; summary &= summary - 1) {
      const first = lowestBit(summary) << groupShift;
      for (let group = first; group < first + (1 << groupShift); group++) {
        for (let used = groups[group]; used !== 0; used &= used - 1) {
          const word = (group << 5) | lowestBit(used);
          for (let bits = words[word]; bits !== 0; bits &= bits - 1) bins[count++] = (word << 5) | lowestBit(bits);
          words[word] = 0;
        }
        groups[group] = 0;
      }
    }
    return count;
  }
}

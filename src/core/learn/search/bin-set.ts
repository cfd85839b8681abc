import { scratch } from './scratch';

// The set of bins that a node's rows occupy, as a three-level bitmap. `binWords` has a bit for each bin, `binGroups` a
// bit for each word, and the caller's 32-bit summary a bit for each "stretch" of bins. Listing the bins in order takes
// time in proportion to their number, with no sort.

/** Up to 32 bins the summary is the whole bitmap. Up to bin 1,024 a stretch is one word, and groups are not needed. */
export const BIN = 0;
const WORD = 5;

export const lowestBit = (word: number): number => 31 - Math.clz32(word & -word);

export function countBits(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** How many of a bin's low bits the summary ignores, so that its 32 bits tell the bins from `low` to `high` apart. */
export function stretchFor(low: number, high: number): number {
  if (high - low < 32) return BIN;
  return high < 1024 ? WORD : Math.max(10, 27 - Math.clz32(high));
}

/** Returns the bit that the caller adds to its summary, which it keeps in a local so that it stays in a register. */
export function markBin(bin: number, stretch: number): number {
  if (stretch === BIN) return 1 << bin;
  scratch.binWords[bin >> 5] |= 1 << bin;
  if (stretch !== WORD) scratch.binGroups[bin >> 10] |= 1 << (bin >> 5);
  return 1 << (bin >> stretch);
}

/** Writes the marked bins to `bins` in ascending order, unmarks them and returns how many there were. */
export function listBins(summary: number, stretch: number): number {
  if (stretch === WORD) return listWords(0, summary, 0);
  const { binGroups } = scratch;
  let count = 0;
  for (; summary !== 0; summary &= (summary - 1) | 0) {
    const first = lowestBit(summary) << (stretch - 10);
    for (let group = first; group < first + (1 << (stretch - 10)); group++) {
      count = listWords(group, binGroups[group], count);
      binGroups[group] = 0;
    }
  }
  return count;
}

function listWords(group: number, used: number, count: number): number {
  const { binWords } = scratch;
  for (; used !== 0; used &= (used - 1) | 0) {
    const word = (group << 5) | lowestBit(used);
    count = listWord(binWords[word], word << 5, count);
    binWords[word] = 0;
  }
  return count;
}

/** Appends to the `count` listed bins those of a word whose lowest bit is the bin `first`. */
export function listWord(bits: number, first: number, count: number): number {
  for (; bits !== 0; bits &= (bits - 1) | 0) scratch.bins[count++] = (first + lowestBit(bits)) | 0;
  return count;
}

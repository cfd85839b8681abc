import { scratch } from './scratch';

// The bins that a node's rows occupy, as a bitmap in levels: a bit of `binGroups` for each word in use, and a bit of
// the caller's summary for each stretch of groups. Listing them in order costs what the node holds; nothing is sorted.

/** Up to 1,024 bins, a stretch is one word, and groups are not needed. */
const WORD = 5;

const lowestBit = (word: number): number => 31 - Math.clz32(word & -word);

/** How many of a bin's low bits the summary ignores, so that its 32 bits reach the highest bin. */
export const stretchFor = (highestBin: number): number =>
  highestBin < 1024 ? WORD : Math.max(10, 27 - Math.clz32(highestBin));

/** Returns the bit that the caller adds to its summary, which it keeps in a local so that it stays in a register. */
export function markBin(bin: number, stretch: number): number {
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
  const { bins, binWords } = scratch;
  for (; used !== 0; used &= (used - 1) | 0) {
    const word = (group << 5) | lowestBit(used);
    for (let bits = binWords[word]; bits !== 0; bits &= (bits - 1) | 0) bins[count++] = (word << 5) | lowestBit(bits);
    binWords[word] = 0;
  }
  return count;
}

import type { SpellingPiece } from './block';
import { EMPTY_HASH, type HashIndex, hashWith } from './hash-index';

const BATCH = 256;

/** Hears of a text, by its number, and of its slot in the index. */
type Visit = (number: number, start: number, hash: number, slot: number) => void;

/**
 * Looks texts of the heap up in an index of labels. Among millions, each step would wait for memory, so the texts go in
 * batches, and what each will need is first read in a loop with no branch, where the waits overlap.
 */
export class TextFinder {
  private readonly numbers = new Uint32Array(BATCH);
  private readonly starts = new Uint32Array(BATCH);
  private readonly hashes = new Int32Array(BATCH);
  private count = 0;
  private wanted = 0;
  /** Only so that those reads are not optimised away. */
  private fetched = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly index: HashIndex,
    /** The start of each item of the index. */
    public labels: Uint32Array,
  ) {}

  /** Visits those of a piece's spellings that belong to a part of the index. */
  findSpellings({ text, count }: SpellingPiece, part: number, visit: Visit): void {
    for (let spelling = 0, start = text.byteOffset; spelling < count; spelling++) {
      start = this.add(spelling, start, part);
      if (this.count === BATCH) this.flush(visit);
    }
    this.flush(visit);
  }

  /** Puts the first `count` labels into the index, as far as they belong to this part. */
  indexLabels(count: number, part: number): void {
    const { bytes, labels, index } = this;
    const put: Visit = (label, _, hash, slot) => index.put(slot, hash, label);
    for (let first = 0; first < count; first += BATCH) {
      const end = Math.min(first + BATCH, count);
      for (let label = first; label < end; label++) this.fetched ^= bytes[labels[label]];
      for (let label = first; label < end; label++) this.add(label, labels[label], part);
      this.flush(put);
    }
  }

  /** Returns the place after the text. */
  private add(number: number, start: number, part: number): number {
    const { bytes, count } = this;
    let hash = EMPTY_HASH;
    let at = start;
    for (let byte = bytes[at++]; byte !== 0; byte = bytes[at++]) hash = hashWith(hash, byte);
    this.numbers[count] = number;
    this.starts[count] = start;
    this.hashes[count] = hash;
    this.count += Number(this.index.partOf(hash) === part);
    return at;
  }

  private flush(visit: Visit): void {
    const { index, labels, numbers, starts, hashes, count } = this;
    for (let at = 0; at < count; at++) this.fetched ^= labels[Math.max(0, index.likeliest(hashes[at]))];
    for (let at = 0; at < count; at++) {
      this.wanted = starts[at];
      visit(numbers[at], starts[at], hashes[at], index.slotOf(hashes[at], this.isWanted));
    }
    this.count = 0;
  }

  private readonly isWanted = (label: number): boolean => {
    const { bytes, wanted } = this;
    const other = this.labels[label];
    if (other === wanted) return true;
    for (let at = 0; bytes[wanted + at] === bytes[other + at]; at++) if (bytes[wanted + at] === 0) return true;
    return false;
  };
}

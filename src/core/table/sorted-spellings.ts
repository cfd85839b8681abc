import { shared } from '../shared-arrays';
import type { SpellingPiece } from './block';

/** Set on a spelling's number where it differs from the one before it in a sorted list. */
export const STARTS_LEVEL = 2 ** 31;

const STRIDE_BITS = 6;

/**
 * The spellings of all of a column's pieces, numbered in one series and left in the UTF-8 that holds them. A Map of
 * millions of identifiers would take many times their size.
 */
export class Spellings {
  readonly count: number;
  /** The number of each piece's first spelling, and the count. */
  readonly firsts: Uint32Array;
  /** The piece of every 64th spelling. */
  private readonly nearPieces: Uint32Array;

  constructor(private readonly pieces: readonly SpellingPiece[]) {
    const firsts = (this.firsts = new Uint32Array(pieces.length + 1));
    pieces.forEach(({ offsets }, piece) => (firsts[piece + 1] = firsts[piece] + offsets.length - 1));
    this.count = firsts[pieces.length];
    this.nearPieces = new Uint32Array(Math.ceil(this.count / 2 ** STRIDE_BITS));
    for (let stride = 0, piece = 0; stride < this.nearPieces.length; stride++) {
      while (firsts[piece + 1] <= stride << STRIDE_BITS) piece++;
      this.nearPieces[stride] = piece;
    }
  }

  pieceOf(spelling: number): number {
    let piece = this.nearPieces[spelling >>> STRIDE_BITS];
    while (this.firsts[piece + 1] <= spelling) piece++;
    return piece;
  }

  /** 1 + the byte at a depth of a spelling, or 0 past its end. */
  private key(spelling: number, depth: number): number {
    const piece = this.pieceOf(spelling);
    const { text, offsets } = this.pieces[piece];
    const code = spelling - this.firsts[piece];
    const at = offsets[code] + depth;
    return at < offsets[code + 1] ? text[at] + 1 : 0;
  }

  private length(spelling: number): number {
    const piece = this.pieceOf(spelling);
    const { offsets } = this.pieces[piece];
    return offsets[spelling - this.firsts[piece] + 1] - offsets[spelling - this.firsts[piece]];
  }

  /**
   * Sorts spellings in place by their bytes, which is code point order, with a three-way radix quicksort. Marks the
   * first of each run of equal ones with STARTS_LEVEL, and returns their count and room for their text.
   */
  sort(list: Uint32Array): { levelCount: number; bytes: Uint8Array } {
    let levelCount = 0;
    let size = 0;
    const ranges: number[] = [];
    const visit = (start: number, end: number, depth: number, areEqual: boolean) => {
      if (end - start > 1 && !areEqual) ranges.push(start, end, depth);
      else if (end > start) {
        levelCount++;
        size += this.length(list[start]);
        list[start] += STARTS_LEVEL;
      }
    };
    visit(0, list.length, 0, false);
    while (ranges.length > 0) {
      const depth = ranges.pop() ?? 0;
      const end = ranges.pop() ?? 0;
      const start = ranges.pop() ?? 0;
      const pivot = this.key(list[(start + end) >>> 1], depth);
      let below = start;
      let above = end;
      for (let at = start; at < above;) {
        const spelling = list[at];
        const key = this.key(spelling, depth);
        if (key < pivot) {
          list[at++] = list[below];
          list[below++] = spelling;
        } else if (key > pivot) {
          list[at] = list[--above];
          list[above] = spelling;
        } else at++;
      }
      visit(start, below, depth, false);
      visit(above, end, depth, false);
      visit(below, above, depth + 1, pivot === 0);
    }
    return { levelCount, bytes: shared(Uint8Array, size) };
  }
}

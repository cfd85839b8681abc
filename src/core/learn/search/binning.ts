import type { Codes } from '../../shared-arrays';
import type { Histogram } from './histogram';
import { scratch } from './scratch';

const BIN_BITS = 8;
/** A node this small gets 32 bins over its own range of codes. So few bins would hurt accuracy in larger nodes. */
const SMALL_NODE_ROWS = 128;
const SMALL_BIN_BITS = 5;
const ABOVE_ALL_CODES = 0x3fffffff;

/**
 * Bins a number or date column for one node. Bins cover only the range that reaches the node, so they get finer with
 * each split on the column.
 */
export class Binning {
  /** A bin is a code divided by 2^shift and rounded up. */
  shift = 0;
  private low = 0;
  private high = 0;

  /** Unless `isCoarse`, every code is a bin. */
  constructor(private readonly isCoarse: boolean) {}

  /** Sums the node by the column, and returns how many bins are occupied. */
  fill(histogram: Histogram, codes: Codes, feature: number): number {
    this.low = scratch.low[feature];
    this.high = scratch.high[feature];
    const isWide = this.high - this.low >= 1 << SMALL_BIN_BITS;
    const shift = (this.shift = isWide && this.isCoarse ? this.coarsen(histogram, codes) : 0);
    const roundUp = (1 << shift) - 1;
    return histogram.fill(codes, shift, (this.low + roundUp) >> shift, (this.high + roundUp) >> shift);
  }

  private coarsen({ start, size }: Histogram, codes: Codes): number {
    if (size > SMALL_NODE_ROWS) return shiftFor(this.high - this.low, BIN_BITS);
    this.measure(codes, start, start + size);
    const range = this.high - this.low;
    // The margin leaves room for a part of a bin at either end.
    return shiftFor(range + (range >> 4), SMALL_BIN_BITS);
  }

  /** Narrows the range to the codes of these rows, with no branch on their values. */
  private measure(codes: Codes, start: number, end: number): void {
    const { rows } = scratch;
    let belowLeast = ABOVE_ALL_CODES;
    let greatest = 1;
    for (let i = start; i < end; i++) {
      const code = codes[rows[i]];
      // Subtracting 1 wraps the missing code around, from below every other code to above them.
      const under = (((code - 1) & ABOVE_ALL_CODES) - belowLeast) | 0;
      const over = (greatest - code) | 0;
      belowLeast = (belowLeast + (under & (under >> 31))) | 0;
      greatest = (greatest - (over & (over >> 31))) | 0;
    }
    this.low = belowLeast < greatest ? belowLeast + 1 : greatest;
    this.high = greatest;
  }
}

function shiftFor(range: number, bits: number): number {
  const excess = 32 - bits - Math.clz32(range);
  return excess & ~(excess >> 31);
}

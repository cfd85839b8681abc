// A row's gradient and hessian are rounded to whole numbers and packed into one double. A histogram's cell then takes
// one addition, and sums are exact in any order. Only the choice of splits sees the rounding.

import { type BinnedRows, BINS_PER_WORD } from './bins';
import { addSparse } from './sparse-bins';

export const GRADIENT_UNIT = 0x800_0000;
/** Scaled absolute values sum to these over all rows. That is half the range; the rest is room for rounding. */
const BUDGET = { gradient: 2 ** 25, hessian: 2 ** 26 };
/** Adding and subtracting it rounds to a whole number. */
const ROUNDER = 0x18_0000_0000_0000;

export const gradientOf = (packed: number): number => Math.floor(packed * (1 / GRADIENT_UNIT));
export const hessianOf = (packed: number): number => packed - gradientOf(packed) * GRADIENT_UNIT;

export interface Scales {
  hessian: number;
  chanceGain: number;
}

/** Packs these rows. Returns the hessians' scale factor, and what a split gains by chance on the packed scale. */
export function packRows(
  gradient: Float64Array,
  hessian: Float64Array,
  rows: Int32Array,
  packed: Float64Array,
): Scales {
  let squares = 0;
  let gradients = 0;
  let hessians = 0;
  for (let i = 0; i < rows.length; i++) {
    gradients += Math.abs(gradient[rows[i]]);
    squares += gradient[rows[i]] * gradient[rows[i]];
    hessians += hessian[rows[i]];
  }
  const gradientScale = BUDGET.gradient / Math.max(gradients, 1e-200);
  const hessianScale = BUDGET.hessian / Math.max(hessians, 1e-200);

  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    // This never rounds to 0, so a bin whose sum is 0 is empty.
    const curvature = hessian[row] * hessianScale + 0.75 + ROUNDER - ROUNDER;
    packed[row] = (gradient[row] * gradientScale + ROUNDER - ROUNDER) * GRADIENT_UNIT + curvature;
  }
  return { hessian: hessianScale, chanceGain: (squares * gradientScale ** 2) / BUDGET.hessian };
}

function addWord(
  histogram: Float64Array,
  words: Int32Array,
  rows: Int32Array,
  packed: Float64Array,
  count: number,
  offsets: Int32Array,
  first: number,
): void {
  const a = offsets[first];
  const b = offsets[first + 1];
  const c = offsets[first + 2];
  const d = offsets[first + 3];
  for (let i = 0; i < count; i++) {
    const word = words[rows[i]];
    const sum = packed[i];
    histogram[(a + (word & 255)) | 0] += sum;
    histogram[(b + ((word >> 8) & 255)) | 0] += sum;
    histogram[(c + ((word >> 16) & 255)) | 0] += sum;
    histogram[(d + (word >>> 24)) | 0] += sum;
  }
}

/** Sums a node's rows by the bins of every column. */
export class HistogramFiller {
  private readonly offsets: Int32Array;
  private readonly gathered: Float64Array;

  constructor(private readonly binned: BinnedRows) {
    const { dense, words, histogramSize } = binned;
    // The unused bytes of the last word count into spare cells.
    this.offsets = Int32Array.from(
      { length: BINS_PER_WORD * Math.ceil(dense.length / BINS_PER_WORD) },
      (_, place) => dense.at(place)?.offset ?? histogramSize - 1 - (place % BINS_PER_WORD),
    );
    this.gathered = new Float64Array(words[0].length);
  }

  /** Returns the sum of all the rows. */
  fill(histogram: Float64Array, packed: Float64Array, rows: Int32Array): number {
    const { gathered, offsets } = this;
    const { words, sparse } = this.binned;
    let total = 0;
    for (let i = 0; i < rows.length; i++) total += gathered[i] = packed[rows[i]];
    histogram.fill(0);
    for (let word = 0; BINS_PER_WORD * word < offsets.length; word++) {
      addWord(histogram, words[word], rows, gathered, rows.length, offsets, BINS_PER_WORD * word);
    }
    addSparse(histogram, sparse, rows, gathered, total);
    return total;
  }
}

export function subtractHistogram(whole: Float64Array, part: Float64Array): void {
  for (let cell = 0; cell < whole.length; cell++) whole[cell] -= part[cell];
}

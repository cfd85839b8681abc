// A row's gradient and hessian are rounded to whole numbers and packed into one double. A histogram's cell then takes
// one addition, and sums are exact in any order. Only the choice of splits sees the rounding.

import { type BinnedRows, BINS_PER_WORD } from './bins';

export const GRADIENT_UNIT = 2 ** 27;
/** What all rows' sizes add up to, which leaves as much room again for rounding. */
const BUDGET = { gradient: 2 ** 25, hessian: 2 ** 26 };
/** Adding and subtracting it rounds to a whole number. */
const ROUNDER = 1.5 * 2 ** 52;

export const gradientOf = (packed: number): number => Math.floor(packed * (1 / GRADIENT_UNIT));
export const hessianOf = (packed: number): number => packed - gradientOf(packed) * GRADIENT_UNIT;

/** Packs these rows, and returns what a hessian of 1 has become. */
export function packRows(
  gradient: Float64Array,
  hessian: Float64Array,
  rows: Int32Array,
  packed: Float64Array,
): number {
  let [gradients, hessians] = [0, 0];
  for (let i = 0; i < rows.length; i++) {
    gradients += Math.abs(gradient[rows[i]]);
    hessians += hessian[rows[i]];
  }
  const gradientScale = BUDGET.gradient / Math.max(gradients, 1e-200);
  const exactScale = BUDGET.hessian / Math.max(hessians, 1e-200);
  // A whole scale keeps hessians of 1 exact.
  const hessianScale = exactScale > 1 ? Math.floor(exactScale) : exactScale;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const curvature = hessian[row] * hessianScale + ROUNDER - ROUNDER;
    packed[row] = (gradient[row] * gradientScale + ROUNDER - ROUNDER) * GRADIENT_UNIT + curvature + +(curvature === 0);
  }
  return hessianScale;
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
    const { columns, words, histogramSize } = binned;
    // The unused bytes of the last word count into spare cells.
    this.offsets = Int32Array.from(
      { length: BINS_PER_WORD * words.length },
      (_, feature) => columns.at(feature)?.offset ?? histogramSize - 1 - (feature % BINS_PER_WORD),
    );
    this.gathered = new Float64Array(words[0].length);
  }

  /** Returns the sum of all the rows. */
  fill(histogram: Float64Array, packed: Float64Array, rows: Int32Array): number {
    const { gathered, offsets } = this;
    const { words } = this.binned;
    let total = 0;
    for (let i = 0; i < rows.length; i++) total += gathered[i] = packed[rows[i]];
    histogram.fill(0);
    for (let word = 0; word < words.length; word++) {
      addWord(histogram, words[word], rows, gathered, rows.length, offsets, BINS_PER_WORD * word);
    }
    return total;
  }
}

export function subtractHistogram(whole: Float64Array, part: Float64Array): void {
  for (let cell = 0; cell < whole.length; cell++) whole[cell] -= part[cell];
}

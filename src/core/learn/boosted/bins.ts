import type { CodedColumn } from '../../prepare/features/training-set';
import { shared } from '../../shared-arrays';
import { type SparseBins, sparseBins, type SparseColumn, sparseColumn } from './sparse-bins';

export const MOST_BINS = 255;
export const BINS_PER_WORD = 4;

/** A column in at most 255 bins, numbered from 1. Bin 0 holds the missing values. */
export interface BinnedColumn {
  bins: number;
  /** Where its bins begin in a histogram. */
  offset: number;
  binOfCode: Uint8Array;
  /** Which of `words` holds its bins, and at which bit. */
  word: number;
  shift: number;
}

export interface BinnedRows {
  columns: BinnedColumn[];
  /** Each 32-bit word holds one row's bins for four columns, so one read updates four histograms. */
  words: Int32Array[];
  /** The columns that are not sparse, in the order in which they fill the first words. */
  dense: BinnedColumn[];
  sparse: SparseBins;
  histogramSize: number;
}

function countCodes({ codes, largest }: CodedColumn): Uint32Array {
  const counts = new Uint32Array(largest + 1);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  return counts;
}

/** Makes bins with about equal row counts. A common value gets its own bin, and the others share the rest. */
function binOrdered(counts: Uint32Array, mostBins: number, binOfCode: Uint8Array): void {
  const largest = counts.length - 1;
  const total = counts.reduce((sum, count) => sum + count, -counts[0]);
  const isCommon = (code: number) => code <= largest && counts[code] * mostBins >= total;
  let [rowsLeft, binsLeft] = [total, mostBins];
  for (let code = 1; code <= largest; code++) {
    if (isCommon(code)) [rowsLeft, binsLeft] = [rowsLeft - counts[code], binsLeft - 1];
  }
  for (let code = 1, bin = 1, rows = 0; code <= largest; code++) {
    binOfCode[code] = bin;
    if (!isCommon(code)) rows += counts[code];
    const isFull = largest <= mostBins || isCommon(code) || isCommon(code + 1) || rows * binsLeft >= rowsLeft;
    if (!isFull || bin === MOST_BINS) continue;
    [rowsLeft, binsLeft] = [rowsLeft - rows, Math.max(1, binsLeft - +(rows > 0))];
    rows = 0;
    bin++;
  }
}

/** Past 255 levels, the rarest share the last bin. */
function binLevels(counts: Uint32Array, binOfCode: Uint8Array): void {
  const commonestFirst = [...counts.keys()].slice(1).sort((a, b) => counts[b] - counts[a] || a - b);
  commonestFirst.forEach((code, place) => (binOfCode[code] = Math.min(place + 1, MOST_BINS)));
}

/** Returns each code's bin, and the number of rows in each bin. */
function binColumn(column: CodedColumn, mostBins: number) {
  const binOfCode = shared(Uint8Array, column.largest + 1);
  const counts = countCodes(column);
  if (column.isCategory) binLevels(counts, binOfCode);
  else binOrdered(counts, mostBins, binOfCode);
  const binCounts = new Array<number>(binOfCode.reduce((most, bin) => Math.max(most, bin)) + 1).fill(0);
  counts.forEach((count, code) => (binCounts[binOfCode[code]] += count));
  return { binOfCode, binCounts };
}

export function binRows(coded: CodedColumn[], mostBins: number): BinnedRows {
  const rowCount = coded[0].codes.length;
  const dense: number[] = [];
  const sparse: (SparseColumn & { feature: number })[] = [];
  let histogramSize = 0;
  const columns = coded.map((column, feature): BinnedColumn => {
    const { binOfCode, binCounts } = binColumn(column, mostBins);
    const offset = histogramSize;
    histogramSize += binCounts.length;
    const cells = sparseColumn(binCounts, offset);
    if (cells) sparse.push({ ...cells, feature });
    else dense.push(feature);
    return { bins: binCounts.length - 1, offset, binOfCode, word: 0, shift: 0 };
  });
  const binAt = (feature: number, row: number) => columns[feature].binOfCode[coded[feature].codes[row]];

  // Sparse columns are packed into words too, because partitioning a node's rows reads them.
  const words: Int32Array[] = [];
  for (const features of [dense, sparse.map(({ feature }) => feature)]) {
    features.forEach((feature, place) => {
      const column = columns[feature];
      column.shift = 8 * (place % BINS_PER_WORD);
      if (column.shift === 0) words.push(shared(Int32Array, rowCount));
      column.word = words.length - 1;
      const word = words[column.word];
      for (let row = 0; row < rowCount; row++) word[row] |= binAt(feature, row) << column.shift;
    });
  }
  return {
    columns,
    words,
    dense: dense.map((feature) => columns[feature]),
    sparse: sparseBins(sparse, rowCount, (place, row) => binAt(sparse[place].feature, row)),
    histogramSize: histogramSize + BINS_PER_WORD,
  };
}

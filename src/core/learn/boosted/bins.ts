import type { CodedColumn } from '../../prepare/features/training-set';
import { shared } from '../../shared-arrays';

export const MOST_BINS = 255;
export const BINS_PER_WORD = 4;

/** A column in at most 255 bins, numbered from 1. Bin 0 holds the missing values. */
export interface BinnedColumn {
  bins: number;
  /** Where its bins begin in a histogram. */
  offset: number;
  binOfCode: Uint8Array;
}

export interface BinnedRows {
  columns: BinnedColumn[];
  /** A word for each row holds its bins of four columns, so that one read feeds four sums. */
  words: Int32Array[];
  histogramSize: number;
}

function countCodes({ codes, largest }: CodedColumn): Uint32Array {
  const counts = new Uint32Array(largest + 1);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  return counts;
}

/** Bins of about equal rows. A common value gets a bin of its own, and the other values share the rest. */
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

export function binRows(coded: CodedColumn[], mostBins: number): BinnedRows {
  const words: Int32Array[] = [];
  let histogramSize = 0;
  const columns = coded.map((column, feature): BinnedColumn => {
    const { codes } = column;
    const binOfCode = shared(Uint8Array, column.largest + 1);
    if (column.isCategory) binLevels(countCodes(column), binOfCode);
    else binOrdered(countCodes(column), mostBins, binOfCode);
    const word = (words[Math.floor(feature / BINS_PER_WORD)] ??= shared(Int32Array, codes.length));
    const shift = shiftOf(feature);
    for (let row = 0; row < codes.length; row++) word[row] |= binOfCode[codes[row]] << shift;
    const bins = binOfCode.reduce((most, bin) => Math.max(most, bin));
    const offset = histogramSize;
    histogramSize += bins + 1;
    return { bins, offset, binOfCode };
  });
  return { columns, words, histogramSize: histogramSize + BINS_PER_WORD };
}

export const shiftOf = (feature: number): number => 8 * (feature % BINS_PER_WORD);

import { type Codes, shared, sharedCodes, sharedCopy } from '../shared-arrays';
import { Sorter } from '../sorted-order';
import { countLevels } from './levels';
import { type Column, isOrdered } from './table';

/** Some rows of a column, each as the rank of its value among their distinct values: from 1, or 0 where missing. */
export interface Ranks {
  codes: Codes;
  /** The value of each rank: a number, or the index of a level of the column. Entry 0 is unused. */
  values: Float64Array;
}

/** Returns a function that ranks any column over these rows. Each call may overwrite the previous result. */
export function ranker(rows: Uint32Array): (column: Column) => Ranks {
  let sorter: Sorter | undefined;
  return (column) => {
    if (isOrdered(column)) return rankWith((sorter ??= new Sorter(rows.length + 1)), column.values, rows);
    const values = Float64Array.from({ length: countLevels(column.levels) + 1 }, (_, code) => code - 1);
    return rankSubset({ codes: column.codes, values }, rows);
  };
}

/**
 * Copies the ranks into shared memory, in the smallest integer type, so that they outlast the next call to a ranker.
 */
export function keepRanks({ codes, values }: Ranks): Ranks {
  const kept = { codes: sharedCodes(codes.length, values.length - 1), values: sharedCopy(Float64Array, values) };
  kept.codes.set(codes);
  return kept;
}

export const rankColumn = (column: Column, rows: Uint32Array): Ranks => keepRanks(ranker(rows)(column));

export const rankNumbers = (all: Float32Array | Float64Array, rows: Uint32Array): Ranks =>
  keepRanks(rankWith(new Sorter(rows.length + 1), all, rows));

/** The sorter holds one extra number, -Infinity, which sorts first and takes the unused rank 0. */
function rankWith(sorter: Sorter, all: Float32Array | Float64Array, rows: Uint32Array): Ranks {
  copyRows(all, rows, sorter.numbers);
  sorter.sort();
  const codes = new Uint32Array(sorter.numbers.buffer, 0, rows.length).fill(0);
  return { codes, values: sorter.sorted.subarray(0, numberDistinct(sorter, codes) + 1) };
}

function copyRows(all: Float32Array | Float64Array, rows: Uint32Array, numbers: Float64Array): void {
  numbers[0] = -Infinity;
  for (let i = 0; i < rows.length; i++) numbers[i + 1] = all[rows[i]] + 0;
}

/** Moves the distinct values to the front, and returns how many there are. */
function numberDistinct({ sorted, pairs }: Sorter, codes: Uint32Array): number {
  let rank = 0;
  sorted[0] = NaN;
  for (let i = 1; i < sorted.length && sorted[i] === sorted[i]; i++) {
    const value = sorted[i];
    rank += +(value !== sorted[rank]);
    sorted[rank] = value;
    codes[pairs[2 * i + 1] - 1] = rank;
  }
  return rank;
}

/** The ranks that these positions would have on their own, found without sorting again. */
export function rankSubset({ codes, values }: Ranks, positions: Uint32Array): Ranks {
  const rankOf = new Int32Array(values.length);
  for (let i = 0; i < positions.length; i++) rankOf[codes[positions[i]]] = 1;
  rankOf[0] = 0;
  let count = 0;
  for (let code = 1; code < rankOf.length; code++) if (rankOf[code] !== 0) rankOf[code] = ++count;
  const subset = { codes: sharedCodes(positions.length, count), values: shared(Float64Array, count + 1) };
  for (let code = 1; code < rankOf.length; code++) subset.values[rankOf[code]] = values[code];
  for (let i = 0; i < positions.length; i++) subset.codes[i] = rankOf[codes[positions[i]]];
  return subset;
}

/** How many rows have each rank; entry 0 counts the missing. */
export function rankCounts({ codes, values }: Ranks, weights?: Float64Array): Float64Array {
  const counts = new Float64Array(values.length);
  for (let i = 0; i < codes.length; i++) counts[codes[i]] += weights ? weights[i] : 1;
  return counts;
}

export function recode(codes: Codes, newCodes: Int32Array, largest: number): Codes {
  const recoded = sharedCodes(codes.length, largest);
  for (let i = 0; i < codes.length; i++) recoded[i] = newCodes[codes[i]];
  return recoded;
}

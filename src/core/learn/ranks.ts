import { type Codes, shared, sharedCodes } from '../shared-arrays';
import { sortedOrder } from '../sorted-order';
import { labelCount } from '../table/labels';
import { type Column, isOrdered } from '../table/table';

/** Some rows of a column, each as the rank of its value among their distinct values: from 1, or 0 where missing. */
export interface Ranks {
  codes: Codes;
  /** The value of each rank: a number, or the index of a level of the column. Entry 0 is unused. */
  values: Float64Array;
}

export function rankColumn(column: Column, rows: Uint32Array): Ranks {
  if (isOrdered(column)) return rankNumbers(column.values, rows);
  const values = Float64Array.from({ length: labelCount(column.levels) + 1 }, (_, code) => code - 1);
  return rankSubset({ codes: column.codes, values }, rows);
}

export function rankNumbers(all: Float32Array | Float64Array, rows: Uint32Array): Ranks {
  const numbers = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) numbers[i] = all[rows[i]];
  const order = sortedOrder(numbers);
  const distinct = new Float64Array(rows.length + 1).fill(NaN, 0, 1);
  const ranks = new Int32Array(rows.length);
  let rank = 0;
  for (let i = 0; i < order.length; i++) {
    const value = numbers[order[i]];
    if (value !== value) break;
    if (value !== distinct[rank]) distinct[++rank] = value;
    ranks[order[i]] = rank;
  }
  const result = { codes: sharedCodes(rows.length, rank), values: shared(Float64Array, rank + 1) };
  result.codes.set(ranks);
  result.values.set(distinct.subarray(0, rank + 1));
  return result;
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
export function rankCounts({ codes, values }: Ranks): Int32Array {
  const counts = new Int32Array(values.length);
  for (let i = 0; i < codes.length; i++) counts[codes[i]]++;
  return counts;
}

export function recode(codes: Codes, newCodes: Int32Array, largest: number): Codes {
  const recoded = sharedCodes(codes.length, largest);
  for (let i = 0; i < codes.length; i++) recoded[i] = newCodes[codes[i]];
  return recoded;
}

import { seededShuffle } from '../prepare/shuffle';
import type { Scored } from './scored';

export interface ResidualPoint {
  /** The row of the table, counted from 0. */
  row: number;
  actual: number;
  predicted: number;
  /** Actual minus predicted. */
  residual: number;
}

/** Every scored row, or a seeded random `most` of them, in the table's order. `rows` are their rows of the table. */
export function sampleResiduals(scored: Scored, rows: Uint32Array, most: number, seed: number): ResidualPoint[] {
  const { y, predictions } = scored;
  const candidates = new Uint32Array(y.length);
  let count = 0;
  for (let index = 0; index < y.length; index++) if (!Number.isNaN(predictions[index])) candidates[count++] = index;
  if (count > most) seededShuffle(seed)(candidates.subarray(0, count));
  return Array.from(candidates.subarray(0, Math.min(count, most)).sort(), (index) => ({
    row: rows[index],
    actual: y[index],
    predicted: predictions[index],
    residual: y[index] - predictions[index],
  }));
}

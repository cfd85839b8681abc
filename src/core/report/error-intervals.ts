import type { Scored } from '../evaluate/scored';

export type Bounds = [low: number, high: number];

const Z_95 = 1.959964;
/** The normal approximation is not to be trusted on fewer rows. */
const LEAST_ROWS = 10;

/** The 95% interval of a mean loss, by the delta method on its logarithm, since losses are positive and skewed. */
function meanLossBounds(losses: Float64Array): Bounds | null {
  const mean = losses.reduce((sum, loss) => sum + loss, 0) / losses.length;
  if (losses.length < LEAST_ROWS || mean === 0) return null;
  const variance = losses.reduce((sum, loss) => sum + (loss - mean) ** 2, 0) / (losses.length - 1);
  const factor = Math.exp((Z_95 * Math.sqrt(variance / losses.length)) / mean);
  return [mean / factor, mean * factor];
}

export function errorIntervals({ y, predictions }: Scored): { rmse: Bounds | null; mae: Bounds | null } {
  const errors = y.map((actual, row) => Math.abs(actual - predictions[row])).filter((error) => !Number.isNaN(error));
  const squared = meanLossBounds(errors.map((error) => error * error));
  return { rmse: squared && [Math.sqrt(squared[0]), Math.sqrt(squared[1])], mae: meanLossBounds(errors) };
}

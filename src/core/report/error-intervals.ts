import type { Interval } from '../evaluate/certainty';
import type { Scored } from '../evaluate/scored';

const Z_95 = 1.959964;
/** The normal approximation is not to be trusted on fewer rows. */
const LEAST_ROWS = 10;

/** The 95% interval of a mean loss, by the delta method on its logarithm, since losses are positive and skewed. */
function meanLossInterval(losses: Float64Array): Interval | null {
  const mean = losses.reduce((sum, loss) => sum + loss, 0) / losses.length;
  if (losses.length < LEAST_ROWS || mean === 0) return null;
  const variance = losses.reduce((sum, loss) => sum + (loss - mean) ** 2, 0) / (losses.length - 1);
  const factor = Math.exp((Z_95 * Math.sqrt(variance / losses.length)) / mean);
  return [mean / factor, mean * factor];
}

export function errorIntervals({ y, predictions }: Scored): { rmse: Interval | null; mae: Interval | null } {
  const errors = y.map((actual, row) => Math.abs(actual - predictions[row])).filter((error) => !Number.isNaN(error));
  const squared = meanLossInterval(errors.map((error) => error * error));
  return { rmse: squared && [Math.sqrt(squared[0]), Math.sqrt(squared[1])], mae: meanLossInterval(errors) };
}

import { effectiveRows, meanOf, varianceOf } from '../prepare/weights';
import type { Interval } from '../evaluate/certainty';
import type { Scored } from '../evaluate/scored';

const Z_95 = 1.959964;
/** The normal approximation is not to be trusted on fewer rows. */
const LEAST_ROWS = 10;

/** The 95% interval of a mean loss, by the delta method on its logarithm, since losses are positive and skewed. */
function meanLossInterval(losses: Float64Array, weights?: Float64Array): Interval | null {
  const mean = meanOf({ y: losses, weights });
  const rows = effectiveRows({ y: losses, weights });
  if (rows < LEAST_ROWS || mean === 0) return null;
  const variance = varianceOf({ y: losses, weights });
  const factor = Math.exp((Z_95 * Math.sqrt(variance / (rows - 1))) / mean);
  return [mean / factor, mean * factor];
}

export function errorIntervals({ y, weights: all, predictions }: Scored): {
  rmse: Interval | null;
  mae: Interval | null;
} {
  const errors = y.map((actual, row) => Math.abs(actual - predictions[row])).filter((error) => !Number.isNaN(error));
  const weights = all?.filter((_, row) => !Number.isNaN(predictions[row]));
  const squared = meanLossInterval(
    errors.map((error) => error * error),
    weights,
  );
  return { rmse: squared && [Math.sqrt(squared[0]), Math.sqrt(squared[1])], mae: meanLossInterval(errors, weights) };
}

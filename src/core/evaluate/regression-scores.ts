import { type DevianceMetrics, devianceMetrics } from './deviance';
import type { Scored } from './scored';

/** The deviances are present under the Poisson criterion. */
export interface RegressionMetrics extends Partial<DevianceMetrics> {
  rows: number;
  mse: number | null;
  rmse: number | null;
  mae: number | null;
  /** Null where the target does not vary. */
  r2: number | null;
  /** Set under the absolute-error criterion, where MAE is the headline metric and the baseline is the median. */
  ofMedians?: boolean;
}

export const regressionMetrics = (scored: Scored): RegressionMetrics => ({
  ...errorMetrics(scored),
  ...(scored.target.loss === 'poisson' && devianceMetrics(scored)),
  ...(scored.target.loss === 'absolute-error' && { ofMedians: true }),
});

function errorMetrics({ y, weights, predictions }: Scored): RegressionMetrics {
  let rows = 0;
  let weighed = 0;
  let squared = 0;
  let absolute = 0;
  // The target is measured from its first value, so that a constant one has a spread of exactly 0.
  let origin = 0;
  let total = 0;
  for (let row = 0; row < y.length; row++) {
    if (Number.isNaN(predictions[row])) continue;
    if (rows++ === 0) origin = y[row];
    const error = y[row] - predictions[row];
    const weight = weights ? weights[row] : 1;
    weighed += weight;
    squared += weight * error * error;
    absolute += weight * Math.abs(error);
    total += weight * (y[row] - origin);
  }
  if (rows === 0) return { rows, mse: null, rmse: null, mae: null, r2: null };

  const mean = total / weighed;
  let spread = 0;
  for (let row = 0; row < y.length; row++) {
    const deviation = y[row] - origin - mean;
    if (!Number.isNaN(predictions[row])) spread += (weights ? weights[row] : 1) * deviation * deviation;
  }
  const mse = squared / weighed;
  return { rows, mse, rmse: Math.sqrt(mse), mae: absolute / weighed, r2: spread === 0 ? null : 1 - squared / spread };
}

import { poissonDeviance } from '../model/impurity';
import type { Scored } from './scored';

export interface DevianceMetrics {
  /** The mean Poisson deviance. */
  deviance: number | null;
  /** The share of the deviance about the mean that the predictions remove; null where the target does not vary. */
  devianceExplained: number | null;
}

/** A prediction of 0 would make any count above it infinitely wrong, so it is raised to this share of the mean. */
const LEAST_SHARE = 1e-6;

export function devianceMetrics({ y, predictions }: Scored): DevianceMetrics {
  let rows = 0;
  let total = 0;
  for (let row = 0; row < y.length; row++) {
    if (Number.isNaN(predictions[row])) continue;
    if (y[row] < 0) return { deviance: null, devianceExplained: null };
    rows++;
    total += y[row];
  }
  if (rows === 0) return { deviance: null, devianceExplained: null };
  const mean = total / rows;
  let left = 0;
  let spread = 0;
  for (let row = 0; row < y.length; row++) {
    if (Number.isNaN(predictions[row])) continue;
    left += poissonDeviance(y[row], predictions[row] > 0 || y[row] === 0 ? predictions[row] : LEAST_SHARE * mean);
    spread += poissonDeviance(y[row], mean);
  }
  return { deviance: left / rows, devianceExplained: spread > 1e-12 * total ? 1 - left / spread : null };
}

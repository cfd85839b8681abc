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

export function devianceMetrics({ y, weights, exposure, predictions }: Scored): DevianceMetrics {
  let [whole, exposed, total] = [0, 0, 0];
  for (let row = 0; row < y.length; row++) {
    if (Number.isNaN(predictions[row])) continue;
    if (y[row] < 0) return { deviance: null, devianceExplained: null };
    const weight = weights ? weights[row] : 1;
    whole += weight;
    exposed += weight * (exposure ? exposure[row] : 1);
    total += weight * y[row];
  }
  if (whole === 0) return { deviance: null, devianceExplained: null };
  let left = 0;
  let spread = 0;
  for (let row = 0; row < y.length; row++) {
    if (Number.isNaN(predictions[row])) continue;
    const weight = weights ? weights[row] : 1;
    // This row's expected count if all rows had the same rate.
    const mean = (total / exposed) * (exposure ? exposure[row] : 1);
    const expected = predictions[row] > 0 || y[row] === 0 ? predictions[row] : LEAST_SHARE * mean;
    left += weight * poissonDeviance(y[row], expected);
    spread += weight * poissonDeviance(y[row], mean);
  }
  return { deviance: left / whole, devianceExplained: spread > 1e-12 * total ? 1 - left / spread : null };
}

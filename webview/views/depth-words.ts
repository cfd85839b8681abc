import { metricInfo } from '../../src/core/evaluate/metrics';
import type { SweepResult } from '../../src/jobs/sweep';

export function describeDepthChart({ metric, depths }: SweepResult): string {
  const band = depths.some(({ cvError }) => cvError !== null) ? ' and the band is one standard error' : '';
  return `${metricInfo[metric].label} at each depth: dots mark the current one${band}. Click a depth to use it.`;
}

export function explainRecommendation({ metric, basis, folds }: SweepResult): string {
  const loss =
    metricInfo[metric].task === 'regression' ? 'squared error' : 'Brier score (the error of the probabilities)';
  const done = folds.done < folds.total ? `${folds.done} of ${folds.total}` : folds.total;
  const rows = basis === 'outOfBag' ? 'on out-of-bag rows' : `over ${done} folds of the training rows`;
  return `The depth is chosen by ${loss} ${rows}; test rows have no say.`;
}

export function explainOverfitting({ overfitsFrom }: SweepResult): string {
  if (overfitsFrom === null) return 'No depth here clearly overfits.';
  return `Overfitting starts at depth ${overfitsFrom}: training rows fit better, but new rows fare worse.`;
}

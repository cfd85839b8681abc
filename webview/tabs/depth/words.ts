import { metricInfo } from '../../../src/core/evaluate/metrics';
import { metricInSentence } from '../../../src/core/evaluate/score-words';
import type { SweepResult } from '../../../src/jobs/train/sweep';

export function describeDepthChart({ metric, depths }: SweepResult): string {
  const band = depths.some(({ cvError }) => cvError !== null) ? ', with a band of one standard error' : '';
  return `${metricInfo[metric].label} at each depth${band}. Click a depth to use it; dots mark the current one.`;
}

export function explainRecommendation({ loss, basis, folds }: SweepResult): string {
  const name = metricInSentence(loss) + (loss === 'brier' ? ' (the error of the probabilities)' : '');
  const done = folds.done < folds.total ? `${folds.done} of ${folds.total}` : folds.total;
  const rows = basis === 'outOfBag' ? 'on out-of-bag rows' : `over ${done} folds of the training rows`;
  return `It is chosen by the ${name} ${rows}; test rows are not used.`;
}

export function explainOverfitting({ metric, overfitsFrom }: SweepResult): string {
  if (overfitsFrom === null) return 'No depth here clearly overfits.';
  const what = metricInfo[metric].task === 'regression' ? 'predictions' : 'probabilities';
  return `From depth ${overfitsFrom} the model overfits: its ${what} for new rows are clearly worse.`;
}

import { aucVariance } from './auc-variance';
import { binomialTail, exactInterval } from './binomial';
import { classMetrics, type ClassMetrics } from './metrics';
import { regressionMetrics, type RegressionMetrics } from './regression-scores';
import { effectiveScored, type Scored } from './scored';

export type Interval = [low: number, high: number];

/** How far scores on held-out rows can be trusted. Intervals are at 95%. */
export interface CertainMetrics extends ClassMetrics {
  accuracyInterval: Interval | null;
  /** The one-sided binomial test that accuracy is above the no-information rate. */
  pValue: number | null;
  /** Null if a class has only one row, or if the estimated variance is 0, as in a perfect ranking. */
  aucInterval: Interval | null;
}

export type HeldOutMetrics = CertainMetrics | RegressionMetrics;

const NORMAL_QUANTILE = 1.959963984540054;

function aucInterval(scored: Scored, auc: number): Interval | null {
  const variance = auc === 0 || auc === 1 ? null : aucVariance(scored);
  if (variance === null || variance < Number.EPSILON ** 1.5) return null;
  const reach = NORMAL_QUANTILE * Math.sqrt(variance);
  return [Math.max(0, auc - reach), Math.min(1, auc + reach)];
}

export function certainMetrics(scored: Scored): CertainMetrics {
  const metrics = classMetrics(scored);
  const { accuracy, auc, noInformationRate } = metrics;
  if (accuracy === null || noInformationRate === null)
    return { ...metrics, accuracyInterval: null, pValue: null, aucInterval: null };
  const rows = effectiveScored(scored);
  const right = Math.round(accuracy * rows);
  return {
    ...metrics,
    accuracyInterval: exactInterval(right, rows),
    pValue: binomialTail(right, rows, noInformationRate),
    aucInterval: auc === null ? null : aucInterval(scored, auc),
  };
}

export const heldOutMetrics = (scored: Scored): HeldOutMetrics =>
  scored.target.task === 'regression' ? regressionMetrics(scored) : certainMetrics(scored);

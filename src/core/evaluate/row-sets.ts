import type { HeldOutMetrics, Interval } from './certainty';
import type { MetricName, Metrics } from './metrics';

/** How cross-validation was repeated, and how far its scores can be trusted. */
export interface Repetition {
  folds: number;
  repeats: number;
  /**
   * Whether these scores are the headline because the test rows are too few. If so, the folds include the test rows.
   */
  leads: boolean;
  /** 95% confidence intervals. */
  intervals: Partial<Record<MetricName, Interval | null>>;
  baseline: Metrics;
}

export interface RepeatedScores extends Repetition {
  /** Means over the repeats. */
  metrics: HeldOutMetrics;
}

export type RowSet = 'train' | 'test' | 'outOfBag' | 'crossValidated';

import type { HeldOutMetrics, Interval } from './certainty';
import type { MetricName, Metrics } from './metrics';

/** How cross-validation was repeated, and how far its scores can be trusted. */
export interface Repetition {
  folds: number;
  repeats: number;
  /** Whether its scores are the headline, since the test rows are too few. It then takes in the test rows too. */
  leads: boolean;
  /** At 95%. */
  intervals: Partial<Record<MetricName, Interval | null>>;
  baseline: Metrics;
}

export interface RepeatedScores extends Repetition {
  /** Means over the repeats. */
  metrics: HeldOutMetrics;
}

export type RowSet = 'train' | 'test' | 'outOfBag' | 'crossValidated';

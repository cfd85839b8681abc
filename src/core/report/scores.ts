import { baseline } from '../evaluate/baseline';
import { certainMetrics, type Interval } from '../evaluate/certainty';
import { computeMetrics, type MetricName, metricsFor, metricValue, type Scored } from '../evaluate/metrics';
import type { RowSet } from '../evaluate/row-sets';
import type { Problem } from '../prepare/problem';
import { sampleOf } from '../train/fit';
import { errorIntervals } from './error-intervals';

export interface Measure {
  metric: MetricName;
  value: number | null;
  /** The 95% confidence interval, for the measures that have one. */
  interval: Interval | null;
  /** The baseline's scores on the same rows. */
  baseline: number | null;
}

export interface ReportScores {
  rowSet: RowSet;
  rows: number;
  measures: Measure[];
  /** The largest class's share of these rows, and the p-value for the accuracy being above that rate. */
  noInformation: { rate: number; p: number } | null;
}

type Certainty = Pick<ReportScores, 'noInformation'> & { intervals: Partial<Record<MetricName, Interval | null>> };

function certaintyOf(scored: Scored): Certainty {
  if (scored.target.task === 'regression') return { intervals: errorIntervals(scored), noInformation: null };
  const { accuracyInterval, aucInterval, noInformationRate: rate, pValue: p } = certainMetrics(scored);
  return {
    intervals: { accuracy: accuracyInterval, auc: aucInterval },
    noInformation: rate === null || p === null ? null : { rate, p },
  };
}

export function reportScores(problem: Problem, rowSet: RowSet, scored: Scored): ReportScores {
  const metrics = computeMetrics(scored);
  const guess = computeMetrics(baseline(problem, sampleOf(problem, rowSet)));
  // Training scores get no interval, which would make them look trustworthy.
  const { intervals, noInformation }: Certainty =
    rowSet === 'train' ? { intervals: {}, noInformation: null } : certaintyOf(scored);
  const measures = metricsFor(problem.target.task, problem.target.loss).map((metric) => ({
    metric,
    value: metricValue(metrics, metric),
    interval: intervals[metric] ?? null,
    baseline: metricValue(guess, metric),
  }));
  return { rowSet, rows: metrics.rows, measures, noInformation };
}

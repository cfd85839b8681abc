import { baseline } from '../evaluate/baseline';
import { type RowSet, sampleOf } from '../evaluate/fit';
import { computeMetrics, type MetricName, metricsFor, scoreBy } from '../evaluate/metrics';
import type { Run } from '../evaluate/run';
import type { Runner } from '../parallel';
import { type Bounds, errorIntervals } from './error-intervals';

export interface Measure {
  metric: MetricName;
  value: number | null;
  /** 95%, for the measures that have one. */
  interval: Bounds | null;
  /** What knowing no column scores on the same rows. */
  baseline: number | null;
  train: number | null;
}

export interface ReportScores {
  rowSet: Exclude<RowSet, 'train'>;
  rows: number;
  measures: Measure[];
  /** The largest class's share of these rows, and the chance of this accuracy or more at that rate. */
  noInformation: { rate: number; p: number } | null;
}

/** From the test rows, or else from the training rows' held-out predictions. */
export async function reportScores(run: Run, runner: Runner): Promise<ReportScores> {
  const { problem } = run;
  const rowSet = run.has('test') ? 'test' : run.heldOut;
  const scored = run.scored(rowSet, await run.predictions(rowSet, runner));
  const train = run.scored('train', await run.predictions('train', runner));
  const guess = baseline(problem, sampleOf(problem, rowSet));
  const intervals: Partial<Record<MetricName, Bounds | null>> =
    problem.target.task === 'regression' ? errorIntervals(scored) : {};
  const measures = metricsFor(problem.target.task).map((metric) => ({
    metric,
    value: scoreBy(metric, scored),
    interval: intervals[metric] ?? null,
    baseline: scoreBy(metric, guess),
    train: scoreBy(metric, train),
  }));
  return { rowSet, rows: computeMetrics(scored).rows, measures, noInformation: null };
}

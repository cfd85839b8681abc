import { type MetricName, scoreAll } from '../evaluate/metrics';
import { stageBatches } from '../model/predict/staged-vote';
import type { Runner } from '../parallel';
import type { Target } from '../prepare/target/target';
import { lossFor } from './depth-choice';
import { sampleOf } from './fit';
import type { Run } from './run';

const MOST_POINTS = 40;

/** The loss that boosting lowers, and by which it stops. */
export const boostedMetric = (target: Target): MetricName =>
  target.task === 'classification' ? 'log-loss' : lossFor(target);

/** The rounds to plot: evenly spaced ones, a few early ones where the loss falls fastest, the best and the last. */
export function roundsUpTo(last: number, best: number | null): number[] {
  const step = Math.ceil(last / MOST_POINTS);
  const even = Array.from({ length: MOST_POINTS }, (_, index) => (index + 1) * step);
  return [...new Set([1, 2, 5, ...even, best ?? 1, last])].filter((round) => round <= last).sort((a, b) => a - b);
}

/** One score after each of these rounds, which the run must have. */
export async function scoresByRound(
  run: Run,
  rows: 'train' | 'test',
  rounds: number[],
  metric: MetricName,
  runner: Runner,
): Promise<(number | null)[]> {
  if (!run.has(rows)) return [];
  const stages = rounds.map((trees) => ({ trees, maxDepth: Infinity, minSplit: 0 }));
  const scores: (number | null)[] = [];
  for (const batch of stageBatches(
    stages,
    sampleOf(run.problem, rows).rows.length,
    run.problem.target.classes.length,
  )) {
    for (const predictions of await run.fit.predict(rows, batch, runner))
      scores.push(...scoreAll([metric], run.scored(rows, predictions)));
  }
  return scores;
}

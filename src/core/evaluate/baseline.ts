import { countClasses } from '../prepare/count-classes';
import type { Problem, Sample } from '../prepare/problem';
import { type Scored, scoredSample } from './scored';
import { timesExposure } from '../prepare/exposure';
import { medianOf, totalWeight } from '../prepare/weights';
import { sortedOrder } from '../sorted-order';

/** The baseline uses no column. It predicts the training rows' mean, median or class shares. */
function guesses({ target, train }: Problem, rows: number): Float64Array {
  const { y, weights } = train;
  if (target.loss === 'absolute-error') {
    const order = Float64Array.from(sortedOrder(y));
    const sorted = { y: order.map((row) => y[row]), weights: order.map((row) => weights?.[row] ?? 1) };
    return new Float64Array(rows).fill(medianOf(sorted));
  }
  const totals =
    target.task === 'regression'
      ? [y.reduce((sum, value, row) => sum + value * (weights ? weights[row] : 1), 0)]
      : countClasses(y, target.classes.length, weights);
  const whole = totalWeight(train);
  const predictions = new Float64Array(rows * totals.length);
  for (let at = 0; at < predictions.length; at++) predictions[at] = totals[at % totals.length] / whole;
  return predictions;
}

const PLAIN = { classWeights: null, threshold: null };

export const baseline = (problem: Problem, sample: Sample): Scored =>
  scoredSample(problem.target, PLAIN, sample, guesses(problem, sample.y.length));

/** The baseline on just those rows that have a prediction; the earliest rows in time have none in cross-validation. */
export function baselineBeside(problem: Problem, scored: Scored): Scored {
  const all = timesExposure(guesses(problem, scored.y.length), scored.exposure);
  const predictions = all.map((value, at) => (Number.isNaN(scored.predictions[at]) ? NaN : value));
  return { ...scored, decision: PLAIN, predictions };
}

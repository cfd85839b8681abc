import { countClasses } from '../prepare/features/training-set';
import type { Problem, Sample } from '../prepare/problem';
import type { Scored } from './scored';

/** What knowing no column gives: the training rows' mean, or their class shares and so their commonest class. */
export function baseline({ target, train }: Problem, { y }: Sample): Scored {
  const totals =
    target.task === 'regression'
      ? [train.y.reduce((sum, value) => sum + value, 0)]
      : countClasses(train.y, target.classes.length);
  const predictions = new Float64Array(y.length * totals.length);
  for (let at = 0; at < predictions.length; at++) predictions[at] = totals[at % totals.length] / train.y.length;
  return { target, decision: { classWeights: null, threshold: null }, y, predictions };
}

/** The baseline on just those rows that have a prediction; the earliest rows in time have none in cross-validation. */
export function baselineBeside(problem: Problem, { y, predictions }: Scored): Scored {
  const guess = baseline(problem, { ...problem.train, y });
  return { ...guess, predictions: guess.predictions.map((value, at) => (Number.isNaN(predictions[at]) ? NaN : value)) };
}

import { countClasses } from '../learn/training-set';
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

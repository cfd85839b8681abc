import { decideClass } from '../learn/model';
import type { Scored } from './scored';

/** The margins and the diagonal of the confusion matrix, by class. */
export interface ClassTally {
  rows: number;
  actual: Uint32Array;
  predicted: Uint32Array;
  correct: Uint32Array;
}

export function tallyClasses({ target, decision, y, predictions }: Scored): ClassTally {
  const width = target.classes.length;
  const actual = new Uint32Array(width);
  const predicted = new Uint32Array(width);
  const correct = new Uint32Array(width);
  let rows = 0;
  for (let row = 0; row < y.length; row++) {
    if (Number.isNaN(predictions[row * width])) continue;
    const chosen = decideClass(target, decision, predictions, row * width);
    rows++;
    actual[y[row]]++;
    predicted[chosen]++;
    if (chosen === y[row]) correct[chosen]++;
  }
  return { rows, actual, predicted, correct };
}

/** The mean over the classes for which a ratio is defined. */
function meanRatio(classes: Iterable<number>, top: (index: number) => number, bottom: (index: number) => number) {
  const defined = [...classes].filter((index) => bottom(index) > 0);
  if (defined.length === 0) return null;
  return defined.reduce((sum, index) => sum + top(index) / bottom(index), 0) / defined.length;
}

export const accuracy = ({ rows, correct }: ClassTally): number | null =>
  rows === 0 ? null : correct.reduce((sum, count) => sum + count, 0) / rows;

export const balancedAccuracy = ({ actual, correct }: ClassTally): number | null =>
  meanRatio(
    actual.keys(),
    (index) => correct[index],
    (index) => actual[index],
  );

/** Of the positive class where there is one, else the mean over the classes. */
export const f1 = ({ actual, predicted, correct }: ClassTally, positive: number | null): number | null =>
  meanRatio(
    positive === null ? actual.keys() : [positive],
    (index) => 2 * correct[index],
    (index) => actual[index] + predicted[index],
  );

/** Summed over the classes, and halved for two so that it is the usual squared error of one probability. */
export function brierScore({ target, y, predictions }: Scored): number | null {
  const width = target.classes.length;
  let sum = 0;
  let rows = 0;
  for (let row = 0; row < y.length; row++) {
    const offset = row * width;
    if (Number.isNaN(predictions[offset])) continue;
    const actual = y[row] | 0;
    for (let index = 0; index < width; index++) {
      const error = predictions[offset + index] - (index === actual ? 1 : 0);
      sum += error * error;
    }
    rows++;
  }
  return rows === 0 ? null : sum / rows / (width === 2 ? 2 : 1);
}

/** A probability of 0 counts as the machine epsilon, as in scikit-learn, so that the loss stays finite. */
export function logLoss({ target, y, predictions }: Scored): number | null {
  const width = target.classes.length;
  let sum = 0;
  let rows = 0;
  for (let row = 0; row < y.length; row++) {
    const probability = predictions[row * width + y[row]];
    if (Number.isNaN(probability)) continue;
    sum -= Math.log(Math.max(probability, Number.EPSILON));
    rows++;
  }
  return rows === 0 ? null : sum / rows;
}

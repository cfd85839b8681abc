import { decideClass } from '../model/model';
import { countingWeights, type Scored } from './scored';

/** The margins and the diagonal of the confusion matrix, by class. */
export interface ClassTally {
  /** The number of scored rows. With weights it is the sum of `countingWeights`, which differs only by rounding. */
  rows: number;
  actual: Float64Array;
  predicted: Float64Array;
  correct: Float64Array;
}

export function tallyClasses(scored: Scored): ClassTally {
  const { target, decision, y, predictions } = scored;
  const weights = countingWeights(scored);
  const width = target.classes.length;
  const actual = new Float64Array(width);
  const predicted = new Float64Array(width);
  const correct = new Float64Array(width);
  let rows = 0;
  for (let row = 0; row < y.length; row++) {
    if (Number.isNaN(predictions[row * width])) continue;
    const chosen = decideClass(target, decision, predictions, row * width);
    const weight = weights ? weights[row] : 1;
    rows += weight;
    actual[y[row]] += weight;
    predicted[chosen] += weight;
    if (chosen === y[row]) correct[chosen] += weight;
  }
  return { rows, actual, predicted, correct };
}

const total = (counts: Iterable<number>) => [...counts].reduce((sum, count) => sum + count, 0);
const ratio = (top: number, bottom: number) => (bottom > 0 ? top / bottom : null);

export function meanOfDefined(values: (number | null)[]): number | null {
  const defined = values.filter((value) => value !== null);
  return ratio(total(defined), defined.length);
}

export const accuracy = ({ rows, correct }: ClassTally): number | null => ratio(total(correct), rows);

/** The share of the most common class among these rows. */
export const noInformationRate = ({ rows, actual }: ClassTally): number | null =>
  ratio(
    actual.reduce((most, count) => Math.max(most, count)),
    rows,
  );

export function kappa({ rows, actual, predicted, correct }: ClassTally): number | null {
  const byChance = total(Array.from(actual, (count, index) => count * predicted[index]));
  return ratio(rows * total(correct) - byChance, rows * rows - byChance);
}

export type ClassRates = Record<'precision' | 'sensitivity' | 'specificity' | 'f1', number | null>;

/** One class against the rest. A class that neither occurs nor is predicted has no rates. */
export function classRates({ rows, actual, predicted, correct }: ClassTally, index: number): ClassRates {
  const [own, picked, found] = [actual[index], predicted[index], correct[index]];
  return {
    precision: ratio(found, picked),
    sensitivity: ratio(found, own),
    specificity: own + picked === 0 ? null : ratio(rows - own - picked + found, rows - own),
    f1: ratio(2 * found, own + picked),
  };
}

/** The positive class's rate if one is given, else the mean over the classes for which the rate is defined. */
export const overallRate = (tally: ClassTally, rate: keyof ClassRates, positive: number | null): number | null =>
  meanOfDefined(
    (positive === null ? [...tally.actual.keys()] : [positive]).map((index) => classRates(tally, index)[rate]),
  );

export const balancedAccuracy = (tally: ClassTally): number | null => overallRate(tally, 'sensitivity', null);

/** Summed over the classes, and halved for two so that it is the usual squared error of one probability. */
export function brierScore({ target, y, weights, predictions }: Scored): number | null {
  const width = target.classes.length;
  let sum = 0;
  let rows = 0;
  for (let row = 0; row < y.length; row++) {
    const offset = row * width;
    if (Number.isNaN(predictions[offset])) continue;
    const actual = y[row] | 0;
    const weight = weights ? weights[row] : 1;
    for (let index = 0; index < width; index++) {
      const error = predictions[offset + index] - (index === actual ? 1 : 0);
      sum += weight * error * error;
    }
    rows += weight;
  }
  return rows === 0 ? null : sum / rows / (width === 2 ? 2 : 1);
}

/** A probability of 0 counts as the machine epsilon, as in scikit-learn, so that the loss stays finite. */
export function logLoss({ target, y, weights, predictions }: Scored): number | null {
  const width = target.classes.length;
  let sum = 0;
  let rows = 0;
  for (let row = 0; row < y.length; row++) {
    const probability = predictions[row * width + y[row]];
    if (Number.isNaN(probability)) continue;
    const weight = weights ? weights[row] : 1;
    sum -= weight * Math.log(Math.max(probability, Number.EPSILON));
    rows += weight;
  }
  return rows === 0 ? null : sum / rows;
}

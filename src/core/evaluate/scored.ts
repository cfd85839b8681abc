import { effectiveRows, inRows } from '../prepare/weights';
import { positionsWhere, valuesAt } from '../table/cells';
import type { Predictions } from '../model/ensemble';
import type { Decision } from '../model/model';
import type { Target } from '../prepare/target/target';
import { asCounts, timesExposure } from '../prepare/exposure';
import { type Sample } from '../prepare/problem';

/** Predictions beside the truth. Rows whose prediction is NaN are skipped by every measure. */
export interface Scored {
  target: Target;
  decision: Decision;
  y: Float64Array;
  /** Each row's weight, on any scale. */
  weights?: Float64Array;
  /** Each row's exposure, where `y` and the predictions are counts over one. */
  exposure?: Float64Array;
  predictions: Predictions;
}

/** Pairs a sample's true values with the model's outputs. With an exposure, rates are converted to counts. */
export const scoredSample = (target: Target, decision: Decision, sample: Sample, outputs: Predictions): Scored => ({
  target,
  decision,
  ...asCounts(sample),
  predictions: timesExposure(outputs, sample.exposure),
});
function scoredPositions({ y, predictions }: Scored): Uint32Array {
  const width = predictions.length / y.length;
  return positionsWhere(y.length, (row) => !Number.isNaN(predictions[row * width]));
}

/** The weights, scaled to add up to the number of scored rows, so that a weighted count still reads as rows. */
export function countingWeights(scored: Scored): Float64Array | undefined {
  if (!scored.weights) return undefined;
  const positions = scoredPositions(scored);
  const counting = new Float64Array(scored.y.length);
  inRows(valuesAt(scored.weights, positions), false).forEach((weight, at) => (counting[positions[at]] = weight));
  return counting;
}

/** The effective sample size of the scored rows, to the nearest row. */
export function effectiveScored(scored: Scored): number {
  const positions = scoredPositions(scored);
  if (!scored.weights) return positions.length;
  return Math.round(effectiveRows({ y: scored.y, weights: valuesAt(scored.weights, positions) }));
}

/** How many scored rows each class has. */
function countScored({ target, y, predictions }: Scored): Uint32Array {
  const width = target.classes.length;
  const counts = new Uint32Array(width);
  for (let row = 0; row < y.length; row++) if (!Number.isNaN(predictions[row * width])) counts[y[row]]++;
  return counts;
}

/** For each class, its predicted probabilities on the rows that belong to it, ascending. */
export function sortedOwnScores(scored: Scored): Float64Array[] {
  const { y, predictions } = scored;
  const scores = Array.from(countScored(scored), (count) => new Float64Array(count));
  const filled = new Uint32Array(scores.length);
  for (let row = 0; row < y.length; row++) {
    const actual = y[row] | 0;
    const score = predictions[row * scores.length + actual];
    if (!Number.isNaN(score)) scores[actual][filled[actual]++] = score;
  }
  return scores.map((own) => own.sort());
}

import type { Tree } from './tree';

/** The scale on which leaves add up: the target's own, its logarithm, log-odds, or each class's log-probability. */
export const LINKS = ['identity', 'log', 'logit', 'softmax'] as const;
export type Link = (typeof LINKS)[number];

/** How the leaves that a row reaches become its prediction: link(base + their sum / the number of members). */
export interface Combination {
  /** The starting score of each output. Tree i adds to output i % base.length, unless it holds class counts. */
  base: number[];
  /**
   * The number of members: boosted sequences that are averaged. In each round, every member adds one tree for each
   * output. Null for a forest.
   */
  members: number | null;
  link: Link;
}

/** What every kind of model is once it is trained. Prediction, SHAP values, exports and storage need no more. */
export interface Ensemble {
  trees: Tree[];
  combination: Combination;
}

/** A forest's combination, and that of a single tree. */
export const AVERAGE: Combination = { base: [0], members: null, link: 'identity' };

/**
 * Predictions in row-major order: one number a row for regression, else one probability per class. A row with no
 * prediction, such as one that is never out of bag, is all NaN.
 */
export type Predictions = Float64Array;

export const outputsPerRow = (classCount: number): number => Math.max(1, classCount);

/** With two classes only class 1 needs a sum. */
export const sumsPerRow = (classCount: number): number => (classCount > 2 ? classCount : 1);

/** A sum of leaves is divided by the number of members or, in a forest, of trees. */
export const divisorOf = ({ members }: Combination, trees: number): number => members ?? trees;

/** A forest's trees count as a round each. */
export const treesPerRound = ({ members, base }: Combination): number => (members ?? 1) * base.length;

/** The index of the output that a tree adds to. */
export const outputOf = ({ base }: Combination, tree: number): number => tree % base.length;

function softmax(scores: Float64Array): void {
  const largest = scores.reduce((most, score) => Math.max(most, score));
  let total = 0;
  for (let at = 0; at < scores.length; at++) total += scores[at] = Math.exp(scores[at] - largest);
  for (let at = 0; at < scores.length; at++) scores[at] /= total;
}

/** Turns the rows' sums of leaves into predictions. `treesOf` tells how many trees predicted a row. */
export function combine(
  combination: Combination,
  classCount: number,
  sums: Float64Array,
  treesOf: (row: number) => number,
): Predictions {
  const { base, link } = combination;
  const [width, rowCount] = [outputsPerRow(classCount), sums.length / sumsPerRow(classCount)];
  const predictions = new Float64Array(rowCount * width);
  for (let row = 0; row < rowCount; row++) {
    const divisor = divisorOf(combination, treesOf(row));
    if (link === 'logit') {
      const score = base[0] + sums[row] / divisor;
      predictions[2 * row] = 1 / (1 + Math.exp(score));
      predictions[2 * row + 1] = 1 / (1 + Math.exp(-score));
    } else if (classCount === 2) {
      predictions[2 * row] = (divisor - sums[row]) / divisor;
      predictions[2 * row + 1] = sums[row] / divisor;
    } else {
      const first = row * width;
      for (let at = 0; at < width; at++) predictions[first + at] = base[at % base.length] + sums[first + at] / divisor;
      if (link === 'log') predictions[row] = Math.exp(predictions[row]);
      if (link === 'softmax') softmax(predictions.subarray(first, first + width));
    }
  }
  return predictions;
}

/** Writes some rows' predictions to their positions among all. */
export function scatterRows(predictions: Predictions, positions: Uint32Array, all: Predictions): void {
  const width = predictions.length / positions.length;
  for (let row = 0, from = 0; row < positions.length; row++) {
    for (let to = positions[row] * width, end = to + width; to < end; to++) all[to] = predictions[from++];
  }
}

import type { Tree } from './tree';

/** How the leaves that a row reaches become its prediction: link(base + their scaled sum). */
export interface Combination {
  base: number;
  scale: 'mean';
  link: 'identity';
}

/** What every kind of model is once it is trained. Prediction, SHAP values, exports and storage need no more. */
export interface Ensemble {
  trees: Tree[];
  combination: Combination;
}

/** A forest's combination, and that of a single tree. */
export const AVERAGE: Combination = { base: 0, scale: 'mean', link: 'identity' };

/**
 * Row after row: one number each for regression, else one probability per class. A row that could not be predicted
 * (out of bag for no tree) is NaN throughout.
 */
export type Predictions = Float64Array;

export const outputsPerRow = (classCount: number): number => Math.max(1, classCount);

/** With two classes, the trees' sum is about the second one alone. */
export const sumsPerRow = (classCount: number): number => (classCount > 2 ? classCount : 1);

/** What the sum over so many trees is divided by. */
export const divisorOf = ({ scale }: Combination, trees: number): number => ({ mean: trees })[scale];

/** Turns the rows' sums of leaves into predictions. `treesOf` tells how many trees had a say in a row. */
export function combine(
  combination: Combination,
  classCount: number,
  sums: Float64Array,
  treesOf: (row: number) => number,
): Predictions {
  const [width, rowCount] = [outputsPerRow(classCount), sums.length / sumsPerRow(classCount)];
  const predictions = new Float64Array(rowCount * width);
  for (let row = 0; row < rowCount; row++) {
    const divisor = divisorOf(combination, treesOf(row));
    if (classCount === 2) {
      predictions[2 * row] = (divisor - sums[row]) / divisor;
      predictions[2 * row + 1] = sums[row] / divisor;
    } else
      for (let at = row * width; at < (row + 1) * width; at++) predictions[at] = combination.base + sums[at] / divisor;
  }
  return predictions;
}

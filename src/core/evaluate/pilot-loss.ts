import { growForest } from '../learn/forest';
import type { ModelSettings, Predictions } from '../learn/model';
import { predictStages } from '../learn/predict';
import { outputsPerRow } from '../learn/staged-vote';
import type { Runner } from '../parallel';
import type { Sample } from '../prepare/problem';
import type { Prepared } from '../prepare/training-rows';

const MOST_SCORED_ROWS = 30_000;

/** Grows a small forest, and estimates from it the loss of a large one at each least size to split. */
export async function outOfBagLosses(
  settings: ModelSettings,
  minSplits: number[],
  sample: Sample,
  { features, set }: Prepared,
  runner: Runner,
  label: string,
): Promise<number[]> {
  const { trees, bags } = await growForest(set, settings, runner, label);
  const size = trees.length / 2;
  const stride = Math.ceil(sample.rows.length / MOST_SCORED_ROWS);
  const everyStride = (_: number, position: number) => position % stride === 0;
  const request = {
    features,
    classCount: set.classCount,
    columns: sample.columns,
    rows: sample.rows.filter(everyStride),
    stride,
    stages: minSplits.map((minSplit) => ({ trees: size, maxDepth: Infinity, minSplit })),
  };
  // Scoring takes a moment, and a progress bar of its own would only flicker.
  const unlabelled: Runner = { ...runner, map: (task, input, items) => runner.map(task, input, items) };
  const predictHalf = (first: number) =>
    predictStages(
      {
        ...request,
        trees: trees.slice(first, first + size),
        bags: { ...bags, bits: bags.bits.subarray(first * bags.wordsPerTree) },
      },
      unlabelled,
    );
  const halves = [await predictHalf(0), await predictHalf(size)];
  const y = set.y.filter(everyStride);
  return minSplits.map((_, stage) => meanErrorProduct(halves[0][stage], halves[1][stage], y, set.classCount));
}

/**
 * The mean product of the errors of two independent halves. Their own noise averages out of it, leaving the squared
 * error or Brier score of a large forest; a small forest's own loss would favour settings that are merely steady.
 */
function meanErrorProduct(first: Predictions, second: Predictions, y: Float64Array, classCount: number): number {
  const width = outputsPerRow(classCount);
  let sum = 0;
  let count = 0;
  for (let row = 0; row < y.length; row++) {
    if (Number.isNaN(first[row * width] + second[row * width])) continue;
    for (let output = 0, at = row * width; output < width; output++, at++) {
      const truth = classCount === 0 ? y[row] : +(y[row] === output);
      sum += (first[at] - truth) * (second[at] - truth);
    }
    count++;
  }
  return sum / count;
}

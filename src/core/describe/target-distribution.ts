import type { Target } from '../prepare/target/target';

export interface NumberSummary {
  min: number;
  median: number;
  mean: number;
  max: number;
  /** Rows in each of the equal bins from `from` to `to`. */
  bins: number[];
}

export type TargetDistribution =
  | { kind: 'classes'; train: number[]; test: number[] | null }
  | { kind: 'number'; from: number; to: number; train: NumberSummary; test: NumberSummary | null };

const MOST_BINS = 30;

function tally(y: Float64Array, size: number, slotOf: (value: number) => number): number[] {
  const counts = new Array<number>(size).fill(0);
  for (const value of y) counts[slotOf(value)]++;
  return counts;
}

/** How the target is spread over the training rows, and over the test rows where there are any. */
export function targetDistribution(target: Target, train: Float64Array, test: Float64Array): TargetDistribution {
  if (target.task === 'classification') {
    const count = (y: Float64Array) => tally(y, target.classes.length, (index) => index);
    return { kind: 'classes', train: count(train), test: test.length > 0 ? count(test) : null };
  }
  const [sortedTrain, sortedTest] = [train.toSorted(), test.toSorted()];
  const from = Math.min(sortedTrain[0], sortedTest[0] ?? Infinity);
  const to = Math.max(sortedTrain[train.length - 1], sortedTest.at(-1) ?? -Infinity);
  const binCount = Math.min(MOST_BINS, Math.ceil(Math.sqrt(train.length)));
  const binOf = (value: number) =>
    value === to ? binCount - 1 : Math.floor(((value - from) / (to - from)) * binCount);
  const summarize = (y: Float64Array): NumberSummary => ({
    min: y[0],
    median: (y[(y.length - 1) >> 1] + y[y.length >> 1]) / 2,
    mean: y.reduce((sum, value) => sum + value, 0) / y.length,
    max: y[y.length - 1],
    bins: tally(y, binCount, (value) => Math.min(binCount - 1, binOf(value))),
  });
  return {
    kind: 'number',
    from,
    to,
    train: summarize(sortedTrain),
    test: test.length > 0 ? summarize(sortedTest) : null,
  };
}

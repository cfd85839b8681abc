import type { Target } from '../prepare/target/target';
import { countClasses } from '../prepare/count-classes';
import type { Sample } from '../prepare/problem';
import { inRows, meanOf, medianOf } from '../prepare/weights';
import { sortedOrder } from '../sorted-order';
import { valuesAt } from '../table/cells';

export interface NumberSummary {
  min: number;
  median: number;
  mean: number;
  max: number;
  /** The number of rows in each equal-width bin between `from` and `to`. */
  bins: number[];
}

export type TargetDistribution =
  | { kind: 'classes'; train: number[]; test: number[] | null }
  | { kind: 'number'; from: number; to: number; train: NumberSummary; test: NumberSummary | null };

const MOST_BINS = 30;

type Rows = Pick<Sample, 'y' | 'weights'>;

/** The rows sorted by target, with weights scaled to add up to the number of rows. */
function inOrder({ y, weights }: Rows): Required<Rows> {
  if (!weights) return { y: y.toSorted(), weights: new Float64Array(y.length).fill(1) };
  const order = sortedOrder(y);
  return { y: valuesAt(y, order), weights: valuesAt(inRows(weights, false), order) };
}

function tally({ y, weights }: Rows, size: number, slotOf: (value: number) => number): number[] {
  const counts = new Array<number>(size).fill(0);
  y.forEach((value, row) => (counts[slotOf(value)] += weights ? weights[row] : 1));
  return counts;
}

/** How the target is spread over the training rows, and over the test rows where there are any. */
export function targetDistribution(target: Target, train: Rows, test: Rows): TargetDistribution {
  if (target.task === 'classification') {
    const count = ({ y, weights }: Rows) => countClasses(y, target.classes.length, weights && inRows(weights, false));
    return { kind: 'classes', train: count(train), test: test.y.length > 0 ? count(test) : null };
  }
  const [sortedTrain, sortedTest] = [inOrder(train), inOrder(test)];
  const from = Math.min(sortedTrain.y[0], sortedTest.y[0] ?? Infinity);
  const to = Math.max(sortedTrain.y[train.y.length - 1], sortedTest.y.at(-1) ?? -Infinity);
  const binCount = Math.min(MOST_BINS, Math.ceil(Math.sqrt(train.y.length)));
  const binOf = (value: number) =>
    value === to ? binCount - 1 : Math.floor(((value - from) / (to - from)) * binCount);
  const summarize = (rows: Required<Rows>): NumberSummary => ({
    min: rows.y[0],
    median: medianOf(rows),
    mean: meanOf(rows),
    max: rows.y[rows.y.length - 1],
    bins: tally(rows, binCount, (value) => Math.min(binCount - 1, binOf(value))),
  });
  return {
    kind: 'number',
    from,
    to,
    train: summarize(sortedTrain),
    test: test.y.length > 0 ? summarize(sortedTest) : null,
  };
}

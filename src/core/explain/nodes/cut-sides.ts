import { MedianSides } from '../../learn/search/median-sides';
import { LEAST_POISSON_SHARE } from '../../learn/search/poisson-histogram';
import { classImpurity } from '../../model/impurity';
import type { Costing } from '../../model/prune';
import type { Sample } from '../../prepare/problem';
import { meanOf } from '../../prepare/weights';
import { sortedOrder } from '../../sorted-order';

/** The two sides of a cut. Every row starts on the right. */
export interface CutSides {
  /** The impurity of all the rows together. */
  unsplit: number;
  moveLeft(row: number): void;
  /** The impurity of the sides, weighted by their size. Infinity where the criterion forbids the cut. */
  impurity(): number;
}

type Rows = Pick<Sample, 'y' | 'weights'>;

/** Sums over some rows: a weight for each class, or for regression the count, the sum and a sum of squares or logs. */
type Sums = Float64Array;

export const cutSides = (rows: Rows, costing: Costing): CutSides =>
  costing.criterion === 'absolute-error' ? medianSides(rows) : summedSides(rows, costing);

function summedSides({ y, weights }: Rows, { criterion, classCount, classWeights }: Costing): CutSides {
  const isPoisson = criterion === 'poisson';
  // Centring on the mean avoids cancellation in the sums of squares.
  const mean = classCount ? 0 : meanOf({ y, weights });
  const logTerm = (sum: number, count: number) => (sum > 0 ? sum * Math.log(sum / (count * mean)) : 0);
  const add = (sums: Sums, row: number) => {
    const weight = weights ? weights[row] : 1;
    if (classCount) return void (sums[y[row]] += weight * (classWeights?.[y[row]] ?? 1));
    sums[0] += weight;
    sums[1] += weight * (isPoisson ? y[row] : y[row] - mean);
    sums[2] += weight * (isPoisson ? logTerm(y[row], 1) : (y[row] - mean) ** 2);
  };
  const weightOf = (sums: Sums) => (classCount ? sums.reduce((sum, part) => sum + part, 0) : sums[0]);
  const risk = (sums: Sums) =>
    classCount
      ? weightOf(sums) * classImpurity(criterion, sums)
      : Math.max(0, isPoisson ? 2 * (sums[2] - logTerm(sums[1], sums[0])) : sums[2] - sums[1] ** 2 / sums[0]);

  const [all, left, right] = Array.from({ length: 3 }, () => new Float64Array(classCount || 3));
  for (let row = 0; row < y.length; row++) add(all, row);
  const total = weightOf(all);
  return {
    unsplit: risk(all) / total,
    moveLeft: (row) => add(left, row),
    impurity() {
      for (let i = 0; i < all.length; i++) right[i] = all[i] - left[i];
      if (isPoisson && Math.min(left[1], right[1]) <= LEAST_POISSON_SHARE * all[1]) return Infinity;
      return (risk(left) + risk(right)) / total;
    },
  };
}

function medianSides({ y, weights }: Rows): CutSides {
  const sides = new MedianSides(y.length);
  const ranks = new Uint32Array(y.length);
  sortedOrder(y).forEach((row, place) => {
    ranks[row] = place + 1;
    sides.targets[place + 1] = y[row];
    sides.weights[place + 1] = weights ? weights[row] : 1;
  });
  sides.begin(y.length);
  const total = sides.weight(1);
  return {
    unsplit: sides.error(1) / total,
    moveLeft: (row) => sides.moveLeft(ranks[row]),
    impurity: () => Math.max(0, sides.error(0) + sides.error(1)) / total,
  };
}

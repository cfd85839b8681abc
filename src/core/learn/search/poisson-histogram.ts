import type { TreeBuilder } from '../../model/tree-builder';
import { recordFit } from './node-fit';
import { scratch } from './scratch';
import { type Split, TIE_MARGIN } from './split';
import { SumHistogram } from './sum-histogram';

/** A side with at most this share of the node's sum holds only zeros, apart from rounding error. */
export const LEAST_POISSON_SHARE = 1e-10;

/**
 * The histogram for Poisson deviance. As in scikit-learn, no side may hold only zeros, since a prediction of 0 makes
 * any other count impossible.
 */
export class PoissonHistogram extends SumHistogram {
  private pearson = 0.5;

  /** Uses Pearson's statistic, because the deviance greatly understates chance gains when most counts are 0. */
  override get chanceGain(): number {
    return this.pearson / (this.countsCopies ? this.rowCount : this.size);
  }

  override load(start: number, end: number, builder: TreeBuilder, node: number): this {
    const { rows, targets, entryPairs } = scratch;
    super.load(start, end, builder, node);
    builder.observed[node] = 0;
    if (this.impurity === 0) return this;
    this.origin = this.sum = 0;
    for (let i = start, entry = 1; i < end; i++, entry++) {
      this.sum += entryPairs[(entry << 1) | 1] = entryPairs[entry << 1] * targets[rows[i]];
    }
    const mean = this.sum / this.rowCount;
    this.pearson = this.impurity / mean;
    this.impurity = recordFit(builder, node, this, mean, 'poisson');
    return this;
  }

  override scan(best: Split, fewest: number, most: number, clearing: number): boolean {
    const { binPairs, bins } = scratch;
    const { sum, rowCount, minLeaf } = this;
    const mean = sum / rowCount;
    this.list();
    this.leftBins = 0;
    let toBeat = best.toBeat;
    let leftRows = 0;
    let leftSum = 0;
    for (let i = 0, count = clearing || most; i < count;) {
      const bin = bins[i++];
      leftRows += binPairs[bin << 1];
      leftSum += binPairs[(bin << 1) | 1];
      if (clearing !== 0) binPairs[bin << 1] = binPairs[(bin << 1) | 1] = 0;
      const rightRows = rowCount - leftRows;
      const rightSum = sum - leftSum;
      if (i < fewest || i > most || leftRows < minLeaf || rightRows < minLeaf) continue;
      if (Math.min(leftSum, rightSum) <= LEAST_POISSON_SHARE * sum) continue;
      const gain =
        2 * (leftSum * Math.log(leftSum / (leftRows * mean)) + rightSum * Math.log(rightSum / (rightRows * mean)));
      if (gain <= toBeat || (this.direction !== 0 && !this.allowsSums(leftRows, leftSum))) continue;
      this.gain = Math.max(0, gain);
      toBeat = this.gain * TIE_MARGIN;
      this.leftBins = i;
      this.leftRows = leftRows;
    }
    return this.leftBins > 0;
  }
}

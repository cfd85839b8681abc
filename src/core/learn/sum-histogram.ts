import type { Codes } from '../shared-arrays';
import { listBins, markBin, stretchFor } from './bin-set';
import { Histogram, TIE_MARGIN } from './histogram';
import { scratch } from './scratch';
import type { TreeBuilder } from './tree-builder';

/** Squared error, which needs only a count and a sum per bin. On two unweighted classes it is Gini impurity, halved. */
export class SumHistogram extends Histogram {
  private sum = 0.5;

  constructor(
    private readonly y: Float64Array,
    minLeaf: number,
  ) {
    super(minLeaf);
  }

  begin(): void {
    scratch.targets.set(this.y);
  }

  load(start: number, end: number, builder: TreeBuilder, node: number): void {
    const { rows, draws, targets, rowPairs } = scratch;
    // Targets are measured from one of the node's own, so that a large common offset costs no precision.
    const origin = targets[rows[start]];
    const size = end - start;
    let count = 0;
    let sum = 0;
    let squares = 0;
    for (let i = 0; i < size; i++) {
      const row = rows[(start + i) | 0];
      const weight = draws[row];
      const offset = targets[row] - origin;
      rowPairs[i << 1] = weight;
      rowPairs[(i << 1) | 1] = weight * offset;
      count = (count + weight) | 0;
      sum += weight * offset;
      squares += weight * offset * offset;
    }
    this.start = start;
    this.size = size;
    this.rowCount = count;
    this.sum = sum;
    if (squares === 0) {
      this.impurity = 0;
      builder.setValue(node, count, origin, 0);
      return;
    }
    const share = 1 / count;
    this.impurity = squares - sum * sum * share;
    builder.setValue(node, count, (origin * count + sum) / count, this.impurity * share);
  }

  fill(codes: Codes, shift: number, low: number, high: number): number {
    return 2 * this.size > high - low
      ? this.fillDense(codes, shift, low, high)
      : this.fillSparse(codes, shift, stretchFor(high));
  }

  private fillDense(codes: Codes, shift: number, low: number, high: number): number {
    const { rows, rowPairs, binPairs, bins } = scratch;
    const { start, size } = this;
    const roundUp = (1 << shift) - 1;
    for (let i = 0; i < size; i++) {
      const pair = ((codes[rows[(start + i) | 0]] + roundUp) >> shift) << 1;
      binPairs[pair] += rowPairs[i << 1];
      binPairs[pair | 1] += rowPairs[(i << 1) | 1];
    }
    bins[0] = 0;
    let count = +(binPairs[0] > 0);
    for (let bin = low; bin <= high; bin++) {
      bins[count] = bin;
      count += +(binPairs[bin << 1] > 0);
    }
    return count;
  }

  private fillSparse(codes: Codes, shift: number, stretch: number): number {
    const { rows, rowPairs, binPairs } = scratch;
    const { start, size } = this;
    const roundUp = (1 << shift) - 1;
    let summary = 0;
    for (let i = 0; i < size; i++) {
      const bin = (codes[rows[(start + i) | 0]] + roundUp) >> shift;
      binPairs[bin << 1] += rowPairs[i << 1];
      binPairs[(bin << 1) | 1] += rowPairs[(i << 1) | 1];
      summary |= markBin(bin, stretch);
    }
    return listBins(summary, stretch);
  }

  scan(fewest: number, most: number): boolean {
    const { binPairs, bins } = scratch;
    const { sum, rowCount, minLeaf } = this;
    let leftRows = 0;
    let leftSum = 0;
    let bestSquare = -1;
    let bestProduct = 1;
    for (let i = 0; i < most; i++) {
      const pair = bins[i] << 1;
      leftRows += binPairs[pair];
      leftSum += binPairs[pair | 1];
      // The gain is difference² / (left × right × rows); two gains are compared without dividing.
      const difference = leftSum * rowCount - sum * leftRows;
      const product = leftRows * (rowCount - leftRows);
      if (difference * difference * bestProduct <= bestSquare * product) continue;
      if (i + 1 < fewest || leftRows < minLeaf || rowCount - leftRows < minLeaf) continue;
      bestSquare = difference * difference * TIE_MARGIN;
      bestProduct = product;
      this.leftBins = i + 1;
      this.leftRows = leftRows | 0;
    }
    this.gain = bestSquare / (bestProduct * rowCount * TIE_MARGIN);
    return bestSquare >= 0;
  }

  clear(count: number): void {
    const { binPairs, bins } = scratch;
    for (let i = 0; i < count; i++) {
      const pair = bins[i] << 1;
      binPairs[pair] = 0;
      binPairs[pair | 1] = 0;
    }
  }

  rankings(): number {
    return 1;
  }

  rankingKey(bin: number): number {
    return scratch.binPairs[2 * bin + 1] / scratch.binPairs[2 * bin];
  }
}

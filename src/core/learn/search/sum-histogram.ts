import type { Codes } from '../../shared-arrays';
import { lowestBit, markBin, stretchFor } from './bin-set';
import { Histogram } from './histogram';
import type { ModelSettings } from '../../model/model';
import { rowWeight, scratch } from './scratch';
import { type Split, TIE_MARGIN } from './split';
import type { TreeBuilder } from '../../model/tree-builder';

/** Whether squared error ranks the splits of two classes as these settings do. */
export const isSummable = ({ criterion, classWeight }: ModelSettings): boolean =>
  criterion === 'gini' && classWeight === 'none';

const LEAST_DENSE_ROWS = 100;

function addEntry(bin: number, entry: number): void {
  const { binPairs, entryPairs } = scratch;
  binPairs[bin << 1] += entryPairs[entry << 1];
  binPairs[(bin << 1) | 1] += entryPairs[(entry << 1) | 1];
}

function moveBin(from: number, to: number): void {
  const { binPairs } = scratch;
  binPairs[to << 1] += binPairs[from << 1];
  binPairs[(to << 1) | 1] += binPairs[(from << 1) | 1];
  binPairs[from << 1] = binPairs[(from << 1) | 1] = 0;
}

/** The histogram for squared error: a count and a sum per bin. On two unweighted classes it gives half the Gini. */
export class SumHistogram extends Histogram {
  /** The sum of the node's targets, measured from `origin`. */
  protected sum = 0.5;
  protected origin = 0.5;

  constructor(
    private readonly y: Float64Array,
    minLeaf: number,
  ) {
    super(minLeaf);
  }

  begin(): void {
    scratch.targets.set(this.y);
  }

  load(start: number, end: number, builder: TreeBuilder, node: number): this {
    const { rows, targets, entryPairs } = scratch;
    // Targets are summed relative to the node's first one, so that a large common offset costs no precision.
    const origin = targets[rows[start]];
    let count = 0;
    let sum = 0;
    let squares = 0;
    for (let i = start, entry = 1; i < end; i++, entry = (entry + 1) | 0) {
      const row = rows[i];
      const weight = rowWeight(row);
      const offset = targets[row] - origin;
      entryPairs[entry << 1] = weight;
      entryPairs[(entry << 1) | 1] = weight * offset;
      count += weight;
      sum += weight * offset;
      squares += weight * offset * offset;
    }
    this.start = start;
    this.size = end - start;
    this.rowCount = count;
    this.sum = sum;
    this.origin = origin;
    if (squares === 0) {
      this.impurity = 0;
      builder.setValue(node, count, origin, 0);
      return this;
    }
    const share = 1 / count;
    this.impurity = squares - sum * sum * share;
    builder.setValue(node, count, (origin * count + sum) / count, this.impurity * share);
    return this;
  }

  /** Takes over a node whose entries have been gathered with targets of 0 and 1. */
  adopt({ start, size, rowCount, countsCopies }: Histogram, ones: number): this {
    this.countsCopies = countsCopies;
    this.start = start;
    this.size = size;
    this.rowCount = rowCount;
    this.sum = ones;
    this.impurity = ones - (ones * ones) / rowCount;
    return this;
  }

  fill(codes: Codes, shift: number, low: number, high: number): number {
    if (this.size > 2 * (high - low) + LEAST_DENSE_ROWS) return this.fillDense(codes, shift, low, high);
    const { rows } = scratch;
    const { size } = this;
    const before = this.start - 1;
    const stretch = stretchFor(low, high);
    const roundUp = (1 << shift) - 1;
    let summary = 0;
    for (let entry = 1; entry <= size; entry++) {
      const bin = ((codes[rows[(before + entry) | 0]] + roundUp) | 0) >> shift;
      addEntry(bin, entry);
      summary |= markBin(bin, stretch);
    }
    return this.countMarked(summary, stretch, low, high);
  }

  /** Every other row goes to a second table, so that in a crowded bin each addition need not wait for the last. */
  private fillDense(codes: Codes, shift: number, low: number, high: number): number {
    const { rows } = scratch;
    const { size } = this;
    const before = (this.start - 1) | 0;
    const roundUp = ((1 << shift) - 1) | 0;
    const second = (high + 1) | 0;
    for (let entry = 1; entry < size; entry = (entry + 2) | 0) {
      const at = (before + entry) | 0;
      const bin = ((codes[rows[at]] + roundUp) | 0) >> shift;
      const next = ((codes[rows[(at + 1) | 0]] + roundUp) | 0) >> shift;
      addEntry(bin, entry);
      addEntry((second + next) | 0, (entry + 1) | 0);
    }
    if (size & 1) addEntry((codes[rows[before + size]] + roundUp) >> shift, size);
    moveBin(second, 0);
    for (let bin = low; bin <= high; bin++) moveBin((second + bin) | 0, bin);
    return this.listOccupied(low, high);
  }

  isOccupied(bin: number): boolean {
    return scratch.binPairs[bin << 1] > 0;
  }

  scan(best: Split, fewest: number, most: number, clearing: number): boolean {
    const { binPairs, bins, unlisted } = scratch;
    const { sum, rowCount, minLeaf, firstUnlisted } = this;
    let word = unlisted[0];
    unlisted[0] = 0;
    let leftRows = 0;
    let leftSum = 0;
    let bestSquare = best.toBeat * rowCount;
    let bestProduct = 1;
    let leftBins = 0;
    for (let i = 0, count = clearing || most; i < count;) {
      if (word !== 0) bins[i] = (firstUnlisted + lowestBit(word)) | 0;
      word &= (word - 1) | 0;
      const bin = bins[i++];
      leftRows += binPairs[bin << 1];
      leftSum += binPairs[(bin << 1) | 1];
      if (clearing !== 0) binPairs[bin << 1] = binPairs[(bin << 1) | 1] = 0;
      // The gain is difference² / (left × right × rows); two gains are compared without dividing.
      const difference = leftSum * rowCount - sum * leftRows;
      const product = leftRows * (rowCount - leftRows);
      if (i > most || difference * difference * bestProduct <= bestSquare * product) continue;
      if (i < fewest || leftRows < minLeaf || rowCount - leftRows < minLeaf) continue;
      if (this.direction !== 0 && !this.allowsSums(leftRows, leftSum)) continue;
      bestSquare = difference * difference * TIE_MARGIN;
      bestProduct = product;
      leftBins = i;
      this.leftRows = leftRows;
    }
    if (leftBins === 0) return false;
    this.leftBins = leftBins;
    this.gain = bestSquare / (bestProduct * rowCount * TIE_MARGIN);
    return true;
  }

  protected allowsSums(leftRows: number, leftSum: number): boolean {
    const { origin, sum, rowCount } = this;
    return this.allows(origin + leftSum / leftRows, origin + (sum - leftSum) / (rowCount - leftRows));
  }

  rankings(): number {
    return 1;
  }

  rankingKey(bin: number): number {
    return scratch.binPairs[(bin << 1) | 1] / scratch.binPairs[bin << 1];
  }
}

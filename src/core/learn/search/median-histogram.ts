import type { TreeBuilder } from '../../model/tree-builder';
import type { Codes } from '../../shared-arrays';
import { sortedOrder } from '../../sorted-order';
import { markBin, stretchFor } from './bin-set';
import { Histogram } from './histogram';
import { MedianSides } from './median-sides';
import { recordFit } from './node-fit';
import { rowWeight, scratch } from './scratch';
import { type Split, TIE_MARGIN } from './split';

/** Many cuts tie on absolute error. A tiny share of squared error breaks ties, or splits would peel off single rows. */
const SQUARED_TRACE = 1e-7;

/** A split leaves each side in ascending or descending order, so only the root needs a real sort. */
function sortByTarget(rows: Int32Array): void {
  const { targets } = scratch;
  if (targets[rows[0]] > targets[rows[rows.length - 1]]) rows.reverse();
  if (rows.every((row, i) => i === 0 || targets[rows[i - 1]] <= targets[row])) return;
  rows.set(sortedOrder(new Float64Array(rows).map((row) => targets[row])).map((position) => rows[position]));
}

/** The histogram for absolute error. Rows are ranked by target, and a bin is a linked list of ranks ending in 0. */
export class MedianHistogram extends Histogram {
  private readonly sides: MedianSides;

  constructor(
    private readonly y: Float64Array,
    minLeaf: number,
  ) {
    super(minLeaf);
    this.sides = new MedianSides(y.length);
  }

  begin(): void {
    scratch.targets.set(this.y);
  }

  load(start: number, end: number, builder: TreeBuilder, node: number): this {
    const { rows, targets } = scratch;
    const { sides } = this;
    this.start = start;
    this.size = end - start;
    if (this.size > 1) sortByTarget(rows.subarray(start, end));
    for (let i = start, rank = 1; i < end; i++, rank++) {
      sides.targets[rank] = targets[rows[i]];
      sides.weights[rank] = rowWeight(rows[i]);
    }
    sides.begin(this.size);
    this.rowCount = sides.weight(1);
    this.impurity = recordFit(builder, node, this, sides.median(1), 'absolute-error');
    return this;
  }

  fill(codes: Codes, shift: number, low: number, high: number): number {
    const { rows, firstEntry, nextEntry } = scratch;
    const stretch = stretchFor(low, high);
    const roundUp = (1 << shift) - 1;
    let summary = 0;
    for (let rank = this.size; rank > 0; rank--) {
      const bin = (codes[rows[this.start + rank - 1]] + roundUp) >> shift;
      nextEntry[rank] = firstEntry[bin];
      firstEntry[bin] = rank;
      summary |= markBin(bin, stretch);
    }
    return this.countMarked(summary, stretch, low, high);
  }

  isOccupied(bin: number): boolean {
    return scratch.firstEntry[bin] !== 0;
  }

  scan(best: Split, fewest: number, most: number, clearing: number): boolean {
    const { firstEntry, nextEntry, bins } = scratch;
    const { sides, rowCount, minLeaf, impurity } = this;
    this.list();
    this.leftBins = 0;
    sides.restart();
    let toBeat = best.toBeat;
    for (let i = 0, count = clearing || most; i < count;) {
      const bin = bins[i++];
      if (i <= most) for (let rank = firstEntry[bin]; rank !== 0; rank = nextEntry[rank]) sides.moveLeft(rank);
      if (clearing !== 0) firstEntry[bin] = 0;
      const leftRows = sides.weight(0);
      const rightRows = rowCount - leftRows;
      if (i < fewest || i > most || leftRows < minLeaf || rightRows < minLeaf) continue;
      // This is the square root of the gain in squared error, so it is in the target's units too.
      const trace = Math.abs(sides.leftExcess) * Math.sqrt(rowCount / (leftRows * rightRows));
      const gain = Math.max(0, impurity - sides.error(0) - sides.error(1)) + SQUARED_TRACE * trace;
      if (gain <= toBeat || (this.direction !== 0 && !this.allows(sides.median(0), sides.median(1)))) continue;
      this.gain = gain;
      toBeat = gain * TIE_MARGIN;
      this.leftBins = i;
      this.leftRows = leftRows;
    }
    return this.leftBins > 0;
  }

  rankings(): number {
    return 1;
  }

  /** The bin's median. Cuts in that order are good subsets, though not surely the best. */
  rankingKey(bin: number): number {
    const { firstEntry, nextEntry } = scratch;
    const { weights, targets } = this.sides;
    let toMiddle = 0;
    for (let rank = firstEntry[bin]; rank !== 0; rank = nextEntry[rank]) toMiddle += weights[rank] / 2;
    let rank = firstEntry[bin];
    while ((toMiddle -= weights[rank]) > 0 && nextEntry[rank] !== 0) rank = nextEntry[rank];
    return targets[rank];
  }
}

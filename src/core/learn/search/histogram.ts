import type { Codes } from '../../shared-arrays';
import { BIN, countBits, listBins, listWord } from './bin-set';
import { scratch } from './scratch';
import type { Split } from './split';
import type { TreeBuilder } from '../../model/tree-builder';

/**
 * The targets of one node, summed by the bins of one column. Every kind of split is a cut in some order of the bins, so
 * only histograms know the criterion. A bin is a code divided by 2^shift and rounded up: bin 0 is missing.
 */
export abstract class Histogram {
  /** Rows in the node, counting each draw by its weight. */
  rowCount = 0;
  /** The node's impurity times its weight, which is the gain of a perfect split. 0 when the node is pure. */
  impurity = 0.5;
  /** What the last scan found: its gain, and how many bins and rows go left. */
  gain = 0.5;
  leftBins = 0;
  leftRows = 0;
  /** The node's range of `scratch.rows`. */
  start = 0;
  size = 0;
  /** Whether weights are frequencies, so that a row of weight 3 counts as three observations. */
  countsCopies = false;

  /** Under a monotonic constraint: the searched column's direction (1, -1 or 0), and bounds on the node's values. */
  direction = 0;
  lower = -Infinity;
  upper = Infinity;

  /** The bin of the lowest bit of `scratch.unlisted`. */
  protected firstUnlisted = 0;

  constructor(protected readonly minLeaf: number) {}

  /** The approximate gain of one degree of freedom on pure noise in this node. */
  get chanceGain(): number {
    return this.impurity / (this.countsCopies ? this.rowCount : this.size);
  }

  /** Copies the training set's targets into scratch space, before each tree. */
  abstract begin(): void;

  /** Gathers a node's targets once for all columns, and records its value and counts. Returns the histogram to use. */
  abstract load(start: number, end: number, builder: TreeBuilder, node: number): Histogram;

  /**
   * Sums the node by a column whose bins, apart from 0, lie between `low` and `high`, and returns how many are
   * occupied. `scratch.bins` holds those only after `list` or the final scan; listing during the scan saves most nodes
   * a loop.
   */
  abstract fill(codes: Codes, shift: number, low: number, high: number): number;

  abstract isOccupied(bin: number): boolean;

  /**
   * Looks for the best cut that sends between `fewest` and `most` bins left; false if none beats `best`. For the final
   * scan after a fill, `clearing` is the number of bins, and the scan empties them. Earlier scans pass 0 and need
   * `list` first.
   */
  abstract scan(best: Split, fewest: number, most: number, clearing: number): boolean;

  /** How many orderings of the bins by target are worth trying. If only one, the best subset is a cut in it. */
  abstract rankings(): number;

  abstract rankingKey(bin: number, ranking: number): number;

  list(): void {
    listWord(scratch.unlisted[0], this.firstUnlisted, 0);
    scratch.unlisted[0] = 0;
  }

  /** Whether a cut whose sides have these values keeps to the constraint, by the rule of scikit-learn. */
  protected allows(left: number, right: number): boolean {
    return (
      this.direction * (right - left) >= 0 && Math.min(left, right) >= this.lower && Math.max(left, right) <= this.upper
    );
  }

  /** Finishes a fill that called `markBin`, and returns the number of occupied bins. */
  protected countMarked(summary: number, stretch: number, low: number, high: number): number {
    if (stretch !== BIN) return listBins(summary, stretch);
    // The missing bin shares its summary bit with another bin, so the summary cannot be used.
    if (this.isOccupied(0)) return this.listOccupied(low, high);
    scratch.unlisted[0] = (summary >>> low) | (summary << -low);
    this.firstUnlisted = low;
    return countBits(summary);
  }

  /** Lists the occupied bins by testing each one, and returns their number. */
  protected listOccupied(low: number, high: number): number {
    const { bins } = scratch;
    bins[0] = 0;
    let count = +this.isOccupied(0);
    for (let bin = low; bin <= high; bin++) {
      bins[count] = bin;
      count = (count + +this.isOccupied(bin)) | 0;
    }
    return count;
  }
}

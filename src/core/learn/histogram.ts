import type { Codes } from '../shared-arrays';
import type { TreeBuilder } from './tree-builder';

/** A later split must beat an earlier one by this factor, so that rounding does not decide between equals. */
export const TIE_MARGIN = 1 + 1e-12;

/**
 * The targets of one node, summed by the bins of one column. Every kind of split is a cut in some order of the bins,
 * so this is all that knows about the criterion. A bin is a code divided by 2^shift and rounded up: bin 0 is missing.
 */
export abstract class Histogram {
  /** Rows in the node, counting each draw. */
  rowCount = 0;
  /** The node's impurity times its weight, which is the gain of a perfect split. 0 when the node is pure. */
  impurity = 0.5;
  /** What the last scan found: its gain, and how many bins and rows go left. */
  gain = 0.5;
  leftBins = 0;
  leftRows = 0;

  protected start = 0;
  protected size = 0;

  constructor(protected readonly minLeaf: number) {}

  /** About what one needless degree of freedom gains in this node. */
  get chanceGain(): number {
    return this.impurity / this.size;
  }

  /** Copies the training set's targets into scratch space, before each tree. */
  abstract begin(): void;

  /** Gathers a node's targets, once for all its columns, and records its value and counts. */
  abstract load(start: number, end: number, builder: TreeBuilder, node: number): void;

  /** Sums the node by a column whose bins, apart from 0, lie between `low` and `high`. Returns how many are occupied. */
  abstract fill(codes: Codes, shift: number, low: number, high: number): number;

  /** Looks for the best cut that sends between `fewest` and `most` bins left; false if the leaf size allows none. */
  abstract scan(fewest: number, most: number): boolean;

  /** Must follow each `fill`. */
  abstract clear(count: number): void;

  /** How many ways the node has to rank bins by their targets. With one, the best subset is a cut in that order. */
  abstract rankings(): number;

  abstract rankingKey(bin: number, ranking: number): number;
}

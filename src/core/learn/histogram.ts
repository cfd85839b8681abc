import type { Codes } from '../shared-arrays';
import { BinSet } from './bin-set';
import type { TrainingSet } from './training-set';
import type { TreeBuilder } from './tree-builder';

/** The rows that one tree grows on. A node is a range of `rows`, in the half that its parent does not use. */
export interface Bag {
  rows: Int32Array;
  /** How often each row of the training set was drawn. */
  draws: Uint8Array;
}

/** A later split must beat an earlier one by this factor, so that rounding does not decide between equals. */
export const TIE_MARGIN = 1 + 1e-12;

/**
 * The targets of one node, summed by the bins of one column. Every kind of split is a cut in some order of the bins,
 * so this is all that knows about the criterion. A bin is a code divided by 2^shift and rounded up: bin 0 is missing.
 */
export abstract class Histogram {
  /** The occupied bins after `fill`, ascending. The splitter may reorder them between scans. */
  readonly bins: Int32Array;
  /** Rows in the node, counting each draw. */
  rowCount = 0;
  /** The node's impurity times its weight, which is the gain of a perfect split. 0 when the node is pure. */
  impurity = 0.5;
  /** About what one needless degree of freedom gains in this node. */
  chanceGain = 0.5;
  /** What the last scan found: its gain, and how many bins and rows go left. */
  gain = 0.5;
  leftBins = 0;
  leftRows = 0;

  protected readonly binSet: BinSet;
  protected readonly binLimit: number;
  protected start = 0;
  protected size = 0;

  constructor(
    protected readonly set: TrainingSet,
    protected readonly bag: Bag,
    protected readonly minLeaf: number,
  ) {
    this.binLimit = 1 + set.columns.reduce((most, column) => Math.max(most, column.largest), 1);
    this.bins = new Int32Array(this.binLimit + 1);
    this.binSet = new BinSet(this.binLimit);
  }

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

import type { BoostedSettings } from '../../model/model';
import type { TrainingSet } from '../../prepare/features/training-set';
import type { Draws } from '../../random';
import { BinSearch, type BinSplit } from './bin-search';
import { type BinnedRows, MOST_BINS } from './bins';
import { hessianOf, HistogramFiller, packRows, type Scales, subtractHistogram } from './packed-sums';

/** A node of a growing tree. Children come after their parent, and the right one follows the left. */
export interface GrownNode extends BinSplit {
  depth: number;
  /** 0 for a leaf. */
  left: number;
  /** The tree learns from `rows`. `followers` (unsampled or held out) are only routed, to update their scores. */
  rows: Int32Array;
  followers: Int32Array;
  histogram: Float64Array;
  total: number;
  /** Multiplies a child's minimum hessian. It doubles whenever a split turns out to break `minLeaf`. */
  strictness: number;
}

/** Moves the rows that go left to the front, in their order, and returns how many they are. */
function partition(rows: Int32Array, words: Int32Array, shift: number, sides: Uint8Array, spare: Int32Array): number {
  let lefts = 0;
  let rights = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const side = sides[(words[row] >> shift) & 255];
    rows[lefts] = spare[rights] = row;
    lefts = (lefts + 1 - side) | 0;
    rights = (rights + side) | 0;
  }
  for (let i = 0; i < rights; i++) rows[(lefts + i) | 0] = spare[i];
  return lefts;
}

/** Grows a tree's splits best first, always splitting the leaf that gains most. It sets no leaf values. */
export class LeafGrower {
  private readonly search: BinSearch;
  private readonly filler: HistogramFiller;
  private readonly packed: Float64Array;
  private readonly spare: Int32Array;
  private readonly histograms: Float64Array[] = [];
  private readonly sides: Uint8Array[] = [];

  constructor(
    set: TrainingSet,
    private readonly binned: BinnedRows,
    private readonly settings: BoostedSettings,
  ) {
    this.search = new BinSearch(set, binned, settings.maxFeatures, settings.splitter === 'random');
    this.filler = new HistogramFiller(binned);
    this.packed = new Float64Array(set.y.length);
    this.spare = new Int32Array(set.y.length);
  }

  /** Reorders `rows` and `followers`. The nodes are overwritten by the next tree. */
  grow(gradient: Float64Array, hessian: Float64Array, rows: Int32Array, followers: Int32Array, draws: Draws) {
    const { packed, filler, settings } = this;
    const scales = packRows(gradient, hessian, rows, packed);
    const nodes: GrownNode[] = [];
    const add = (depth: number, rows: Int32Array, followers: Int32Array, histogram: Float64Array): GrownNode => {
      const sides = (this.sides[nodes.length] ??= new Uint8Array(MOST_BINS + 1));
      const node = { depth, left: 0, rows, followers, histogram, total: 0, strictness: 1, feature: -1, gain: 0, sides };
      nodes.push(node);
      return node;
    };
    const root = add(0, rows, followers, this.histogramAt(0));
    root.total = filler.fill(root.histogram, packed, rows);
    this.findSplit(root, scales, draws);

    for (let leaves = 1; leaves < settings.maxLeaves;) {
      let node = root;
      for (const other of nodes) if (other.gain > node.gain) node = other;
      if (node.gain === 0) break;
      const lefts = this.divide(node.rows, node);
      if (Math.min(lefts, node.rows.length - lefts) < settings.minLeaf) {
        // The search estimates row counts from hessians, and overestimated this side's. Retry with a higher minimum.
        node.strictness *= 2;
        this.findSplit(node, scales, draws);
        continue;
      }
      const following = this.divide(node.followers, node);
      node.gain = 0;
      node.left = nodes.length;
      const left = add(
        node.depth + 1,
        node.rows.subarray(0, lefts),
        node.followers.subarray(0, following),
        node.histogram,
      );
      const right = add(node.depth + 1, node.rows.subarray(lefts), node.followers.subarray(following), node.histogram);
      const [smaller, larger] = 2 * lefts < node.rows.length ? [left, right] : [right, left];
      if (++leaves === settings.maxLeaves || !this.maySplit(larger)) continue;
      smaller.histogram = this.histogramAt(leaves - 1);
      smaller.total = filler.fill(smaller.histogram, packed, smaller.rows);
      larger.total = node.total - smaller.total;
      subtractHistogram(larger.histogram, smaller.histogram);
      this.findSplit(left, scales, draws);
      this.findSplit(right, scales, draws);
    }
    return nodes;
  }

  private histogramAt(index: number): Float64Array {
    return (this.histograms[index] ??= new Float64Array(this.binned.histogramSize));
  }

  private maySplit({ rows, depth }: GrownNode): boolean {
    const { minSplit, minLeaf, maxDepth } = this.settings;
    return rows.length >= Math.max(minSplit, 2 * minLeaf) && depth < (maxDepth ?? Infinity);
  }

  private findSplit(node: GrownNode, { hessian, chanceGain }: Scales, draws: Draws): void {
    if (!this.maySplit(node)) return;
    const { histogram, total } = node;
    const perRow = hessianOf(total) / node.rows.length;
    const penalty = this.settings.ridge * hessian;
    // Where the model is already confident, the ridge would outweigh a leaf's hessian. Skipping such leaves saves the
    // most time when there are many classes.
    const leastHessian = Math.max((this.settings.minLeaf - 0.5) * node.strictness * perRow, penalty / 2);
    this.search.search({ histogram, total, perRow, leastHessian, penalty, chanceGain }, draws, node);
  }

  private divide(rows: Int32Array, { feature, sides }: BinSplit): number {
    const { word, shift } = this.binned.columns[feature];
    return partition(rows, this.binned.words[word], shift, sides, this.spare);
  }
}

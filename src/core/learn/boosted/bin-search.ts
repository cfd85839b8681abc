import type { TrainingSet } from '../../prepare/features/training-set';
import type { Draws } from '../../random';
import { type BinnedRows, MOST_BINS } from './bins';
import { GRADIENT_UNIT, gradientOf, hessianOf } from './packed-sums';

/** The sums and limits for one node's split search. Hessians are scaled as in `packed-sums.ts`. */
export interface NodeSums {
  histogram: Float64Array;
  total: number;
  /** The node's mean hessian per row. Bins hold no row counts, so counts are estimated from this. */
  perRow: number;
  leastHessian: number;
  /** The ridge penalty on a leaf's value. */
  penalty: number;
  chanceGain: number;
}

export interface BinSplit {
  feature: number;
  gain: number;
  /** 1 for each bin that goes right. */
  sides: Uint8Array;
}

/** For categories, in rows: the size a level needs to be sorted, and the shrinkage of its value and its gain. */
const LEVEL = { leastRows: 5, smoothing: 10, penalty: 5 };

/** The gain deducted for each level beyond two, as a share of what one split gains by chance. */
const SORTING_GAIN = 0.6;

/** Finds the split of a node that lowers the loss most, by Newton's approximation of it. */
export class BinSearch {
  private readonly features: Int32Array;
  private readonly levels = new Uint8Array(MOST_BINS + 1);
  private readonly ratios = new Float64Array(MOST_BINS + 1);
  private readonly sortedSums = new Float64Array(MOST_BINS + 1);
  /** The best score so far, and the packed sum of its left side. */
  private readonly best = new Float64Array(2);

  constructor(
    private readonly set: TrainingSet,
    private readonly binned: BinnedRows,
    private readonly maxFeatures: number,
    private readonly cutsAtRandom: boolean,
  ) {
    this.features = new Int32Array(binned.columns.length);
  }

  /** Writes the best split of the drawn columns into `split`, whose gain stays 0 if there is none. */
  search(node: NodeSums, draws: Draws, split: BinSplit): void {
    const { features, best } = this;
    const unsplit = gradientOf(node.total) ** 2 / (hessianOf(node.total) + node.penalty);
    best[0] = unsplit * (1 + 1e-12);
    for (let feature = 0; feature < features.length; feature++) features[feature] = feature;
    const isDrawn = this.maxFeatures < features.length;
    if (isDrawn) draws.shuffle(features);
    split.feature = -1;
    for (let place = 0; place < features.length && (place < this.maxFeatures || split.feature < 0); place++) {
      const feature = features[place];
      if (this.set.columns[feature].isCategory) this.searchLevels(node, feature, split);
      else this.searchOrdered(node, feature, draws, split);
    }
    split.gain = split.feature < 0 ? 0 : best[0] - unsplit;
  }

  private searchOrdered(node: NodeSums, feature: number, draws: Draws, split: BinSplit): void {
    const { offset, bins } = this.binned.columns[feature];
    const { histogram, total, penalty } = node;
    const direction = this.set.monotone?.[feature] ?? 0;
    const missing = histogram[offset];
    let [first, last] = [offset + 1, offset + bins];
    let before = 0;
    if (this.cutsAtRandom) {
      while (first < last && histogram[first] === 0) first++;
      while (first < last && histogram[last] === 0) last--;
      last = first + draws.below(last - first);
      while (first < last) before += histogram[first++];
    }
    for (let missingLeft = 0; missingLeft <= +(missing !== 0); missingLeft++) {
      const lastLeft = this.scan(node, histogram, first, last, before + missingLeft * missing, penalty, direction);
      if (lastLeft < 0) continue;
      split.feature = feature;
      split.sides.fill(0, 1, lastLeft - offset + 1).fill(1, lastLeft - offset + 1, bins + 1);
      split.sides[0] = missing === 0 ? +(2 * hessianOf(this.best[1]) < hessianOf(total)) : 1 - missingLeft;
    }
  }

  /** Sorts the levels by their leaf values, then tries the first or the last few against all the others. */
  private searchLevels(node: NodeSums, feature: number, split: BinSplit): void {
    const { offset, bins } = this.binned.columns[feature];
    const { histogram, perRow } = node;
    const { levels, ratios, sortedSums } = this;
    const leastHessian = Math.min(node.leastHessian, LEVEL.leastRows * perRow);
    let count = 0;
    for (let bin = 0; bin <= bins; bin++) {
      const sum = histogram[offset + bin];
      if (sum === 0 || hessianOf(sum) < leastHessian) continue;
      const ratio = gradientOf(sum) / (hessianOf(sum) + LEVEL.smoothing * perRow);
      let place = count++;
      for (; place > 0 && ratios[place - 1] > ratio; place--) {
        ratios[place] = ratios[place - 1];
        levels[place] = levels[place - 1];
      }
      ratios[place] = ratio;
      levels[place] = bin;
    }
    const penalty = node.penalty + (count > 2 ? LEVEL.penalty * perRow : 0);
    // Sorting many levels finds a good split even in noise, so part of the gain is deducted.
    const handicap = SORTING_GAIN * Math.max(0, count - 2) * node.chanceGain;
    const before = this.best[0];
    this.best[0] += handicap;
    for (let fromEnd = 0; fromEnd < 2; fromEnd++) {
      const binAt = (place: number) => levels[fromEnd ? count - 1 - place : place];
      for (let place = 0; place < count; place++) sortedSums[place] = histogram[offset + binAt(place)];
      const lastLeft = this.scan(node, sortedSums, 0, count - 1, 0, penalty, 0);
      if (lastLeft < 0) continue;
      split.feature = feature;
      split.sides.fill(1, 0, bins + 1);
      for (let place = 0; place <= lastLeft; place++) split.sides[binAt(place)] = 0;
      if (2 * hessianOf(this.best[1]) <= hessianOf(node.total)) continue;
      // Levels that are absent from the node go to the larger side.
      for (let bin = 0; bin <= bins; bin++) if (histogram[offset + bin] === 0) split.sides[bin] = 0;
    }
    this.best[0] = split.feature === feature ? this.best[0] - handicap : before;
  }

  /** Moves bins to the left one by one. Returns the last left bin of a split that beats the best so far, or -1. */
  private scan(
    { total, leastHessian }: NodeSums,
    sums: Float64Array,
    first: number,
    last: number,
    left: number,
    penalty: number,
    direction: number,
  ): number {
    const allGradients = gradientOf(total);
    const allHessians = hessianOf(total);
    const mostHessian = allHessians - leastHessian;
    let score = this.best[0];
    let lastLeft = -1;
    for (let at = first; at <= last; at++) {
      left += sums[at];
      const leftGradient = gradientOf(left);
      const leftHessian = left - leftGradient * GRADIENT_UNIT;
      if (leftHessian < leastHessian) continue;
      if (leftHessian > mostHessian) break;
      const rightGradient = allGradients - leftGradient;
      const leftWeight = leftHessian + penalty;
      const rightWeight = allHessians - leftHessian + penalty;
      const scaled = leftGradient * leftGradient * rightWeight + rightGradient * rightGradient * leftWeight;
      if (scaled <= score * leftWeight * rightWeight) continue;
      if (direction * (leftGradient * rightWeight - rightGradient * leftWeight) < 0) continue;
      // The margin keeps an empty bin, which changes nothing, from winning by a rounding error.
      score = (scaled / (leftWeight * rightWeight)) * (1 + 1e-14);
      this.best[1] = left;
      lastLeft = at;
    }
    this.best[0] = score;
    return lastLeft;
  }
}

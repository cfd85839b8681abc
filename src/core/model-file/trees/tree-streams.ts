import type { Feature } from '../../prepare/features/features';
import { Decimals } from './decimals';
import { Floats, Integers, type ByteStream } from './streams';
import { RoundedVariances } from './variances';

/** What the encoder and decoder of a model's trees must both know in advance. */
export interface TreeShape {
  /** For each feature, how many levels its splits distinguish; 0 for a number or a date. */
  levels: number[];
  /** The target's class count; 0 for regression. The `TreeForm` says whether nodes hold class counts. */
  targetClasses: number;
  /** In formats 2 and 3 only, each feature's training values that its thresholds may refer to, ascending. */
  listed: Float64Array[];
}

export const shapeOf = (
  features: Feature[],
  targetClasses: number,
  listed: Float64Array[] = features.map(() => new Float64Array(0)),
): TreeShape => ({
  levels: features.map((feature) => (feature.type === 'category' ? feature.levels.length + 1 : 0)),
  targetClasses,
  listed,
});

/**
 * The streams of a group of trees, in file order, so new ones must go last. Nodes are written tree by tree, depth
 * first, left before right. A step is a signed difference from the previous value, which is 0 at the start of a group.
 */
export const treeStreams = (next: () => ByteStream) => ({
  /** The number of trees, their node counts, the dictionaries' lengths, and the counts for `means` and `weights`. */
  sizes: new Integers(next),
  /** 0 for a leaf, else 1 + 2 × feature, plus 1 if missing values go right. */
  questions: new Integers(next),
  /** A bit for each level and one for all others, lowest first, padded to whole bytes. 1 goes right. */
  levelSets: next(),
  /** The step from the feature's last rank in its dictionary. Values up to the threshold go left. */
  thresholdRanks: new Integers(next),
  /** Ascending: each feature's thresholds, then the values of pure leaves, whose variance is 0. */
  dictionaries: new Decimals(next),
  /**
   * The number of classes present. For a value: 0 if the leaf is mixed, else its row count (1 if leaves are listed).
   */
  leafKinds: new Integers(next),
  /** For each class present, how many were skipped before it. */
  classes: new Integers(next),
  /** For each class present in a counted leaf, its rows. */
  rows: new Integers(next),
  /** For a pure counted leaf, the step from the last rank. */
  valueRanks: new Integers(next),
  /** The means of mixed counted leaves, with their rows as divisors, or else every listed value. */
  means: new Decimals(next),
  /** For each mixed leaf of a single tree, and in format 1 of a forest too. */
  variances: new Floats(next, 4),
  /** For each mixed leaf of a forest. */
  roundedVariances: new RoundedVariances(next),
  /**
   * Formats 2 and 3 only: a threshold is midway between list[place] and list[place + gap]. A gap of 0 means that it is
   * in `thresholdRanks` instead.
   */
  gaps: new Integers(next),
  places: new Integers(next),
  /** From format 4 on; see `writeForm`. */
  form: new Integers(next),
  /** For each listed node: its classes' weights if there are more than two, then its own. */
  weights: new Decimals(next),
});

export type TreeStreams = ReturnType<typeof treeStreams>;

import type { Feature } from '../../prepare/features/features';
import { Decimals } from './decimals';
import { Floats, Integers, type ByteStream } from './streams';
import { RoundedVariances } from './variances';

/** What the trees of a model are written against. */
export interface TreeShape {
  /** For each feature, how many levels its questions tell apart; 0 for a number or a date. */
  levels: number[];
  /** The target's classes; 0 for regression. The trees say for themselves whether they count them. */
  targetClasses: number;
  /** For each feature, the training values that its thresholds may refer to, ascending. Only earlier formats have any. */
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
 * The streams of a group of trees. Their order is the order of the byte streams in the file, so new ones go last. Nodes
 * are written tree by tree, depth first, left before right. A step is signed, and the first of a group is from 0.
 */
export const treeStreams = (next: () => ByteStream) => ({
  /** The number of trees, each one's nodes, each dictionary's length, and the counts that `means` and `weights` need. */
  sizes: new Integers(next),
  /** 0 for a leaf, else 1 + 2 × feature, plus 1 if missing values go right. */
  questions: new Integers(next),
  /** A bit for each level and one for any other, lowest first, in whole bytes. 1 goes right. */
  levelSets: next(),
  /** The step from the feature's last rank in its dictionary. Values up to the threshold go left. */
  thresholdRanks: new Integers(next),
  /** Ascending: each feature's thresholds, then the values of pure leaves, whose variance is 0. */
  dictionaries: new Decimals(next),
  /** The number of classes present. For values, 0 if the leaf is mixed; else its rows, or 1 where leaves are listed. */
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
  /** Formats 2 and 3 only: a threshold lies midway between list[place] and list[place + gap]. A gap of 0 has a rank. */
  gaps: new Integers(next),
  places: new Integers(next),
  /** From format 4 on; see `writeForm`. */
  form: new Integers(next),
  /** For each listed node: its classes' weights if there are more than two, then its own. */
  weights: new Decimals(next),
});

export type TreeStreams = ReturnType<typeof treeStreams>;

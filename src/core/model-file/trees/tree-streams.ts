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

/** The streams of a group of trees. Their order is the order of the byte streams in the file, so new ones go last. */
export const treeStreams = (next: () => ByteStream) => ({
  sizes: new Integers(next),
  questions: new Integers(next),
  levelSets: next(),
  thresholdRanks: new Integers(next),
  dictionaries: new Decimals(next),
  leafKinds: new Integers(next),
  classes: new Integers(next),
  rows: new Integers(next),
  valueRanks: new Integers(next),
  means: new Decimals(next),
  variances: new Floats(next, 4),
  roundedVariances: new RoundedVariances(next),
  gaps: new Integers(next),
  places: new Integers(next),
  form: new Integers(next),
  weights: new Decimals(next),
});

export type TreeStreams = ReturnType<typeof treeStreams>;

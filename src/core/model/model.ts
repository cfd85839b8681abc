import type { Criterion } from '../criteria';
import type { ModelKind } from '../kinds';
import type { Feature } from '../prepare/features/features';
import type { Target } from '../prepare/target/target';
import type { Ensemble } from './ensemble';

/** The settings that a model was grown with, every automatic one resolved. */
export interface ModelSettings {
  kind: ModelKind;
  criterion: Criterion;
  splitter: 'best' | 'random';
  /** Null for no limit. */
  maxDepth: number | null;
  minSplit: number;
  minLeaf: number;
  /** The cost of a leaf in cost-complexity pruning; 0 prunes nothing, and forests are never pruned. */
  ccpAlpha: number;
  maxFeatures: number;
  /** The number of trees or, for boosted trees, of rounds. */
  trees: number;
  bootstrap: boolean;
  classWeight: 'none' | 'balanced';
  seed: number;
  /** The factor by which each boosted tree's values are shrunk. */
  learningRate?: number;
  maxLeaves?: number;
  /** The share of the rows that each round of boosting samples. */
  rowShare?: number;
  /** The L2 penalty. It is added to a boosted leaf's hessian, so it shrinks small leaves most. */
  ridge?: number;

  /** The columns with which the prediction, or the positive class's probability, may only rise, or only fall. */
  increasing?: string[];
  decreasing?: string[];
}

/** How probabilities become a class. */
export interface Decision {
  /** Under balanced weights, what each probability is multiplied by before the largest is taken. */
  classWeights: number[] | null;
  /** With two classes, the positive one is predicted above this probability. It overrides the weights. */
  threshold: number | null;
}

export interface Model extends Ensemble {
  target: Target;
  /** Sorted by normalised name; trees refer to them by index. */
  features: Feature[];
  settings: ModelSettings;
  decision: Decision;
}

/** The index of the predicted class for the probabilities that start at `offset`. Ties go to the earlier class. */
export function decideClass(target: Target, decision: Decision, probabilities: ArrayLike<number>, offset = 0): number {
  const { positive, classes } = target;
  const { threshold, classWeights } = decision;
  if (threshold !== null && positive !== null)
    return probabilities[offset + positive] > threshold ? positive : 1 - positive;
  let best = 0;
  let bestScore = -1;
  for (let index = 0; index < classes.length; index++) {
    const score = probabilities[offset + index] * (classWeights ? classWeights[index] : 1);
    if (score > bestScore) {
      best = index;
      bestScore = score;
    }
  }
  return best;
}

export type BoostedSettings = ModelSettings &
  Required<Pick<ModelSettings, 'learningRate' | 'maxLeaves' | 'rowShare' | 'ridge'>>;

/** The learner of boosted trees always sets these. */
export const boostedSettings = (settings: ModelSettings) => settings as BoostedSettings;

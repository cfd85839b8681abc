import type { ModelKind } from '../kinds';
import { boostedLearner } from './boosted/boosted-trees';
import type { Learner } from './learner';
import { forestLearner } from './random-forest';
import { treeLearner } from './single-tree';

export const LEARNERS: Record<ModelKind, Learner> = {
  tree: treeLearner,
  forest: forestLearner,
  boosted: boostedLearner,
};

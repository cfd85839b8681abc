import type { ModelKind } from '../kinds';
import type { Learner } from './learner';
import { forestLearner } from './random-forest';
import { treeLearner } from './single-tree';

export const LEARNERS: Record<ModelKind, Learner> = { tree: treeLearner, forest: forestLearner };

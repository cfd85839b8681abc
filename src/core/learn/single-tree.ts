import { growFold, growForest } from './forest/forest';
import type { Learner } from './learner';

export const treeLearner: Learner = {
  defaults: ({ ccpAlpha = 0, maxFeatures }, { train }) => ({
    ccpAlpha,
    maxFeatures: maxFeatures ?? train.columns.length,
    trees: 1,
    bootstrap: false,
  }),
  leastBinnedRows: Infinity,
  fit: async ({ settings, prepared }, runner) => ({
    forest: await growForest(prepared.set, settings, runner, 'Growing the tree'),
    chosen: {},
  }),
  growFold,
  tuning: {
    searched: (task) => [
      'minLeaf',
      'maxDepth',
      ...(task === 'classification' ? (['criterion'] as const) : []),
      'ccpAlpha',
    ],
    automatic: ['maxDepth'],
    nested: ['maxDepth', 'minSplit', 'ccpAlpha'],
    shallowest: (balancedDepth) => Math.max(2, balancedDepth - 8),
  },
};

import { growFold, growForest } from './forest/forest';
import { runPilot } from './forest/pilot';
import type { Learner } from './learner';

/** 300 trees for up to 100,000 rows, then fewer so that the cost stays level, but at least 100. */
const defaultTrees = (rows: number): number => Math.max(100, Math.min(300, 50 * Math.round(600_000 / rows)));

export const forestLearner: Learner = {
  defaults({ maxFeatures, trees, bootstrap }, { target, train }) {
    const featureCount = train.columns.length;
    const drawn = Math.max(Math.sqrt(featureCount), target.task === 'regression' ? featureCount / 3 : 1);
    return {
      ccpAlpha: 0,
      maxFeatures: maxFeatures ?? Math.max(1, Math.floor(drawn)),
      trees: trees ?? defaultTrees(train.rows.length),
      bootstrap,
    };
  },
  // Below this, exact splits cost a forest little more than binned ones.
  leastBinnedRows: 10_000,
  async fit(request, runner) {
    const { settings, prepared, onDraft } = request;
    const chosen = await runPilot(request, runner);
    const forest = await growForest(prepared.set, { ...settings, ...chosen }, runner, 'Growing trees', (soFar) =>
      onDraft?.({ ...soFar, features: prepared.features }),
    );
    return { forest, chosen };
  },
  growFold,
  tuning: {
    searched: () => ['maxFeatures', 'minSplit', 'maxDepth', 'trees'],
    automatic: ['maxFeatures', 'minSplit', 'minLeaf', 'trees'],
    nested: ['trees', 'maxDepth', 'minSplit'],
    shallowest: (balancedDepth) => balancedDepth / 2,
  },
};

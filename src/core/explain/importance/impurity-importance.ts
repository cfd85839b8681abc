import { sourcesOf, sumByColumn } from '../columns';
import type { Model } from '../../model/model';
import { type Costing, nodeRisks } from '../../model/prune';
import { featureOf, leftChild, type Tree } from '../../model/tree';
import type { Runner, Task } from '../../parallel';
import { type Importance, rankedMeans } from './permutation';

/** A tree's result is each feature's share of the impurity that it removes; null where it removes none. */
export const impurityTask: Task<{ trees: Tree[]; costing: Costing; width: number }, Float64Array | null> = {
  name: 'impurity',
  start:
    ({ trees, costing, width }) =>
    (index) => {
      const tree = trees[index];
      const risks = nodeRisks(tree, costing);
      const gains = new Float64Array(width);
      for (let node = 0; node < tree.size; node++) {
        const child = leftChild(tree, node);
        if (child !== 0) gains[featureOf(tree, node)] += Math.max(0, risks[node] - risks[child] - risks[child + 1]);
      }
      const total = gains.reduce((sum, gain) => sum + gain, 0);
      return total > 0 ? gains.map((gain) => gain / total) : null;
    },
};

/** The mean over trees of those shares, as scikit-learn's feature_importances_. Most important first. */
export async function impurityImportance(model: Model, runner: Runner): Promise<Importance[]> {
  const { trees, features, target, settings, decision } = model;
  const costing = {
    classCount: target.classes.length,
    criterion: settings.criterion,
    classWeights: decision.classWeights,
  };
  const input = { trees, costing, width: features.length };
  const shares = (await runner.map(impurityTask, input, trees.length)).filter((tree) => tree !== null);
  const sources = sourcesOf(features);
  return rankedMeans(
    features,
    shares.map((tree) => ({ columns: sumByColumn(sources, tree), features: tree })),
  );
}

import { sourcesOf, sumByColumn } from '../columns';
import type { Model } from '../../model/model';
import { type Costing, nodeRisks } from '../../model/prune';
import { featureOf, leftChild, type Tree } from '../../model/tree';
import type { Runner, Task } from '../../parallel';
import { type Importance, rankedMeans } from './permutation';

/**
 * Adds each split's decrease in impurity to its feature's gain. A boosted tree has no impurity, so `costing` is null
 * and a split counts by the variance that it adds to the tree's output.
 */
export function addGains(tree: Tree, costing: Costing | null, gains: Float64Array): void {
  const { weight, value } = tree;
  const risks = costing && nodeRisks(tree, costing);
  for (let node = 0; node < tree.size; node++) {
    const left = leftChild(tree, node);
    if (left === 0) continue;
    gains[featureOf(tree, node)] += risks
      ? Math.max(0, risks[node] - risks[left] - risks[left + 1])
      : ((weight[left] * weight[left + 1]) / weight[node] / weight[0]) * (value[left] - value[left + 1]) ** 2;
  }
}

function sharesOf(trees: Tree[], costing: Costing | null, width: number): Float64Array | null {
  const gains = new Float64Array(width);
  for (const tree of trees) addGains(tree, costing, gains);
  const total = gains.reduce((sum, gain) => sum + gain, 0);
  return total > 0 ? gains.map((gain) => gain / total) : null;
}

/** For each tree, every feature's share of the total decrease in impurity, or null if there is no decrease. */
export const impurityTask: Task<{ trees: Tree[]; costing: Costing; width: number }, Float64Array | null> = {
  name: 'impurity',
  start:
    ({ trees, costing, width }) =>
    (index) =>
      sharesOf([trees[index]], costing, width),
};

/**
 * The mean of those shares over the trees, like scikit-learn's feature_importances_, most important first. The gains of
 * boosted trees are summed before taking shares, since late trees contribute little.
 */
export async function impurityImportance(model: Model, runner: Runner): Promise<Importance[]> {
  const { trees, features, target, settings, decision } = model;
  const costing = {
    classCount: target.classes.length,
    criterion: settings.criterion,
    classWeights: decision.classWeights,
  };
  const input = { trees, costing, width: features.length };
  const isBoosted = model.combination.members !== null;
  const shares = (
    isBoosted ? [sharesOf(trees, null, input.width)] : await runner.map(impurityTask, input, trees.length)
  ).filter((tree) => tree !== null);
  const sources = sourcesOf(features);
  return rankedMeans(
    features,
    shares.map((tree) => ({ columns: sumByColumn(sources, tree), features: tree })),
  );
}

import type { Criterion } from '../criteria';
import { nodeImpurity } from './impurity';
import { classCounts, leftChild, makeLeaf, NODE_WORDS, reachesSize, type Tree } from './tree';

/** What a node's impurity is measured by. */
export interface Costing {
  criterion: Criterion;
  classCount: number;
  classWeights: number[] | null;
}

interface Limits {
  maxDepth: number;
  minSplit: number;
  ccpAlpha: number;
}

/** Each node's impurity times its share of the training weight. */
export function nodeRisks(tree: Tree, { criterion, classCount, classWeights }: Costing): Float64Array {
  const weightOf = (node: number): number =>
    classWeights
      ? classCounts(tree, node, classCount).reduce((sum, count, label) => sum + count * classWeights[label], 0)
      : tree.weight[node];
  // The risk is half the Poisson deviance, as in scikit-learn, so that `ccpAlpha` means the same in both.
  const total = weightOf(0) * (criterion === 'poisson' ? 2 : 1);
  return new Float64Array(tree.size).map(
    (_, node) => (weightOf(node) / total) * nodeImpurity(tree, node, criterion, classCount, classWeights),
  );
}

/**
 * Minimal cost-complexity pruning, after the other limits: the smallest subtree with the lowest risk plus `ccpAlpha`
 * for each leaf. The result shares the tree's arrays and numbering; pruned nodes are merely out of reach.
 */
export function pruneTree(tree: Tree, risks: Float64Array, { maxDepth, minSplit, ccpAlpha }: Limits): Tree {
  const depths = new Int32Array(tree.size);
  for (let node = 0; node < tree.size; node++) {
    const child = leftChild(tree, node);
    if (child !== 0) depths[child] = depths[child + 1] = depths[node] + 1;
  }
  const words = tree.words.slice(0, NODE_WORDS * tree.size);
  const pruned = { ...tree, words, thresholds: new Float64Array(words.buffer) };
  const costs = new Float64Array(tree.size);
  for (let node = tree.size - 1; node >= 0; node--) {
    const child = leftChild(tree, node);
    const splits = child !== 0 && depths[node] < maxDepth && reachesSize(tree, node, minSplit);
    const asLeaf = risks[node] + ccpAlpha;
    costs[node] = splits ? Math.min(asLeaf, costs[child] + costs[child + 1]) : asLeaf;
    if (costs[node] === asLeaf) makeLeaf(pruned, node);
  }
  return pruned;
}

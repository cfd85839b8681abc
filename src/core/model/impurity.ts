import type { Criterion } from '../criteria';
import { classCounts, type Tree } from './tree';

/** The impurity of a group with these (weighted) class counts. Entropy is in bits. */
export function classImpurity(criterion: Criterion, counts: ArrayLike<number>, length = counts.length): number {
  let total = 0;
  for (let i = 0; i < length; i++) total += counts[i];
  let impurity = criterion === 'entropy' ? 0 : 1;
  for (let i = 0; i < length; i++) {
    if (counts[i] <= 0) continue;
    const share = counts[i] / total;
    if (criterion === 'entropy') impurity -= share * Math.log2(share);
    else if (criterion === 'gini') impurity -= share * share;
    else impurity = Math.min(impurity, 1 - share);
  }
  return impurity;
}

export function nodeImpurity(
  tree: Tree,
  node: number,
  criterion: Criterion,
  classCount: number,
  classWeights: number[] | null,
): number {
  if (classCount === 0) return tree.observed.length > 0 ? tree.observed[node] : tree.variance[node];
  const counts = classCounts(tree, node, classCount);
  return classImpurity(criterion, classWeights ? counts.map((count, index) => count * classWeights[index]) : counts);
}

/** How far a count is from its expected value, by the likelihood of a Poisson distribution. */
export const poissonDeviance = (count: number, expected: number): number =>
  2 * (count > 0 ? count * Math.log(count / expected) - count + expected : expected);

/** The loss of one prediction under a regression criterion. */
export function rowLoss(criterion: Criterion, truth: number, predicted: number): number {
  if (criterion === 'poisson') return poissonDeviance(truth, predicted);
  return criterion === 'absolute-error' ? Math.abs(truth - predicted) : (truth - predicted) ** 2;
}

import { childFor, featureOf, leftChild, thresholdOf, type Tree } from '../../model/tree';
import type { Feature } from '../../prepare/features/features';
import { arrivalTest, type Step } from './question';

/** All the splits on one feature along the path to a node, merged into one condition. */
export interface Condition {
  index: number;
  /** Whether a prepared value passes them all. */
  arrives: (value: number) => boolean;
  /** Whether a missing value passes them all, after any imputation. */
  missingArrives: boolean;
  /** A number or date passes when it is above `from` and at most `to`. */
  from: number;
  to: number;
}

/** Whether a row that lacks the value goes right at `node`, after imputation if there is any. */
export const lackingGoesRight = (feature: Feature, tree: Tree, node: number): boolean =>
  childFor(tree, node, feature.fill ?? NaN) !== leftChild(tree, node);

/** One condition for each feature on the trail, in the order first asked. */
export function conditionsOf(features: Feature[], tree: Tree, trail: readonly Step[]): Condition[] {
  const asked = new Set(trail.map(({ node }) => featureOf(tree, node)));
  return [...asked].map((index) => {
    const steps = trail.filter(({ node }) => featureOf(tree, node) === index);
    const arrives = arrivalTest(tree, index, steps);
    let [from, to] = [-Infinity, Infinity];
    for (const { node, child } of steps) {
      if (child === leftChild(tree, node)) to = Math.min(to, thresholdOf(tree, node));
      else from = Math.max(from, thresholdOf(tree, node));
    }
    return { index, arrives, missingArrives: arrives(features[index].fill ?? NaN), from, to };
  });
}

import { lackingGoesRight } from '../explain/questions/conditions';
import { arrivalTest, type Step } from '../explain/questions/question';
import { featureOf, isLeaf, leftChild, levelGoesRight, thresholdOf, type Tree } from '../model/tree';
import type { Feature } from '../prepare/features/features';

/** What sends a row to one child of a node. `missing` is whether a row without the value goes there. */
export type Test = { feature: number; missing: boolean } & (
  | { kind: 'presence' }
  | { kind: 'threshold'; above: boolean; threshold: number }
  /** With `negated`, every label but these passes, rare and unseen ones included. */
  | { kind: 'levels'; negated: boolean; levels: number[] }
);

/** A subtree as "if, else if, ..., else". The first case whose test passes decides; if none does, `otherwise` does. */
export interface Branches {
  cases: { test: Test; then: Branches }[];
  otherwise: number;
}

/**
 * Parsers limit nesting but not the number of cases. The child that needs less nesting is therefore nested, and the
 * other continues the list. A tree with n leaves then nests at most log2(n) deep, whatever its depth.
 */
export function branchesOf(features: Feature[], tree: Tree, isEnd = (node: number) => isLeaf(tree, node)): Branches {
  const nesting = new Uint8Array(tree.size);
  for (let node = tree.size - 1; node >= 0; node--) {
    if (isEnd(node)) continue;
    const [left, right] = nesting.subarray(leftChild(tree, node), leftChild(tree, node) + 2);
    nesting[node] = left === right ? left + 1 : Math.max(left, right);
  }

  const trail: Step[] = [];
  const from = (start: number): Branches => {
    const depth = trail.length;
    const cases: Branches['cases'] = [];
    let node = start;
    while (!isEnd(node)) {
      const left = leftChild(tree, node);
      const right = nesting[left + 1] < nesting[left];
      const test = testFor(features, tree, node, right, trail);
      const step = { node, child: left + Number(right) };
      trail.push(step);
      cases.push({ test, then: from(step.child) });
      node = step.child = left + Number(!right);
    }
    trail.length = depth;
    return { cases, otherwise: node };
  };
  return from(0);
}

function testFor(features: Feature[], tree: Tree, node: number, right: boolean, trail: Step[]): Test {
  const index = featureOf(tree, node);
  const feature = features[index];
  const common = { feature: index, missing: lackingGoesRight(feature, tree, node) === right };
  if (feature.type !== 'category') {
    const threshold = thresholdOf(tree, node);
    return threshold === Infinity
      ? { ...common, kind: 'presence' }
      : { ...common, kind: 'threshold', above: right, threshold };
  }
  const arrives = arrivalTest(tree, index, trail);
  const othersGoRight = levelGoesRight(tree, node, feature.levels.length);
  const levels = [...feature.levels.keys()].filter(
    (level) => levelGoesRight(tree, node, level) !== othersGoRight && arrives(level),
  );
  return { ...common, kind: 'levels', negated: othersGoRight === right, levels };
}

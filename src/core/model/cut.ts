import type { Feature } from '../prepare/features/features';
import { asksCategory, featureOf, leftChild, levelGoesRight, missingGoesRight, thresholdOf, type Tree } from './tree';
import { TreeBuilder } from './tree-builder';

/** A copy of the tree in which the nodes that `stops` picks are leaves, laid out as if it had grown that way. */
export function cutTree(
  tree: Tree,
  features: Feature[],
  classCount: number,
  stops: (node: number, depth: number) => boolean,
): Tree {
  const builder = new TreeBuilder(tree.size, classCount, tree.variance.length > 0, tree.observed.length > 0);
  const waiting = [{ from: 0, to: 0, depth: 0 }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { from, to, depth } = next;
    copyValue(tree, from, builder, to, classCount);
    const child = leftChild(tree, from);
    if (child === 0 || stops(from, depth)) continue;
    const feature = featureOf(tree, from);
    const described = features[feature];
    const left =
      asksCategory(tree, from) && described.type === 'category'
        ? builder.splitCategory(
            to,
            depth,
            feature,
            sidesOf(tree, from, described.levels.length + 1),
            described.levels.length + 1,
          )
        : builder.splitOrdered(to, depth, feature, missingGoesRight(tree, from), thresholdOf(tree, from));
    waiting.push({ from: child + 1, to: left + 1, depth: depth + 1 }, { from: child, to: left, depth: depth + 1 });
  }
  return builder.finish();
}

function copyValue(tree: Tree, from: number, builder: TreeBuilder, to: number, classCount: number): void {
  if (classCount <= 2) {
    builder.setValue(to, tree.weight[from], tree.value[from], tree.variance.at(from));
    if (tree.observed.length > 0) builder.observed[to] = tree.observed[from];
    return;
  }
  const [start, end] = [tree.countStart[from], tree.countStart[from + 1]];
  builder.setCounts(
    to,
    tree.weight[from],
    tree.countClass.subarray(start, end),
    tree.countWeight.subarray(start, end),
    end - start,
  );
}

function sidesOf(tree: Tree, node: number, levels: number): Uint8Array {
  const sides = new Uint8Array(levels + 1);
  sides[0] = +missingGoesRight(tree, node);
  for (let level = 0; level < levels; level++) sides[level + 1] = +levelGoesRight(tree, node, level);
  return sides;
}

import type { Ensemble } from '../../model/ensemble';
import { childFor, classCounts, featureOf, isLeaf, leftChild, thresholdOf, type Tree } from '../../model/tree';

const MOST_TREES = 100;
/** Smaller nodes mostly fit noise, which would favour the columns with many values. */
const LEAST_SHARE = 1 / 16;

export interface MainSplit {
  threshold: number;
  /** The variance of the predictions that it adds to the average tree. */
  gain: number;
}

/** What a node predicts: a share for each of many classes, and else one number. */
const outputsAt = (tree: Tree, node: number): number[] =>
  tree.classCount > 2
    ? classCounts(tree, node, tree.classCount).map((count) => count / tree.weight[node])
    : [tree.value[node]];

/** The large nodes of a model's first trees. They need no data, and are few enough to read at once. */
export class MainSplits {
  /** By feature. */
  readonly splits = new Map<number, MainSplit[]>();
  private readonly gainsByOutput = new Map<number, number[]>();
  private readonly trees: Tree[];

  constructor(
    { trees }: Ensemble,
    private readonly maxDepth: number,
  ) {
    this.trees = trees.slice(0, MOST_TREES);
    for (const tree of this.trees) {
      const waiting = [{ node: 0, depth: 0 }];
      for (const { node, depth } of waiting) {
        if (!this.isMain(tree, node, depth)) continue;
        const left = leftChild(tree, node);
        this.record(tree, node, left);
        waiting.push({ node: left, depth: depth + 1 }, { node: left + 1, depth: depth + 1 });
      }
    }
  }

  gainOf(feature: number): number {
    return (this.splits.get(feature) ?? []).reduce((sum, { gain }) => sum + gain, 0);
  }

  /** Of many classes, the one that a feature tells most about; else 0. */
  outputOf(feature: number): number {
    const gains = this.gainsByOutput.get(feature) ?? [0];
    return gains.indexOf(Math.max(...gains));
  }

  /** The average tree's answer when only one feature is known (Friedman's partial dependence). */
  dependence(feature: number, value: number, output: number): number {
    let sum = 0;
    for (const tree of this.trees) {
      const waiting = [{ node: 0, depth: 0, share: 1 }];
      for (const { node, depth, share } of waiting) {
        const left = leftChild(tree, node);
        if (!this.isMain(tree, node, depth)) sum += share * outputsAt(tree, node)[output];
        else if (featureOf(tree, node) === feature)
          waiting.push({ node: childFor(tree, node, value), depth: depth + 1, share });
        else
          for (const child of [left, left + 1])
            waiting.push({ node: child, depth: depth + 1, share: (share * tree.weight[child]) / tree.weight[node] });
      }
    }
    return sum / this.trees.length;
  }

  private isMain(tree: Tree, node: number, depth: number): boolean {
    return !isLeaf(tree, node) && depth < this.maxDepth && tree.weight[node] >= LEAST_SHARE * tree.weight[0];
  }

  private record(tree: Tree, node: number, left: number): void {
    const { weight } = tree;
    const feature = featureOf(tree, node);
    const size = (weight[left] * weight[left + 1]) / weight[node] / weight[0] / this.trees.length;
    const right = outputsAt(tree, left + 1);
    const gains = outputsAt(tree, left).map((output, at) => size * (output - right[at]) ** 2);
    const before = this.gainsByOutput.get(feature);
    this.gainsByOutput.set(
      feature,
      gains.map((gain, at) => gain + (before?.[at] ?? 0)),
    );
    const splits = this.splits.get(feature) ?? [];
    splits.push({ threshold: thresholdOf(tree, node), gain: gains.reduce((sum, gain) => sum + gain) });
    this.splits.set(feature, splits);
  }
}

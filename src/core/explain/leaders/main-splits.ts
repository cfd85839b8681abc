import { type Ensemble, treesPerRound } from '../../model/ensemble';
import { childFor, classCounts, featureOf, isLeaf, leftChild, thresholdOf, type Tree } from '../../model/tree';

const MOST_TREES = 100;
/** Smaller nodes mostly fit noise, which would favour the columns with many values. */
const LEAST_SHARE = 1 / 16;

export interface MainSplit {
  threshold: number;
  /** The variance that the split adds to the average tree's predictions. */
  gain: number;
}

/** The splits of large nodes in a model's first trees. They can be read quickly and without the data. */
export class MainSplits {
  /** The main splits on each feature, by its index. */
  readonly splits = new Map<number, MainSplit[]>();
  private readonly gainsByOutput = new Map<number, number[]>();
  private readonly trees: Tree[];
  /** The number of classes if each boosted tree serves one class in turn, otherwise 1. */
  private readonly turns: number;

  constructor(
    { trees, combination }: Ensemble,
    private readonly maxDepth: number,
  ) {
    const perRound = treesPerRound(combination);
    this.turns = combination.base.length;
    // The members of a boosted model are much alike, so only the first is read.
    this.trees = trees.slice(0, MOST_TREES * perRound).filter((_, index) => index % perRound < this.turns);
    for (const [index, tree] of this.trees.entries()) {
      const waiting = [{ node: 0, depth: 0 }];
      for (const { node, depth } of waiting) {
        if (!this.isMain(tree, node, depth)) continue;
        const left = leftChild(tree, node);
        this.record(index, node, left);
        waiting.push({ node: left, depth: depth + 1 }, { node: left + 1, depth: depth + 1 });
      }
    }
  }

  gainOf(feature: number): number {
    return (this.splits.get(feature) ?? []).reduce((sum, { gain }) => sum + gain, 0);
  }

  /** With more than two classes, the class for which the feature gains most. Otherwise 0. */
  outputOf(feature: number): number {
    const gains = this.gainsByOutput.get(feature) ?? [0];
    return gains.indexOf(Math.max(...gains));
  }

  /** The average tree's prediction at each of `values` when only that feature is known: its partial dependence. */
  dependence(feature: number, values: number[], output: number): number[] {
    const sums = new Float64Array(values.length);
    const all = [...values.keys()];
    for (const [index, tree] of this.trees.entries()) {
      if (index % this.turns !== output % this.turns) continue;
      const waiting = [{ node: 0, depth: 0, share: 1, arrivals: all }];
      for (const { node, depth, share, arrivals } of waiting) {
        if (!this.isMain(tree, node, depth)) {
          const term = share * this.outputsAt(index, node)[output];
          for (const at of arrivals) sums[at] += term;
          continue;
        }
        const left = leftChild(tree, node);
        const isKnown = featureOf(tree, node) === feature;
        for (const child of [left, left + 1]) {
          waiting.push({
            node: child,
            depth: depth + 1,
            share: isKnown ? share : (share * tree.weight[child]) / tree.weight[node],
            arrivals: isKnown ? arrivals.filter((at) => childFor(tree, node, values[at]) === child) : arrivals,
          });
        }
      }
    }
    return Array.from(sums, (sum) => (sum * this.turns) / this.trees.length);
  }

  /** A node's outputs: one for each class if there are more than two, otherwise a single number. */
  private outputsAt(index: number, node: number): number[] {
    const { trees, turns } = this;
    const tree = trees[index];
    return tree.classCount > 2
      ? classCounts(tree, node, tree.classCount).map((count) => count / tree.weight[node])
      : Array.from({ length: turns }, (_, output) => (output === index % turns ? tree.value[node] : 0));
  }

  private isMain(tree: Tree, node: number, depth: number): boolean {
    return !isLeaf(tree, node) && depth < this.maxDepth && tree.weight[node] >= LEAST_SHARE * tree.weight[0];
  }

  private record(index: number, node: number, left: number): void {
    const tree = this.trees[index];
    const { weight } = tree;
    const feature = featureOf(tree, node);
    const size = (weight[left] * weight[left + 1]) / weight[node] / weight[0] / (this.trees.length / this.turns);
    const right = this.outputsAt(index, left + 1);
    const gains = this.outputsAt(index, left).map((output, at) => size * (output - right[at]) ** 2);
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

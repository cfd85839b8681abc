import {
  classCounts,
  featureOf,
  leftChild,
  levelGoesRight,
  missingGoesRight,
  thresholdOf,
  type Tree,
} from '../../model/tree';
import { Dictionary } from './dictionary';
import { writeStreams } from './streams';
import { COUNTED_LEAVES, formOf, LISTED_NODES, type TreeForm, writeForm } from './tree-form';
import { type TreeShape, type TreeStreams, treeStreams } from './tree-streams';

export interface Packing {
  shape: TreeShape;
  /** Set for a forest, whose variances are a fifth of its file. A single tree has few, and users read them closely. */
  roundsVariances: boolean;
}

/** Encodes a group of trees as byte streams, which `unpackTrees` can read independently of other groups. */
export const packTrees = (trees: Tree[], packing: Packing): Uint8Array[] =>
  writeStreams(treeStreams, (streams) => {
    const nodes = trees.reduce((sum, tree) => sum + tree.size, 0);
    const form = formOf(trees);
    writeForm(streams.form, form);
    const packer = new Packer(streams, form, packing.shape, packing.roundsVariances, nodes);
    streams.sizes.write(trees.length);
    for (const tree of trees) streams.sizes.write(tree.size);
    for (const tree of trees) packer.add(tree);
    packer.finish();
  });

class Packer {
  /** One for each feature's thresholds, then one for the values of leaves whose rows all agree. */
  private readonly dictionaries: Dictionary[];
  /** Ranks are unknown until every tree is added, so each use is queued here as a (dictionary, id) pair. */
  private readonly uses: Int32Array;
  private usesLength = 0;
  private readonly means: number[] = [];
  private readonly meanRows: number[] = [];
  private readonly weights: number[] = [];

  constructor(
    private readonly streams: TreeStreams,
    private readonly form: TreeForm,
    private readonly shape: TreeShape,
    private readonly roundsVariances: boolean,
    nodes: number,
  ) {
    this.dictionaries = Array.from({ length: shape.levels.length + 1 }, () => new Dictionary());
    this.uses = new Int32Array(2 * nodes);
  }

  add(tree: Tree): void {
    const waiting = [0];
    for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
      const left = leftChild(tree, node);
      if (left === 0) {
        this.streams.questions.write(0);
        this.addNode(tree, node);
      } else {
        this.addQuestion(tree, node);
        if (this.form.storage === LISTED_NODES) this.addNode(tree, node);
        waiting.push(left + 1, left);
      }
    }
  }

  finish(): void {
    const { streams, uses, usesLength } = this;
    const ranks = this.dictionaries.map((dictionary) => {
      const { sorted, ranks } = dictionary.ranked();
      streams.sizes.write(sorted.length);
      streams.dictionaries.write(sorted, null);
      return ranks;
    });
    // Consecutive nodes are close in the data too, so the difference from the previous rank is small.
    const last = new Int32Array(ranks.length);
    for (let at = 0; at < usesLength; at += 2) {
      const dictionary = uses[at];
      const rank = ranks[dictionary][uses[at + 1]];
      const stream = dictionary === ranks.length - 1 ? streams.valueRanks : streams.thresholdRanks;
      stream.writeSigned(rank - last[dictionary]);
      last[dictionary] = rank;
    }
    streams.sizes.write(this.means.length);
    for (const rows of this.meanRows) streams.sizes.write(rows);
    if (this.form.storage === COUNTED_LEAVES) return streams.means.write(this.means, this.meanRows);
    streams.means.write(this.means, null);
    streams.sizes.write(this.weights.length);
    streams.weights.write(this.weights, null);
  }

  private use(dictionary: number, value: number): void {
    this.uses[this.usesLength++] = dictionary;
    // Adding 0 turns -0 into 0, which compares and sums alike.
    this.uses[this.usesLength++] = this.dictionaries[dictionary].numberOf(value + 0);
  }

  private addQuestion(tree: Tree, node: number): void {
    const feature = featureOf(tree, node);
    const levels = this.shape.levels[feature];
    this.streams.questions.write(1 + 2 * feature + +missingGoesRight(tree, node));
    if (levels === 0) this.use(feature, thresholdOf(tree, node));
    for (let first = 0; first < levels; first += 8) {
      let byte = 0;
      for (let bit = 0; bit < 8 && first + bit < levels; bit++) byte |= +levelGoesRight(tree, node, first + bit) << bit;
      this.streams.levelSets.write(byte);
    }
  }

  private addNode(tree: Tree, node: number): void {
    const { storage, classCount } = this.form;
    if (classCount <= 2 && !Number.isFinite(tree.value[node])) throw new RangeError('A leaf has no finite value.');
    if (storage === COUNTED_LEAVES) return classCount === 0 ? this.addMean(tree, node) : this.addCounts(tree, node);
    if (classCount > 2) this.addCounts(tree, node);
    else this.listValue(tree, node);
    this.weights.push(tree.weight[node]);
    if (this.form.hasObserved) this.weights.push(tree.observed[node]);
  }

  private listValue(tree: Tree, node: number): void {
    this.means.push(tree.value[node]);
    if (!this.form.hasVariance) return;
    this.streams.leafKinds.write(+(tree.variance[node] === 0));
    if (tree.variance[node] !== 0) this.addVariance(tree.variance[node]);
  }

  private addVariance(variance: number): void {
    (this.roundsVariances ? this.streams.roundedVariances : this.streams.variances).write(Math.abs(variance));
  }

  private addMean(tree: Tree, node: number): void {
    const { leafKinds } = this.streams;
    const value = tree.value[node];
    if (tree.variance[node] === 0) {
      leafKinds.write(tree.weight[node]);
      this.use(this.shape.levels.length, value);
      return;
    }
    leafKinds.write(0);
    this.addVariance(tree.variance[node]);
    this.means.push(value);
    this.meanRows.push(tree.weight[node]);
  }

  private addCounts(tree: Tree, node: number): void {
    const { leafKinds, classes, rows } = this.streams;
    const counts = classCounts(tree, node, tree.classCount);
    let present = 0;
    for (let index = 0, least = 0; index < counts.length; index++) {
      if (counts[index] === 0) continue;
      classes.write(index - least);
      if (this.form.storage === COUNTED_LEAVES) rows.write(counts[index]);
      else this.weights.push(counts[index]);
      least = index + 1;
      present++;
    }
    leafKinds.write(present);
  }
}

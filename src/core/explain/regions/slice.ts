import { InputError } from '../../errors';
import { combine, type Ensemble, outputOf, type Predictions, sumsPerRow } from '../../model/ensemble';
import { childFor, featureOf, isLeaf, leftChild, thresholdOf, type Tree } from '../../model/tree';
import type { Feature } from '../../prepare/features/features';
import { firstPositions } from '../../table/cells';
import type { Run } from '../../train/run';
import { quoted } from '../../words';

/*
 * A slice is a model's prediction along one or two features, with the others held at one row's values. The whole grid
 * descends each tree together and divides only at splits on those features, so each node is visited at most once.
 */

/** Trees, and the depth at which they are cut. */
export interface Voters extends Ensemble {
  maxDepth: number;
  classCount: number;
}

/** The prepared values that one feature takes in turn. */
export interface Sweep {
  feature: number;
  values: number[];
}

/** Stands in for the second axis of a one-dimensional grid. */
const NO_SWEEP: Sweep = { feature: -1, values: [0] };

/** The run's model, or one tree of a forest. A whole forest is not copied: the descent stops at `maxDepth`. */
export function votersOf(run: Run, tree: number | null = null): Voters {
  const { trees, maxDepth } = run.settings;
  const isWhole = (tree === null && trees > 1) || run.fit.forest.combination.members !== null;
  return {
    trees: isWhole ? run.fit.forest.trees : [run.tree(Math.min(tree ?? 0, trees - 1))],
    combination: run.fit.forest.combination,
    maxDepth: maxDepth ?? Infinity,
    classCount: run.problem.target.classes.length,
  };
}

export function featureIndex(features: Feature[], name: string): number {
  const index = features.findIndex((feature) => feature.name === name);
  if (index < 0) throw new InputError(`The model does not use ${quoted(name)}; choose one of its columns.`);
  return index;
}

/** The thresholds on an ordered feature that `row` can reach when only the `free` features vary, ascending. */
export function thresholdsOn(voters: Voters, row: ArrayLike<number>, feature: number, free: number[]): Float64Array {
  const found = new Set<number>();
  for (const tree of voters.trees) {
    const waiting = [{ node: 0, depth: 0 }];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { node } = next;
      if (isLeaf(tree, node) || next.depth >= voters.maxDepth) continue;
      const [asked, left, depth] = [featureOf(tree, node), leftChild(tree, node), next.depth + 1];
      if (asked === feature) found.add(thresholdOf(tree, node));
      if (free.includes(asked)) waiting.push({ node: left, depth }, { node: left + 1, depth });
      else waiting.push({ node: childFor(tree, node, row[asked]), depth });
    }
  }
  return Float64Array.from(found).sort();
}

/** Adds a node to the sums that begin at `first`. */
function addNode(tree: Tree, node: number, sums: Float64Array, first: number): void {
  if (tree.classCount <= 2) sums[first] += tree.value[node];
  else {
    for (let entry = tree.countStart[node]; entry < tree.countStart[node + 1]; entry++) {
      sums[first + tree.countClass[entry]] += tree.countWeight[entry] / tree.weight[node];
    }
  }
}

/** What a model of one tree predicts in a node. */
export function predictionAt({ trees: [tree], combination, classCount }: Voters, node: number): Predictions {
  const sums = new Float64Array(sumsPerRow(classCount));
  addNode(tree, node, sums, 0);
  return combine(combination, classCount, sums, () => 1);
}

/** Every pair of two sweeps' values. Cells are numbered row by row, `across` within `up`. */
export class Grid {
  readonly size: number;
  /** The node at which each cell ended in the latest descent. */
  private readonly nodes: Int32Array;
  /** A node's cells are a range of `columns` by a range of `rows`. A split reorders only the inside of a range. */
  private readonly columns: Uint32Array;
  private readonly rows: Uint32Array;
  /** Six numbers for each node yet to be visited: the node, its depth and its two ranges. */
  private readonly waiting: number[] = [];

  constructor(
    private readonly across: Sweep,
    private readonly up: Sweep = NO_SWEEP,
  ) {
    this.size = across.values.length * up.values.length;
    this.nodes = new Int32Array(this.size);
    this.columns = firstPositions(across.values.length);
    this.rows = firstPositions(up.values.length);
  }

  /** The leaf of each cell. The next call overwrites it. */
  descend(tree: Tree, maxDepth: number, held: ArrayLike<number>): Int32Array {
    const { across, up, columns, rows, nodes, waiting } = this;
    const width = columns.length;
    let [node, depth, left, right, bottom, top, height] = [0, 0, 0, width, 0, rows.length, 0];
    for (;;) {
      while (depth < maxDepth && !isLeaf(tree, node)) {
        const asked = featureOf(tree, node);
        depth++;
        if (asked !== across.feature && asked !== up.feature) {
          node = childFor(tree, node, held[asked]);
          continue;
        }
        const isAcross = asked === across.feature;
        const middle = isAcross
          ? part(tree, node, across.values, columns, left, right)
          : part(tree, node, up.values, rows, bottom, top);
        node = leftChild(tree, node);
        if (middle === (isAcross ? left : bottom)) node++;
        else if (middle < (isAcross ? right : top)) {
          waiting[height++] = node + 1;
          waiting[height++] = depth;
          waiting[height++] = isAcross ? middle : left;
          waiting[height++] = right;
          waiting[height++] = isAcross ? bottom : middle;
          waiting[height++] = top;
          if (isAcross) right = middle;
          else top = middle;
        }
      }
      for (let y = bottom; y < top; y++) for (let x = left; x < right; x++) nodes[rows[y] * width + columns[x]] = node;
      if (height === 0) return nodes;
      top = waiting[--height];
      bottom = waiting[--height];
      right = waiting[--height];
      left = waiting[--height];
      depth = waiting[--height];
      node = waiting[--height];
    }
  }

  /** For each held row, the model's prediction in every cell. */
  predict({ trees, combination, maxDepth, classCount }: Voters, held: ArrayLike<number>[]): Predictions[] {
    const width = sumsPerRow(classCount);
    const sums = held.map(() => new Float64Array(this.size * width));
    for (const [index, tree] of trees.entries()) {
      const output = outputOf(combination, index);
      for (let row = 0; row < held.length; row++) {
        const nodes = this.descend(tree, maxDepth, held[row]);
        for (let cell = 0; cell < nodes.length; cell++) addNode(tree, nodes[cell], sums[row], cell * width + output);
      }
    }
    return sums.map((row) => combine(combination, classCount, row, () => trees.length));
  }
}

/** Moves the positions whose values go left to the front of their range, and returns where they end. */
function part(tree: Tree, node: number, values: number[], order: Uint32Array, start: number, end: number): number {
  const left = leftChild(tree, node);
  let middle = start;
  for (let at = start; at < end; at++) {
    const position = order[at];
    if (childFor(tree, node, values[position]) !== left) continue;
    order[at] = order[middle];
    order[middle++] = position;
  }
  return middle;
}

import { divisorOf, outputOf, outputsPerRow } from '../../model/ensemble';
import type { Model } from '../../model/model';
import type { Tree } from '../../model/tree';
import { type Runner, type Task, throwIfCancelled } from '../../parallel';
import type { Matrix } from '../../prepare/features/matrix';
import { shared, sharedCopy } from '../../shared-arrays';
import { EVERY_CLASS, rowsOfClass, ShapWalk, TREE_VALUE } from './shap-tree';

interface ShapValues {
  /** The mean output over the training rows: one for regression, otherwise one for every class, requested or not. */
  baseline: number[];
  /**
   * Indexed by (row * features + feature) * outputCount + output. A row's values and the baseline add up to its
   * prediction before the link.
   */
  values: Float64Array;
  /** The number of classes where all were asked for, else 1. */
  outputCount: number;
}

/** Trees are summed in groups that depend only on the model, so rounding does not vary with threads or other rows. */
const GROUPS = { most: 64, leastNodes: 20_000 };
/** An item is long enough to be worth preparing its trees for, and short enough to let other jobs in. */
const ITEM = { leastRows: 16, nodeVisits: 2e6 };
const SUMS_BYTES = 1 << 25;

interface ShapInput {
  trees: Tree[];
  matrix: Matrix;
  /** The `ShapWalk` label for each row. `breadth` is the number of values that a row has for each feature. */
  labels: Int32Array;
  breadth: number;
  /** The number of classes if each boosted tree serves one class in turn, otherwise 1. */
  turns: number;
  groups: number;
  blockRows: number;
  /** By group, row, output and feature. */
  sums: Float64Array;
}

/** An item is a block of rows and a group of trees. */
export const shapTask: Task<ShapInput, void> = {
  name: 'shap',
  start:
    ({ trees, matrix: { values, rowCount, width }, labels, breadth, turns, groups, blockRows, sums }, cancelled) =>
    (item) => {
      const group = item % groups;
      const first = Math.floor(item / groups) * blockRows;
      const end = Math.min(rowCount, first + blockRows);
      // A private array avoids false sharing with the threads that write to `sums`.
      const credits = new Float64Array((end - first) * breadth * width);
      for (let index = group; index < trees.length; index += groups) {
        const walk = new ShapWalk(trees[index], width, turns > 1 ? 1 : breadth, credits);
        const own = index % turns;
        for (let row = first; row < end; row++) {
          throwIfCancelled(cancelled);
          const start = (row - first) * breadth * width;
          if (turns === 1) walk.add(values, row * width, labels[row], start);
          else if (labels[row] === EVERY_CLASS || labels[row] === own)
            walk.add(values, row * width, TREE_VALUE, start + (own % breadth) * width);
        }
      }
      sums.set(credits, (group * rowCount + first) * breadth * width);
    },
};

function baselineOf({ trees, combination, target: { classes } }: Model): number[] {
  const { base, link } = combination;
  const mean = (of: (tree: Tree, index: number) => number) =>
    trees.reduce((sum, tree, index) => sum + of(tree, index), 0) / divisorOf(combination, trees.length);
  if (classes.length > 2 && link === 'identity')
    return classes.map((_, label) => mean((tree) => rowsOfClass(tree, 0, label) / tree.weight[0]));
  const values = base.map(
    (start, output) => start + mean((tree, index) => (outputOf(combination, index) === output ? tree.value[0] : 0)),
  );
  return classes.length === 2 ? [(link === 'logit' ? 0 : 1) - values[0], values[0]] : values;
}

/** The sum of a row's SHAP values and baseline. With the identity link, that is the prediction itself. */
export const shapTotal = (
  { combination }: Model,
  prediction: number,
  baseline: number,
  values: Float64Array,
): number => (combination.link === 'identity' ? prediction : values.reduce((sum, value) => sum + value, baseline));

/** The sum over the trees by row, output and feature. */
async function sumOverTrees(
  input: Omit<ShapInput, 'blockRows' | 'sums'>,
  nodes: number,
  runner: Runner,
): Promise<Float64Array> {
  const { matrix, breadth, groups } = input;
  const size = matrix.rowCount * breadth * matrix.width;
  const sums = shared(Float64Array, groups * size);
  const blockRows = Math.min(
    Math.max(ITEM.leastRows, Math.floor((ITEM.nodeVisits * groups) / nodes)),
    Math.ceil((matrix.rowCount * groups) / runner.threads),
  );
  await runner.map(shapTask, { ...input, blockRows, sums }, groups * Math.ceil(matrix.rowCount / blockRows));
  for (let group = 1; group < groups; group++) for (let at = 0; at < size; at++) sums[at] += sums[group * size + at];
  return sums.subarray(0, size);
}

/**
 * Exact path-dependent SHAP values, on the scale before the model's link. `outputs` selects all classes or one class
 * for each row, and regression ignores it.
 */
export async function shapValues(
  model: Model,
  { values: cells, rowCount, width }: Matrix,
  outputs: 'all' | Int32Array,
  runner: Runner,
): Promise<ShapValues> {
  const { trees } = model;
  const divisor = divisorOf(model.combination, trees.length);
  const classCount = model.target.classes.length;
  const outputCount = outputs === 'all' ? outputsPerRow(classCount) : 1;
  const classOf = (row: number, output: number) => (outputs === 'all' ? output : outputs[row]);
  const breadth = classCount > 2 ? outputCount : 1;
  const nodes = trees.reduce((sum, { size }) => sum + size, 0);
  const groups = Math.min(trees.length, GROUPS.most, Math.ceil(nodes / GROUPS.leastNodes));
  const batchRows = Math.ceil(SUMS_BYTES / (8 * groups * breadth * width));
  const values = new Float64Array(rowCount * width * outputCount);

  for (let first = 0; first < rowCount; first += batchRows) {
    const count = Math.min(batchRows, rowCount - first);
    const batch = sharedCopy(Float64Array, cells.subarray(first * width, (first + count) * width));
    const labels = shared(Int32Array, count).fill(classCount > 2 ? EVERY_CLASS : TREE_VALUE);
    if (classCount > 2 && outputs !== 'all') labels.set(outputs.subarray(first, first + count));
    const matrix = { values: batch, rowCount: count, width };
    const sums = await sumOverTrees(
      { trees, matrix, labels, breadth, turns: model.combination.base.length, groups },
      nodes,
      runner,
    );
    for (let row = 0; row < count; row++) {
      for (let output = 0; output < outputCount; output++) {
        const from = (row * breadth + (output % breadth)) * width;
        const isComplement = classCount === 2 && classOf(first + row, output) === 0;
        for (let feature = 0; feature < width; feature++) {
          const value = sums[from + feature] / divisor;
          values[((first + row) * width + feature) * outputCount + output] = isComplement ? 0 - value : value;
        }
      }
    }
  }
  return { baseline: baselineOf(model), values, outputCount };
}

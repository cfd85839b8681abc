import { type CancelFlag, type Runner, type Task, throwIfCancelled } from '../../parallel';
import type { Feature } from '../../prepare/features/features';
import { type Matrix, matrixReader } from '../../prepare/features/matrix';
import type { Sample } from '../../prepare/problem';
import { shared } from '../../shared-arrays';
import type { Column } from '../../table/table';
import { type Bags, isInBag } from '../bags';
import {
  combine,
  type Ensemble,
  outputOf,
  outputsPerRow,
  type Predictions,
  sumsPerRow,
  treesPerRound,
} from '../ensemble';
import type { Model } from '../model';
import type { Costing } from '../prune';
import { childFor, classCounts, featureOf, isLeaf } from '../tree';
import { type Stage, StagedVote } from './staged-vote';

interface PredictionRequest extends Ensemble {
  features: Feature[];
  classCount: number;
  /** Needed only for stages that prune. */
  costing?: Costing;
  /** One column for each feature. `rows` says which of their rows to predict. */
  columns: Column[];
  rows: Uint32Array;
  stages: Stage[];
  /** For out-of-bag predictions of the training rows, the bags of the trees. */
  bags: Bags | null;
  /** With bags, `rows` may hold only every `stride`-th training row. */
  stride?: number;
}

/** A block of rows should fit in the cache, yet be much larger than a tree so that copying each tree pays off. */
const BLOCK_BYTES = { least: 1 << 20, most: 1 << 23, perNode: 256 };
const BLOCK_ROWS = { least: 256, most: 32768 };

export const predictTask: Task<PredictionRequest & { blockRows: number; outputs: Predictions[] }, void> = {
  name: 'predict',
  start({
    features,
    trees,
    combination,
    classCount,
    costing,
    columns,
    rows,
    stages,
    bags,
    stride = 1,
    blockRows,
    outputs,
  }) {
    const read = matrixReader(features, columns);
    return function* (block) {
      const first = block * blockRows;
      const vote = new StagedVote(
        read(rows.subarray(first, first + blockRows)),
        features,
        costing ?? { classCount, criterion: 'gini', classWeights: null },
        stages,
        combination,
      );
      for (const [index, tree] of trees.entries()) {
        vote.add(tree, bags ? (row) => isInBag(bags, index, (first + row) * stride) : undefined);
        yield;
      }
      outputs.forEach((output, stage) => output.set(vote.predictions[stage], first * outputsPerRow(classCount)));
    };
  },
};

/** The predictions of each stage. A row's result does not depend on the rows around it. */
export async function predictStages(request: PredictionRequest, runner: Runner): Promise<Predictions[]> {
  const { rows, features, trees, stages, classCount } = request;
  const bytes = Math.max(BLOCK_BYTES.least, Math.min(BLOCK_BYTES.most, BLOCK_BYTES.perNode * trees[0].size));
  const fitting = Math.max(BLOCK_ROWS.least, Math.min(BLOCK_ROWS.most, bytes / (8 * features.length)));
  const rounds = Math.ceil(rows.length / (fitting * runner.threads));
  const blockRows = Math.max(BLOCK_ROWS.least, Math.ceil(rows.length / Math.max(1, rounds * runner.threads)));
  const outputs = stages.map(() => shared(Float64Array, rows.length * outputsPerRow(classCount)));
  await runner.map(predictTask, { ...request, blockRows, outputs }, Math.ceil(rows.length / blockRows), {
    label: 'Scoring',
  });
  return outputs;
}

const wholeOf = (ensemble: Ensemble): Stage => ({
  trees: ensemble.trees.length / treesPerRound(ensemble.combination),
  maxDepth: Infinity,
  minSplit: 0,
});

/** A finished model's predictions for these rows. With `bags` they are out-of-bag predictions. */
export async function predictRows(
  { target, features, trees, combination }: Model,
  { columns, rows }: Pick<Sample, 'columns' | 'rows'>,
  runner: Runner,
  bags: Bags | null = null,
): Promise<Predictions> {
  const request = { features, trees, combination, classCount: target.classes.length, columns, rows, bags };
  return (await predictStages({ ...request, stages: [wholeOf({ trees, combination })] }, runner))[0];
}

/** Predicts one row without `StagedVote`'s setup for each tree. It adds in the same order, so results are identical. */
function predictAlone({ trees, combination }: Ensemble, classCount: number, values: Float64Array): Predictions {
  const sums = new Float64Array(sumsPerRow(classCount));
  for (let index = 0; index < trees.length; index++) {
    const tree = trees[index];
    let node = 0;
    while (!isLeaf(tree, node)) node = childFor(tree, node, values[featureOf(tree, node)]);
    if (tree.classCount <= 2) sums[outputOf(combination, index)] += tree.value[node];
    else classCounts(tree, node, classCount).forEach((count, label) => (sums[label] += count / tree.weight[node]));
  }
  return combine(combination, classCount, sums, () => trees.length);
}

/** A finished model's predictions for prepared rows, on this thread. */
export function predictMatrix(
  { target, features, trees, combination }: Model,
  matrix: Matrix,
  cancelled: CancelFlag,
): Predictions {
  if (matrix.rowCount === 1) return predictAlone({ trees, combination }, target.classes.length, matrix.values);
  const costing = { classCount: target.classes.length, criterion: 'gini' as const, classWeights: null };
  const votes = new StagedVote(matrix, features, costing, [wholeOf({ trees, combination })], combination);
  for (const tree of trees) {
    throwIfCancelled(cancelled);
    votes.add(tree);
  }
  return votes.predictions[0];
}

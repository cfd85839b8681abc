import type { Feature } from '../../prepare/features/features';
import { MOST_PARTS, type Sources, sourcesOf } from '../columns';
import { meanWithError } from '../../train/cross-validation';
import type { Run } from '../../train/run';
import { type Bags, isInBag } from '../../model/bags';
import { branchKey, Draws } from '../../random';
import type { Ensemble, Predictions } from '../../model/ensemble';
import type { Tree } from '../../model/tree';
import { memoPer } from '../../memo';
import type { Runner, Task } from '../../parallel';
import { type Matrix, matrixReader } from '../../prepare/features/matrix';
import { varianceOf } from '../../prepare/weights';
import { sharedCopy } from '../../shared-arrays';
import { ShuffledWalk } from './shuffled-walk';

export interface Importance {
  name: string;
  /** The rise in loss when the column is shuffled: Brier score, or squared error as a share of the variance. */
  mean: number;
  /** The standard error of that mean over trees, or over the shuffles of a single tree or a boosted model. */
  error: number;
  /** The most important features derived from the column, each shuffled separately. */
  parts?: Importance[];
}

/** One measurement of every column, and of every feature on its own. */
export interface Trial {
  columns: ArrayLike<number>;
  features: ArrayLike<number>;
}

export interface PermutationImportance {
  rows: 'outOfBag' | 'test';
  /** Most important first. */
  columns: Importance[];
}

const LEAST_SHUFFLES = 10;

/**
 * On a large table, each shuffle uses a fresh sample of the rows. A shuffle of a boosted model walks every tree, and gets
 * the least. Other shuffles share the total, which keeps the error of sampling below that of the data themselves.
 */
const SAMPLED_ROWS = { least: 2000, total: 1e6 };

interface PermutationInput extends Ensemble {
  matrix: Matrix;
  sources: Sources;
  y: Float64Array;
  weights?: Float64Array;
  classCount: number;
  bags: Bags | null;
  seed: number;
  /** Losses are divided by this: the target's variance for regression, otherwise 1. */
  unit: number;
  mostRows: number;
}

/** An item is one shuffle of every column, for one tree, or for all trees of a boosted model. */
export const permutationTask: Task<PermutationInput, Trial | null> = {
  name: 'permutation',
  start({ trees, combination, matrix, sources, y, weights, classCount, bags, seed, unit, mostRows }) {
    const byColumn = new ShuffledWalk(matrix, sources.columnOf);
    const byFeature = sources.count < matrix.width ? new ShuffledWalk(matrix) : null;
    const rows = new Int32Array(matrix.rowCount);
    const isSummed = combination.members !== null;
    return (item) => {
      const index = item % trees.length;
      let count = 0;
      for (let row = 0; row < rows.length; row++) {
        rows[count] = row;
        count += bags ? 1 - isInBag(bags, index, row) : 1;
      }
      if (count < 2) return null;
      const draws = new Draws().restart(branchKey(~seed, item));
      draws.shuffle(rows, count);
      count = Math.min(count, mostRows);
      // The rows are in random order, so taking values from a fixed distance ahead permutes a column. Each column draws
      // its own distance.
      const distances = new Int32Array(matrix.width).map(() => 1 + draws.below(count - 1));
      const tree = trees[index];
      const shuffled = rows.subarray(0, count);
      const meanWeight = weights ? shuffled.reduce((sum, row) => sum + weights[row], 0) / count : 1;
      const weightOf = (row: number) => (weights ? weights[row] / meanWeight : 1);
      const ofLeaf = (leaf: number, row: number) => (weightOf(row) * leafLoss(tree, leaf, y[row], classCount)) / unit;
      const ofSum = (predictions: Predictions, at: number, row: number) =>
        (weightOf(row) * predictionLoss(predictions, at, y[row], classCount)) / unit;
      const risesIn = (walk: ShuffledWalk, groups: number) => {
        const shuffle = { rows: shuffled, distances: distances.subarray(0, groups) };
        return isSummed
          ? walk.summedLossRises({ trees, combination }, classCount, shuffle, ofSum)
          : walk.lossRises(tree, shuffle, ofLeaf);
      };
      const columns = risesIn(byColumn, sources.count);
      return { columns, features: byFeature ? risesIn(byFeature, matrix.width) : columns };
    };
  },
};

function predictionLoss(predictions: Predictions, at: number, truth: number, classCount: number): number {
  if (classCount <= 2) return (predictions[classCount === 2 ? 2 * at + 1 : at] - truth) ** 2;
  let loss = 0;
  for (let label = 0; label < classCount; label++)
    loss += (predictions[at * classCount + label] - +(label === truth)) ** 2;
  return loss;
}

function leafLoss(tree: Tree, node: number, truth: number, classCount: number): number {
  if (classCount <= 2) return (tree.value[node] - truth) * (tree.value[node] - truth);
  let loss = 1;
  for (let entry = tree.countStart[node]; entry < tree.countStart[node + 1]; entry++) {
    const share = tree.countWeight[entry] / tree.weight[node];
    loss += share * (share - 2 * +(tree.countClass[entry] === truth));
  }
  return loss;
}

/** The result is cached, because the Explain tab, the report and a saved model all need it. */
const known = memoPer<Run, PermutationImportance | null>(1);

/**
 * Permutation importance on the out-of-bag rows if they give a valid estimate, otherwise on the test rows, and null
 * with neither. `onEarly` gets the estimate from the first few trees, and again whenever their number doubles.
 */
export function permutationImportance(
  run: Run,
  runner: Runner,
  onEarly?: (early: PermutationImportance) => void,
): Promise<PermutationImportance | null> {
  return known(run).get(null, runner, () => shuffleColumns(run, runner, onEarly));
}

async function shuffleColumns(run: Run, runner: Runner, onEarly?: (early: PermutationImportance) => void) {
  const outOfBag = run.has('outOfBag');
  if (!outOfBag && !run.has('test')) return null;
  const { trees, combination, features, target, settings } = run.model();
  const { columns, rows, y, weights } = outOfBag ? run.problem.train : run.problem.test;
  const matrix = matrixReader(features, columns)(rows);
  const isSummed = combination.members !== null;
  const items = isSummed ? LEAST_SHUFFLES : trees.length * Math.ceil(LEAST_SHUFFLES / trees.length);
  const input = {
    trees,
    combination,
    matrix: { ...matrix, values: sharedCopy(Float64Array, matrix.values) },
    sources: sourcesOf(features),
    y,
    weights,
    classCount: target.classes.length,
    bags: outOfBag ? run.fit.forest.bags : null,
    seed: settings.seed,
    unit: target.task === 'regression' ? varianceOf(run.problem.train) || 1 : 1,
    mostRows: Math.max(SAMPLED_ROWS.least, isSummed ? 0 : Math.ceil(SAMPLED_ROWS.total / items)),
  };
  const summarise = (trials: Trial[]): PermutationImportance => ({
    rows: outOfBag ? 'outOfBag' : 'test',
    columns: rankedMeans(features, trials),
  });
  const arrived: Trial[] = [];
  const onResult = (rises: Trial | null) => {
    if (rises && Number.isInteger(Math.log2(arrived.push(rises))) && arrived.length > LEAST_SHUFFLES) {
      onEarly?.(summarise(arrived));
    }
  };
  const results = await runner.map(permutationTask, input, items, { label: 'Shuffling columns', onResult });
  const shuffles = results.filter((rises) => rises !== null);
  return shuffles.length > 0 ? summarise(shuffles) : null;
}

/**
 * Each column's mean over the trials, largest first. Its standard error measures the noise of the trials on these rows,
 * not the variation between samples of rows.
 */
export function rankedMeans(features: Feature[], trials: Trial[]): Importance[] {
  const meanOf = (of: keyof Trial, index: number): Importance => {
    const { mean, error } = meanWithError(trials.map((trial) => trial[of][index]));
    return { name: features[index].name, mean: mean ?? 0, error: error ?? 0 };
  };
  const ranked = (all: Importance[]) => all.sort((a, b) => b.mean - a.mean);
  return ranked(
    sourcesOf(features).partsOf.map((parts, column) => ({
      ...meanOf('columns', column),
      ...(parts.length > 1 && { parts: ranked(parts.map((part) => meanOf('features', part))).slice(0, MOST_PARTS) }),
    })),
  );
}

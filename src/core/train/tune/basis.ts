import { type Experiment, modelSchema } from '../../experiment';
import { changedSettings } from '../../experiment-file';
import { branchKey } from '../../random';
import type { Problem } from '../../prepare/problem';
import { levelList } from '../../table/levels';
import { type Column, isOrdered } from '../../table/table';
import { untuned } from './settings';

/** These judge probabilities, so neither the threshold nor the positive class changes them. */
const THRESHOLD_FREE = ['auc', 'brier', 'log-loss'];

/** The other settings act only by choosing the rows, columns and classes, which are digested themselves. */
const FIT_SETTINGS = [...Object.keys(modelSchema.shape), 'seed', 'stratify', 'missing', 'center', 'scale'];

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

function withNumber(key: number, value: number): number {
  // NaN has many bit patterns, and 0 has two.
  double[0] = Number.isNaN(value) ? Infinity : value + 0;
  return branchKey(branchKey(key, halves[0]), halves[1]);
}

const withText = (key: number, text: string): number =>
  text.split('').reduce((sum, character) => branchKey(sum, character.charCodeAt(0)), key);

function withCells(key: number, column: Column, rows: Uint32Array): number {
  const named = withText(key, column.name);
  if (isOrdered(column)) return rows.reduce((sum, row) => withNumber(sum, column.values[row]), named);
  // A label's code depends on the labels of other rows.
  const labels = [0, ...levelList(column.levels).map((label) => withText(1, label))];
  return rows.reduce((sum, row) => branchKey(sum, labels[column.codes[row]]), named);
}

const digests = new WeakMap<Problem, number>();

/** Classes count by their position, so their names play no part. */
function trainingDigest(problem: Problem): number {
  const known = digests.get(problem);
  if (known !== undefined) return known;
  const { target, train, splitRule } = problem;
  const isFoldedByColumn = splitRule.by === 'group' || splitRule.by === 'time';
  const columns = isFoldedByColumn ? [...train.columns, splitRule.column] : train.columns;
  const start = withText(0, `${target.task} ${isFoldedByColumn ? splitRule.by : 'random'}`);
  const ofRows = train.y.reduce(withNumber, train.weights?.reduce(withNumber, start) ?? start);
  const digest = columns.reduce((key, column) => withCells(key, column, train.rows), ofRows);
  digests.set(problem, digest);
  return digest;
}

/**
 * A digest of what cross-validated probabilities rest on: the training rows' cells, the folds and the model's settings,
 * with `more` for whatever else a result depends on. Store it with the result, which is stale once the digest differs.
 */
export function basisOf(experiment: Experiment, problem: Problem, more: unknown = null): number {
  // Defaults are left out, so that a setting added in a later release outdates nothing.
  const keys = changedSettings(experiment).filter((key) => FIT_SETTINGS.includes(key));
  const settings = keys.toSorted().map((key) => [key, experiment[key]]);
  return withText(trainingDigest(problem), JSON.stringify([settings, more])) >>> 0;
}

/** What a search's scores rest on. The settings that it chose itself are no part of that. */
export function tuningBasis(experiment: Experiment, problem: Problem, metric: string): number {
  const decision = THRESHOLD_FREE.includes(metric) ? null : [problem.target.positive, experiment.threshold];
  return basisOf(untuned(experiment), problem, decision);
}

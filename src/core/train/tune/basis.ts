import { type Experiment, modelSchema } from '../../experiment';
import { changedSettings } from '../../experiment-file';
import { branchKey } from '../../random';
import type { Problem } from '../../prepare/problem';
import { levelList } from '../../table/levels';
import { type Column, isOrdered } from '../../table/table';
import { untuned } from './settings';

/** These judge probabilities, so neither the threshold nor the positive class changes them. */
const THRESHOLD_FREE = ['auc', 'brier', 'log-loss'];

/** Other settings only choose the rows, columns and classes, and those are hashed directly. */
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
  // Labels are hashed instead of codes, because a label's code depends on the other rows.
  const labels = [0, ...levelList(column.levels).map((label) => withText(1, label))];
  return rows.reduce((sum, row) => branchKey(sum, labels[column.codes[row]]), named);
}

const digests = new WeakMap<Problem, number>();

/** Classes are hashed by index, so renaming one changes nothing. */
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
 * A hash of what cross-validated probabilities depend on: the training cells, the folds, the model's settings and
 * anything in `more`. Store it with a result, which is stale once the hash differs.
 */
export function basisOf(experiment: Experiment, problem: Problem, more: unknown = null): number {
  // Defaults are left out, so that a setting added in a later release does not invalidate stored hashes.
  const keys = changedSettings(experiment).filter((key) => FIT_SETTINGS.includes(key));
  const settings = keys.toSorted().map((key) => [key, experiment[key]]);
  return withText(trainingDigest(problem), JSON.stringify([settings, more])) >>> 0;
}

/** The hash of what a search's scores depend on, leaving out the settings that the search chose. */
export function tuningBasis(experiment: Experiment, problem: Problem, metric: string): number {
  const decision = THRESHOLD_FREE.includes(metric) ? null : [problem.target.positive, experiment.threshold];
  return basisOf(untuned(experiment), problem, decision);
}

import { InputError } from '../errors';
import { experimentSchema } from '../experiment';
import { growForest } from '../learn/forest/forest';
import { preparationFor, resolveSettings } from '../learn/settings';
import { outputsPerRow } from '../model/ensemble';
import { predictRows } from '../model/predict/predict';
import type { Runner } from '../parallel';
import { sampleAt } from '../prepare/define-problem';
import { withColumns } from '../prepare/features/parts/add-parts';
import { withFittedMeans } from '../prepare/features/parts/part-columns';
import { prepareRows } from '../prepare/features/training-rows';
import type { Problem } from '../prepare/problem';
import { foldPositions, foldsFor } from '../prepare/split/folds';
import { seededSample } from '../table/shuffle';
import type { Column } from '../table/table';
import { meanWithError } from './cross-validation';

const TREES = 16;
const FOLDS = 3;
/** Above this many rows, one fold is enough. */
const MANY_ROWS = 4000;
const MOST_ROWS = 12_000;

/**
 * A small forest's squared error on each held-out training row, with folds that follow the split rule. The rows do not
 * depend on the columns, the seed or the kind of model, so two calls can be compared row by row.
 */
async function trialLosses(problem: Problem, runner: Runner): Promise<number[]> {
  const { train, target } = problem;
  const classCount = target.classes.length;
  const experiment = experimentSchema.parse({ target: target.name, model: 'forest', trees: TREES, folds: FOLDS });
  const folds = foldsFor(experiment, problem);
  const stride = Math.ceil(train.rows.length / MOST_ROWS);
  const first = folds.chained ? 1 : train.rows.length > MANY_ROWS ? folds.count - 1 : 0;
  const losses: number[] = [];
  for (let fold = first; fold < folds.count; fold++) {
    const positions = foldPositions(folds, fold);
    const [kept, heldOut] = [positions.kept, positions.heldOut].map((all) =>
      sampleAt(train, stride > 1 ? seededSample(all, Math.ceil(all.length / stride), 0) : all),
    );
    kept.columns = heldOut.columns = withFittedMeans(kept);
    const part = { ...problem, train: kept };
    const maxFeatures = Math.ceil(Math.min(train.columns.length / 2, 3 * Math.sqrt(train.columns.length)));
    const settings = { ...resolveSettings(experiment, part), maxFeatures, minSplit: Math.min(10, kept.rows.length) };
    const { features, set } = await prepareRows(kept, classCount, preparationFor(experiment, part), runner);
    const forest = await growForest(set, settings, runner, 'Trying columns');
    const model = { ...forest, target, features, settings, decision: { classWeights: null, threshold: null } };
    const predictions = await predictRows(model, heldOut, runner);
    const width = outputsPerRow(classCount);
    heldOut.y.forEach((truth, row) => {
      const errors = predictions
        .subarray(row * width, (row + 1) * width)
        .map((value, at) => value - (classCount ? +(at === truth) : truth));
      losses.push(errors.reduce((sum, error) => sum + error * error, 0));
    });
  }
  return losses;
}

/** By how many standard errors these columns beat the problem's own; 0 if the rows cannot be cut into folds. */
export async function trialGain(problem: Problem, columns: Column[], runner: Runner): Promise<number> {
  try {
    const [before, after] = [
      await trialLosses(problem, runner),
      await trialLosses(withColumns(problem, columns), runner),
    ];
    const { mean, error } = meanWithError(before.map((loss, row) => loss - after[row]));
    return mean && error ? mean / error : 0;
  } catch (error) {
    if (error instanceof InputError) return 0;
    throw error;
  }
}

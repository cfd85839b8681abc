import type { Experiment } from '../experiment';
import { type Predictions, scatterRows } from '../model/ensemble';
import type { Model } from '../model/model';
import { predictRows } from '../model/predict/predict';
import type { Runner } from '../parallel';
import { sampleAt } from '../prepare/define-problem';
import { withFittedMeans } from '../prepare/features/parts/part-columns';
import type { Problem } from '../prepare/problem';
import { foldPositions, foldsFor } from '../prepare/split/folds';
import { sharedCopy } from '../shared-arrays';
import { blankPredictions } from './cross-validation';

/** Each training row's prediction by the member of a saved boosted model that held it out. It needs no new fit. */
export async function memberPredictions(
  model: Model,
  experiment: Experiment,
  problem: Problem,
  runner: Runner,
): Promise<Predictions> {
  const { combination } = model;
  const members = combination.members ?? 1;
  const folds = foldsFor({ ...experiment, folds: members }, problem);
  const columns = withFittedMeans(problem.train);
  const all = blankPredictions(problem);
  for (let member = 0; member < members; member++) {
    const { heldOut } = foldPositions(folds, member);
    const trees = model.trees.filter((_, index) => Math.floor(index / combination.base.length) % members === member);
    const own = { ...model, trees, combination: { ...combination, members: 1 } };
    const rows = sharedCopy(Uint32Array, sampleAt(problem.train, heldOut).rows);
    scatterRows(await predictRows(own, { columns, rows }, runner), heldOut, all);
  }
  return all;
}

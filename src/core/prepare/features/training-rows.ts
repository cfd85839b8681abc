import { codeEdits } from './edits';
import { keepRanks, ranker, type Ranks } from '../../table/ranks';
import { monotoneOf, type TrainingSet } from './training-set';
import type { Runner, Task } from '../../parallel';
import type { Feature } from './features';
import { fitFeature, forRows, type FittedFeature, type Preparation } from './fit-feature';
import type { Sample } from '../problem';
import { inRows } from '../weights';

/** Training rows ready for the learner, with the preparation that was fitted to them. */
export interface Prepared {
  features: Feature[];
  set: TrainingSet;
}

export function assemblePrepared(
  fitted: FittedFeature[],
  { y, weights }: Pick<Sample, 'y' | 'weights'>,
  classCount: number,
  { binned, edits, directions, allowsCopies = false }: Preparation,
): Prepared {
  const features = fitted.map(({ feature }) => feature);
  const set: TrainingSet = { columns: fitted.map(({ coded }) => coded), y, classCount, binned };
  if (weights) set.weights = inRows(weights, allowsCopies);
  if (directions?.size) set.monotone = monotoneOf(features, directions);
  if (edits.length > 0) set.edits = codeEdits(edits, features);
  return { features, set };
}

export const prepareTask: Task<{ sample: Sample; preparation: Preparation }, FittedFeature> = {
  name: 'prepare',
  start({ sample: { columns, rows, weights }, preparation: general }) {
    const preparation = forRows(general, { weights });
    const rank = ranker(rows);
    return (index) => fitFeature(columns[index], rank(columns[index]), preparation);
  },
};

export async function prepareRows(
  sample: Sample,
  classCount: number,
  preparation: Preparation,
  runner: Runner,
): Promise<Prepared> {
  const fitted = await runner.map(prepareTask, { sample, preparation }, sample.columns.length, {
    label: 'Preparing columns',
  });
  return assemblePrepared(fitted, sample, classCount, preparation);
}

export const rankTask: Task<Sample, Ranks> = {
  name: 'rank',
  start({ columns, rows }) {
    const rank = ranker(rows);
    return (index) => keepRanks(rank(columns[index]));
  },
};

/** The ranks that folds are prepared from, so that no fold sorts again. */
export const rankSample = (sample: Sample, runner: Runner): Promise<Ranks[]> =>
  runner.map(rankTask, sample, sample.columns.length, { label: 'Preparing columns' });

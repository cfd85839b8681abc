import { InputError } from '../errors';
import type { RepeatedScores } from '../evaluate/row-sets';
import type { Scored } from '../evaluate/scored';
import type { Runner } from '../parallel';
import { foldCountFor } from './cross-validation';
import { repeatedScores } from './repeated-validation';
import type { RowSet, Run } from './run';

export const scoredOn = async (run: Run, rows: RowSet, runner: Runner): Promise<Scored> =>
  run.scored(rows, await run.predictions(rows, runner));

/** False if the training rows are all of one group or one time. The model is then scored without folds. */
function hasFolds({ experiment, problem }: Run): boolean {
  try {
    return foldCountFor(experiment, problem) > 0;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** The row sets that a run is scored on. Cross-validation also stands in when there are too few rows for a test set. */
export function scoredSets(run: Run): RowSet[] {
  const lacksTest = !run.has('test') && run.experiment.testSize > 0;
  const sets: [RowSet, boolean][] = [
    ['train', true],
    ['outOfBag', run.heldOut === 'outOfBag'],
    ['crossValidated', (run.heldOut === 'crossValidated' || lacksTest) && hasFolds(run)],
    ['test', run.has('test')],
  ];
  return sets.filter(([, isScored]) => isScored).map(([set]) => set);
}

export const repeatedOn = async (run: Run, runner: Runner): Promise<RepeatedScores | null> =>
  hasFolds(run) ? repeatedScores(run, runner) : null;

import type { Experiment } from '../../src/core/experiment';
import type { TrainResult } from '../../src/jobs/train/train';
import { everyRound } from './view';
import { useJob } from './use-job';

/** The features that the trees can split on: the columns and their leading parts, most informative first. */
export function useFeatures(experiment: Experiment | null, { features, rounds }: TrainResult) {
  // The order is the same at every depth, so the slider does not ask for it again.
  const job = useJob(
    'featureChoices',
    experiment && { experiment: rounds ? everyRound(experiment, rounds) : { ...experiment, maxDepth: 'none' } },
  );
  // A stale result may name columns that the model no longer has.
  const used = new Set(features);
  const kept = job.result?.filter(({ column }) => used.has(column));
  const choices = kept?.length === 0 ? null : kept;
  return { job, choices };
}

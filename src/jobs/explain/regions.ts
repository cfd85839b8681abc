import { InputError } from '../../core/errors';
import type { ExperimentInput } from '../../core/experiment';
import type { Hold } from '../../core/explain/regions/plane';
import { decisionRegions, type FeatureChoice, featuresByGain, type Regions } from '../../core/explain/regions/regions';
import {
  atDepths,
  stepCurves,
  type StepCurves,
  treeAndForests,
  withEarlierRounds,
} from '../../core/explain/regions/step-curves';
import type { Job } from '../job';

/** The model's columns and their best derived features, ranked by gain. */
export const featureChoices: Job<{ experiment: ExperimentInput }, FeatureChoice[]> = async (
  { experiment },
  { session, runner },
) => featuresByGain((await session.run(experiment, runner)).fit);

/** `tree` counts from 0, and is null for the whole model. */
export const regions: Job<
  { experiment: ExperimentInput; across: string; up: string | null; tree: number | null; holds: Hold[] },
  Regions
> = async ({ experiment, across, up, tree, holds }, { session, runner }) => {
  if (across === up) throw new InputError('Regions need two different columns; choose another for one of the axes.');
  return decisionRegions(await session.run(experiment, runner), across, up, tree, holds);
};

/** Step curves of the model at `depths`, or of a tree and forests if that is null. Boosted trees vary their rounds. */
export const steps: Job<
  { experiment: ExperimentInput; column: string; depths: number[] | null; holds: Hold[] },
  StepCurves
> = async ({ experiment, column, depths, holds }, { session, runner }) => {
  const run = await session.run(experiment, runner);
  if (run.problem.target.task !== 'regression') {
    throw new InputError('Step curves need a number to predict; look at the regions of these classes instead.');
  }
  if (run.fit.rounds) return stepCurves(run, await withEarlierRounds(run, runner), column, runner, holds);
  const models = await (depths ? atDepths(run, depths, runner) : treeAndForests(run, runner));
  return stepCurves(run, models, column, runner, holds);
};

import { InputError } from '../../core/errors';
import { rocCurve } from '../../core/evaluate/roc';
import { type Aims, aimsSchema, type Suggestion, suggestThresholds } from '../../core/evaluate/threshold-choice';
import type { ExperimentInput } from '../../core/experiment';
import type { Notice } from '../../core/notice';
import { parseSettings } from '../../core/parse-settings';
import { scoredOn } from '../../core/train/scored-rows';
import { quoted } from '../../core/words';
import type { Job } from '../job';

export interface ThresholdResult {
  positive: string;
  /** The training rows' predictions that the suggestions and their counts are from. */
  rowSet: 'outOfBag' | 'crossValidated';
  positives: number;
  negatives: number;
  aims: Aims;
  suggestions: Suggestion[];
  notices: Notice[];
}

export const threshold: Job<{ experiment: ExperimentInput; aims?: Partial<Aims> }, ThresholdResult> = async (
  input,
  { session, runner },
) => {
  const aims = parseSettings(aimsSchema, input.aims ?? {});
  const { target, notices } = await session.problem(input.experiment, runner);
  if (target.positive === null) {
    const way = target.task === 'regression' ? 'choose a column of classes' : 'name a positive class';
    throw new InputError(`A threshold needs exactly two classes, which ${quoted(target.name)} does not have; ${way}.`);
  }
  const run = await session.run(input.experiment, runner);
  const curve = rocCurve(await scoredOn(run, run.heldOut, runner), target.positive);
  if (!curve) throw new InputError('The held-out training rows lack one of the classes; add rows to get a threshold.');
  return {
    positive: target.classes[target.positive],
    rowSet: run.heldOut,
    positives: curve.positives,
    negatives: curve.negatives,
    aims,
    suggestions: suggestThresholds(curve, aims),
    notices,
  };
};

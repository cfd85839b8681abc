import type { Experiment } from '../experiment';
import type { ModelSettings } from '../model/model';
import type { Preparation } from '../prepare/features/fit-feature';
import type { Prepared } from '../prepare/features/training-rows';
import type { Problem } from '../prepare/problem';

export interface FitRequest {
  experiment: Experiment;
  problem: Problem;
  /** With plain defaults for all that the experiment leaves unset. */
  settings: ModelSettings;
  preparation: Preparation;
  prepared: Prepared;
}

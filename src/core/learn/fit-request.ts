import type { Experiment } from '../experiment';
import type { ModelSettings } from '../model/model';
import type { Feature } from '../prepare/features/features';
import type { Preparation } from '../prepare/features/fit-feature';
import type { Prepared } from '../prepare/features/training-rows';
import type { Problem } from '../prepare/problem';
import type { TreesSoFar } from './grown-trees';

/** A model that is still growing, or a trial on the way to it. */
export interface Draft extends TreesSoFar {
  features: Feature[];
}

export interface FitRequest {
  experiment: Experiment;
  problem: Problem;
  /** With plain defaults for all that the experiment leaves unset. */
  settings: ModelSettings;
  preparation: Preparation;
  prepared: Prepared;
  /** Hears of each step. A draft costs nothing until its forest is asked for. */
  onDraft?: (draft: Draft) => void;
}

import type { Experiment } from '../experiment';
import type { ModelSettings } from '../model/model';
import type { Feature } from '../prepare/features/features';
import type { Preparation } from '../prepare/features/fit-feature';
import type { Prepared } from '../prepare/features/training-rows';
import type { Problem } from '../prepare/problem';
import type { TreesSoFar } from './grown-trees';

/** A draft is a snapshot of an unfinished model or of a trial fit. The panel shows provisional scores from it. */
export interface Draft extends TreesSoFar {
  features: Feature[];
}

export interface FitRequest {
  experiment: Experiment;
  problem: Problem;
  /** The experiment's settings, with defaults filled in. The learner may replace those defaults. */
  settings: ModelSettings;
  preparation: Preparation;
  prepared: Prepared;
  /** Called as trees are added. A draft costs nothing until its `forest` is called. */
  onDraft?: (draft: Draft) => void;
}

import type { Experiment, Tuning } from '../experiment';
import type { Combination } from '../model/ensemble';
import type { ModelSettings } from '../model/model';
import type { Tree } from '../model/tree';
import type { CancelFlag, Runner } from '../parallel';
import type { TrainingSet } from '../prepare/features/training-set';
import type { Problem } from '../prepare/problem';
import type { Target } from '../prepare/target/target';
import type { FitRequest } from './fit-request';
import type { Forest } from './grown-trees';
import type { PilotChoice } from './forest/pilot';

/** Boosting runs some rounds past those that the model keeps, and `grown` counts them all. */
export interface Rounds {
  grown: number;
  /** The number with the lowest held-out loss; null where no rows were held out. */
  best: number | null;
  /** Returns the model cut to this many rounds, without boosting again. */
  forestAt(rounds: number, runner: Runner): Promise<Forest>;
}

export interface Fitted {
  rounds?: Rounds;
  forest: Forest;
  /** The settings that the learner chose in place of the plain defaults. */
  chosen: PilotChoice;
}

type TunedName = keyof Tuning['settings'];

/** How one kind of model is fitted and tuned. */
export interface Learner {
  defaults(
    experiment: Experiment,
    problem: Problem,
  ): Pick<ModelSettings, 'ccpAlpha' | 'maxFeatures' | 'trees' | 'bootstrap'> & Partial<ModelSettings>;
  /** From this many rows on, a node looks at bins of a column instead of at every value. */
  leastBinnedRows: number;
  fit(request: FitRequest, runner: Runner): Promise<Fitted>;
  /** Grows one model with exactly these settings on this thread, for cross-validation. Call `round` in order. */
  growFold(
    set: TrainingSet,
    settings: ModelSettings,
    cancelled: CancelFlag,
    keeps: boolean,
  ): { combination: Combination; round(index: number): Tree[] };
  tuning: {
    /** The settings that tuning varies, unless the user gave them. */
    searched(task: Target['task']): TunedName[];
    /** The settings that a refit would choose automatically, which tuning must therefore fix. */
    automatic: TunedName[];
    /** Settings whose smaller models are parts of a larger one, so that one fit scores them all. */
    nested: TunedName[];
    /** The smallest depth worth trying, given that of a balanced tree with a leaf for each row. */
    shallowest(balancedDepth: number): number;
  };
}

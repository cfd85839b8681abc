import type { Experiment } from '../experiment';
import type { Decision, Model, ModelSettings, Predictions } from '../learn/model';
import type { Tree } from '../learn/tree';
import type { Runner } from '../parallel';
import type { Feature } from '../prepare/features';
import type { Problem } from '../prepare/problem';

export type RowSet = 'train' | 'test' | 'outOfBag';

/** One experiment, trained. */
export declare class Run {
  readonly experiment: Experiment;
  readonly problem: Problem;
  readonly features: Feature[];
  readonly settings: ModelSettings;
  readonly decision: Decision;
  /** One tree, cut to the experiment's depth. Cheap. */
  tree(index: number): Tree;
  /** Every tree, cut to the experiment's depth. Copies a forest the first time. */
  model(): Model;
  /** Aligned with problem.test for 'test', else with problem.train. 'outOfBag' needs settings.bootstrap. Cached. */
  predictions(rows: RowSet, runner: Runner): Promise<Predictions>;
}

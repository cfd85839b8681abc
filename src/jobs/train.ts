import type { Metrics } from '../core/evaluate/metrics';
import type { ExperimentInput } from '../core/experiment';
import type { ModelSettings } from '../core/learn/model';
import type { Notice } from '../core/notice';
import type { Job } from './job';

export interface TrainResult {
  task: 'classification' | 'regression';
  target: string;
  classes: string[];
  /** The positive class where there are two. */
  positive: string | null;
  /** The target's classes as the file has them, before renaming and one against the rest. */
  sourceClasses: string[];
  /** The columns used, in the file's order. */
  features: string[];
  rows: { read: number; train: number; test: number };
  /** `depth` is the deepest path, and `leaves` the sum over all trees. */
  model: { kind: 'tree' | 'forest'; trees: number; depth: number; leaves: number };
  settings: ModelSettings;
  /** How deep the depth can be set without a refit, and the depth that cross-validation chose, if it was asked to. */
  depth: { grown: number; chosen: number | null };
  /** The baseline always predicts the training mean or class shares; it is scored on test rows where there are any. */
  metrics: { train: Metrics; test: Metrics | null; outOfBag: Metrics | null; baseline: Metrics };
  notices: Notice[];
}

export declare const train: Job<{ experiment: ExperimentInput }, TrainResult>;

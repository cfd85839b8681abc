import type { MetricName } from '../core/evaluate/metrics';
import type { ExperimentInput } from '../core/experiment';
import type { Job } from './job';

export interface DepthScores {
  depth: number;
  train: number | null;
  test: number | null;
  outOfBag: number | null;
  /** The mean over the folds done so far, and its standard error. */
  cv: number | null;
  cvError: number | null;
}

export interface SweepResult {
  metric: MetricName;
  depths: DepthScores[];
  /** The recommended depth: by Brier score or squared error on `basis`, never by test rows. */
  best: number | null;
  basis: 'cv' | 'outOfBag' | null;
  /** The depth from which held-out loss stays clearly above its best while training loss still falls. */
  overfitsFrom: number | null;
  folds: { done: number; total: number };
}

/** Streams partial results: first the existing fit's curves, then again after each fold. Ignores experiment.maxDepth. */
export declare const sweep: Job<{ experiment: ExperimentInput; depths?: number[]; metric?: MetricName }, SweepResult>;

import { crossValidate, estimate, foldCountFor, type FoldScores } from '../../core/train/cross-validation';
import { depthPlan, depthsUpTo, leastLoss, lossFor, overfittingStart } from '../../core/train/depth-choice';
import { checkMetric, type MetricName, metricsFor, scoreAll } from '../../core/evaluate/metrics';
import type { RowSet } from '../../core/train/run';
import type { ExperimentInput } from '../../core/experiment';
import type { Notice } from '../../core/notice';
import type { Job } from '../job';
import { scoredSets } from '../../core/train/scored-rows';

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
  /** The same for each of the task's other measures, where `everyMetric` asks for them. */
  others: { metric: MetricName; depths: DepthScores[] }[];
  /** The recommended depth: by Brier score or squared error on `basis`, never by test rows. */
  best: number | null;
  basis: 'cv' | 'outOfBag' | null;
  /** The depth from which held-out loss stays clearly above its best. */
  overfitsFrom: number | null;
  folds: { done: number; total: number };
  notices: Notice[];
}

interface SweepInput {
  experiment: ExperimentInput;
  depths?: number[];
  metric?: string;
  everyMetric?: boolean;
}

/**
 * Streams partial results: first the existing fit's curves, then again after each fold. Ignores experiment.maxDepth.
 */
export const sweep: Job<SweepInput, SweepResult> = async (input, { session, runner, partial }) => {
  const maxDepth = input.depths ? Math.max(...input.depths) : 'none';
  const { target } = await session.problem({ ...input.experiment, maxDepth }, runner);
  const metric = checkMetric(input.metric ?? metricsFor(target.task, target.loss)[0], target.task, target.loss);
  const others = input.everyMetric ? metricsFor(target.task, target.loss).filter((name) => name !== metric) : [];
  const metrics = [...new Set([metric, lossFor(target), ...others])];
  const run = await session.run({ ...input.experiment, maxDepth }, runner);
  const { experiment, problem, fit } = run;
  const depths = input.depths ?? depthsUpTo(fit.depth);

  const curves: Partial<Record<RowSet, FoldScores>> = {};
  const result = (folds: FoldScores[]): SweepResult => {
    const total = foldCountFor(experiment, problem);
    const outOfBag = curves.outOfBag && [curves.outOfBag];
    // A few folds are noisier than the out-of-bag rows, so the advice waits for them all.
    const basis = folds.length < total && outOfBag ? outOfBag : folds;
    const losses = depths.map((_, stage) => estimate(basis, stage, metrics.indexOf(lossFor(target))));
    const scoresBy = (name: MetricName) =>
      depths.map((depth, stage): DepthScores => {
        const { mean, error } = estimate(folds, stage, metrics.indexOf(name));
        const score = (rows: RowSet) => curves[rows]?.[stage][metrics.indexOf(name)] ?? null;
        return {
          depth,
          train: score('train'),
          test: score('test'),
          outOfBag: score('outOfBag'),
          cv: mean,
          cvError: error,
        };
      });
    return {
      metric,
      depths: scoresBy(metric),
      others: others.map((name) => ({ metric: name, depths: scoresBy(name) })),
      best: depths[leastLoss(losses)] ?? null,
      basis: basis === outOfBag ? 'outOfBag' : folds.length > 0 ? 'cv' : null,
      overfitsFrom: depths[overfittingStart(losses)] ?? null,
      folds: { done: folds.length, total },
      notices: problem.notices,
    };
  };

  const sets = scoredSets(run);
  for (const rows of (['outOfBag', 'test', 'train'] as const).filter((set) => sets.includes(set))) {
    const score = (predictions: Float64Array) => scoreAll(metrics, run.scored(rows, predictions));
    curves[rows] = await fit.mapDepths(rows, depths, score, runner);
    partial(result([]));
  }
  const plans = [depthPlan(fit.settings, depths)];
  const onFold = ([folds]: FoldScores[][]) => partial(result(folds));
  const [folds] = await crossValidate({ experiment, problem, plans, metrics, onFold }, runner);
  return result(folds);
};

import { crossValidate, estimate, foldCountFor, type FoldScores } from '../../core/train/cross-validation';
import { depthPlan, depthsUpTo, leastLoss, lossFor, overfittingStart } from '../../core/train/depth-choice';
import { checkMetric, type MetricName, metricsFor, scoreAll } from '../../core/evaluate/metrics';
import { boostedMetric, roundsUpTo, scoresByRound } from '../../core/train/round-scores';
import { type RowSet, Run } from '../../core/train/run';
import { KINDS } from '../../core/kinds';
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
  /** Set for boosted trees, where each `depth` is a number of rounds. */
  byRounds?: true;
  /** Of boosted trees: whether the held-out loss was lowest in the last round that the folds tried. */
  isStillFalling?: boolean;
  metric: MetricName;
  depths: DepthScores[];
  /** The same for each of the task's other measures, where `everyMetric` asks for them. */
  others: { metric: MetricName; depths: DepthScores[] }[];
  /** The recommended depth, chosen by `loss` on `basis` and never by test rows. */
  best: number | null;
  loss: MetricName;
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

/** The cross-validated curve comes from early stopping, so it exists only for the loss that was boosted. */
const sweepRounds: Job<SweepInput, SweepResult> = async (input, { session, runner }) => {
  const { experiment, fit, problem, settings } = await session.run(input.experiment, runner);
  const { target, notices } = problem;
  const { grown, best } = fit.rounds ?? { grown: settings.trees, best: null };
  const whole = await Run.of(experiment, await fit.atRounds(grown, runner), runner);
  const metric = checkMetric(input.metric ?? boostedMetric(target), target.task, target.loss);
  const rounds = roundsUpTo(grown, best);
  const train = await scoresByRound(whole, 'train', rounds, metric, runner);
  const test = await scoresByRound(whole, 'test', rounds, metric, runner);
  const { losses = [], folds = 0 } = fit.forest.heldOut ?? {};
  return {
    byRounds: true,
    isStillFalling: best === losses.length,
    metric,
    depths: rounds.map((depth, at) => ({
      depth,
      train: train[at],
      test: test.at(at) ?? null,
      outOfBag: null,
      cv: metric === boostedMetric(target) ? (losses.at(depth - 1) ?? null) : null,
      cvError: null,
    })),
    others: [],
    best,
    loss: boostedMetric(target),
    basis: best === null ? null : 'cv',
    overfitsFrom: null,
    folds: { done: folds, total: folds },
    notices,
  };
};

/**
 * Streams partial results: first the existing fit's curves, then again after each fold. Ignores experiment.maxDepth.
 */
const sweepDepths: Job<SweepInput, SweepResult> = async (input, { session, runner, partial }) => {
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
    // A few folds are noisier than the out-of-bag rows, so those recommend the depth until all folds are done.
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
      loss: lossFor(target),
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

export const sweep: Job<SweepInput, SweepResult> = (input, context) =>
  (KINDS[input.experiment.model ?? 'tree'].hasRounds ? sweepRounds : sweepDepths)(input, context);

import { type MetricName, scoreAll } from '../evaluate/metrics';
import { scoredSample } from '../evaluate/scored';
import type { Experiment } from '../experiment';
import { LEARNERS } from '../learn/learners';
import { decisionFor, preparationFor } from '../learn/settings';
import { outputsPerRow, type Predictions, scatterRows } from '../model/ensemble';
import type { ModelSettings } from '../model/model';
import { type Stage, stageBatches, StagedVote } from '../model/predict/staged-vote';
import type { Tree } from '../model/tree';
import type { CancelFlag, Runner, Steps, Task } from '../parallel';
import { sampleAt } from '../prepare/define-problem';
import { fitFeature, forRows, type Preparation } from '../prepare/features/fit-feature';
import { matrixReader } from '../prepare/features/matrix';
import { withFittedMeans } from '../prepare/features/parts/part-columns';
import { assemblePrepared, rankSample } from '../prepare/features/training-rows';
import type { Problem, Sample } from '../prepare/problem';
import { foldPositions, type Folds, foldsFor } from '../prepare/split/folds';
import type { Target } from '../prepare/target/target';
import { shared } from '../shared-arrays';
import { rankColumn, type Ranks, rankSubset } from '../table/ranks';
import type { Column } from '../table/table';

/** A plan is one model to fit on each fold, and the smaller models (stages) that are scored from that fit. */
export interface Plan {
  settings: ModelSettings;
  stages: Stage[];
}

/** The held-out scores of one plan on one fold, by stage and then by metric. */
export type FoldScores = (number | null)[][];

interface FoldInput {
  sample: Sample;
  ranks: Ranks[];
  folds: Folds;
  target: Target;
  preparation: Preparation;
  threshold: number | undefined;
  plans: Plan[];
  /** The task's items. */
  fits: { plan: number; fold: number }[];
  metrics: MetricName[];
  /** Where the held-out predictions of a single plan are written, by stage. */
  outputs?: Predictions[];
}

export const foldTask: Task<FoldInput, FoldScores> = {
  name: 'fold',
  start: (input, cancelled) => (item) =>
    scoreFold(input, input.plans[input.fits[item].plan], input.fits[item].fold, cancelled),
};

/** Features are fitted again without the fold's held-out rows, so nothing leaks from them. */
function* scoreFold(
  input: FoldInput,
  { settings, stages }: Plan,
  fold: number,
  cancelled: CancelFlag,
): Steps<FoldScores> {
  const { sample, ranks, target } = input;
  const classCount = target.classes.length;
  const { kept, heldOut: heldPositions } = foldPositions(input.folds, fold);
  const heldOut = sampleAt(sample, heldPositions);
  const training = sampleAt(sample, kept);
  const preparation = forRows(input.preparation, training);
  const columns = withFittedMeans(training);
  const ranksOf = (column: Column, index: number) =>
    column === sample.columns[index] ? rankSubset(ranks[index], kept) : rankColumn(column, training.rows);
  const fitted = columns.map((column, index) => fitFeature(column, ranksOf(column, index), preparation));
  const { features, set } = assemblePrepared(fitted, training, classCount, preparation);
  const matrix = matrixReader(features, columns)(heldOut.rows);
  const decision = decisionFor(target, set, settings, input.threshold);

  const batches = stageBatches(stages, matrix.rowCount, classCount);
  // A tree is scored and forgotten, unless the stages are too many to score in one pass.
  const keeps = batches.length > 1;
  const grower = LEARNERS[settings.kind].growFold(set, settings, cancelled, keeps);
  const rounds: Tree[][] = [];
  const roundAt = (index: number) => (keeps ? (rounds[index] ??= grower.round(index)) : grower.round(index));
  const scores: FoldScores = [];
  for (const batch of batches) {
    const vote = new StagedVote(
      matrix,
      features,
      { classCount, criterion: settings.criterion, classWeights: decision.classWeights },
      batch,
      grower.combination,
    );
    for (let index = 0; index < settings.trees; index++) {
      for (const tree of roundAt(index)) vote.add(tree);
      yield;
    }
    for (const predictions of vote.predictions) {
      if (input.outputs) scatterRows(predictions, heldPositions, input.outputs[scores.length]);
      scores.push(scoreAll(input.metrics, scoredSample(target, decision, heldOut, predictions)));
    }
  }
  return scores;
}

export const foldCountFor = (experiment: Experiment, problem: Problem): number => foldsFor(experiment, problem).count;

interface CrossValidation {
  experiment: Experiment;
  problem: Problem;
  plans: Plan[];
  metrics: MetricName[];
  outputs?: Predictions[];
  /** Called with the scores so far, by plan, whenever a fold is done. */
  onFold?: (scores: FoldScores[][]) => void;
}

/** What `foldTask` needs, whichever models it fits. Only training rows take part. */
export async function foldSetup(experiment: Experiment, problem: Problem, runner: Runner) {
  return {
    sample: problem.train,
    folds: foldsFor(experiment, problem),
    ranks: await rankSample(problem.train, runner),
    target: problem.target,
    preparation: preparationFor(experiment, problem),
    threshold: experiment.threshold,
  };
}

/** Scores by plan and then by fold. */
export async function crossValidate(
  { experiment, problem, plans, metrics, outputs, onFold }: CrossValidation,
  runner: Runner,
): Promise<FoldScores[][]> {
  const setup = await foldSetup(experiment, problem, runner);
  const fits = plans.flatMap((_, plan) => Array.from({ length: setup.folds.count }, (_, fold) => ({ plan, fold })));
  const scores = plans.map(() => new Array<FoldScores | undefined>(setup.folds.count));
  const done = () => scores.map((folds) => folds.filter((fold) => fold !== undefined));
  await runner.map(foldTask, { ...setup, plans, fits, metrics, outputs }, fits.length, {
    label: 'Cross-validating',
    onResult(result, item) {
      scores[fits[item].plan][fits[item].fold] = result;
      onFold?.(done());
    },
  });
  return done();
}

export const blankPredictions = ({ train, target }: Problem): Predictions =>
  shared(Float64Array, train.rows.length * outputsPerRow(target.classes.length)).fill(NaN);

/** Each training row's out-of-fold prediction; NaN if no fold held it out, as for the earliest rows in time. */
export async function outOfFoldPredictions(
  experiment: Experiment,
  problem: Problem,
  plan: Plan,
  runner: Runner,
): Promise<Predictions> {
  const output = blankPredictions(problem);
  await crossValidate({ experiment, problem, plans: [plan], metrics: [], outputs: [output] }, runner);
  return output;
}

export interface Estimate {
  mean: number | null;
  /** The standard error of that mean. */
  error: number | null;
}

/** The mean and standard error over the folds in which the score is defined. */
export function estimate(folds: FoldScores[], stage: number, metric: number): Estimate {
  return meanWithError(folds.map((fold) => fold[stage][metric]).filter((score) => score !== null));
}

export function meanWithError(scores: number[]): Estimate {
  if (scores.length === 0) return { mean: null, error: null };
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const squares = scores.reduce((sum, score) => sum + (score - mean) ** 2, 0);
  return { mean, error: scores.length > 1 ? Math.sqrt(squares / (scores.length - 1) / scores.length) : null };
}

import type { Feature } from '../../prepare/features/features';
import { Fit } from '../../train/fit';
import { Run } from '../../train/run';
import { type Experiment, experimentSchema, problemSchema, settingsOf } from '../../experiment';
import { KINDS } from '../../kinds';
import type { Runner } from '../../parallel';
import { sampleAt } from '../../prepare/define-problem';
import { foldPositions, foldsFor } from '../../prepare/split/folds';
import type { Problem } from '../../prepare/problem';
import { type Importance, permutationImportance, rankedMeans, type Trial } from './permutation';

export interface HeldOutImportance {
  rows: 'outOfBag' | 'test' | 'crossValidated';
  /** Most important first. */
  columns: Importance[];
}

/** Enough trees for a steady order of the columns, at a third of a default forest's cost. */
const RANKING_TREES = 100;
const RANKING_FOLDS = 3;

async function growAndShuffle(experiment: Experiment, problem: Problem, runner: Runner) {
  const run = await Run.of(experiment, await Fit.grow(experiment, problem, runner), runner);
  return permutationImportance(run, runner);
}

/** Refits the model without each fold, and measures permutation importance on that fold. */
async function foldImportance(
  experiment: Experiment,
  problem: Problem,
  features: Feature[],
  runner: Runner,
): Promise<HeldOutImportance> {
  const { train } = problem;
  const folds = foldsFor(experiment, problem);
  const trials: Trial[] = [];
  for (let fold = 0; fold < folds.count; fold++) {
    const { kept, heldOut } = foldPositions(folds, fold);
    const part = { ...problem, train: sampleAt(train, kept), test: sampleAt(train, heldOut) };
    const result = await growAndShuffle(experiment, part, runner);
    if (!result) continue;
    const inOrder = (measured: Importance[]) => {
      const means = new Map(measured.map(({ name, mean }) => [name, mean]));
      return features.map(({ name }) => means.get(name) ?? 0);
    };
    const parts = result.columns.flatMap((column) => column.parts ?? []);
    trials.push({ columns: inOrder(result.columns), features: inOrder(parts) });
  }
  return { rows: 'crossValidated', columns: rankedMeans(features, trials) };
}

/** A fold of one row cannot be shuffled, and a fold of a few rows gives a noisy estimate. */
const LEAST_FOLD_ROWS = 10;

/** Permutation importance on the model's out-of-bag or test rows, or by cross-validation if it has neither. */
export async function heldOutImportance(
  run: Run,
  runner: Runner,
  onEarly?: (early: HeldOutImportance) => void,
): Promise<HeldOutImportance> {
  const { experiment, problem, settings } = run;
  const own = run.heldOut === 'outOfBag' || run.has('test') ? await permutationImportance(run, runner, onEarly) : null;
  if (own) return own;
  const folds = Math.max(2, Math.min(experiment.folds, Math.floor(problem.train.rows.length / LEAST_FOLD_ROWS)));
  // Boosted trees keep their settings, because choosing rounds and leaves again would take many fits per fold.
  const { trees, learningRate, maxLeaves, maxFeatures, splitter } = settings;
  const held = KINDS[settings.kind].hasRounds && { trees, learningRate, maxLeaves, maxFeatures, splitter };
  return foldImportance(
    { ...experiment, ...held, folds, maxDepth: settings.maxDepth ?? 'none' },
    problem,
    run.features,
    runner,
  );
}

/**
 * The columns from most to least useful, judged without the test rows. For a model with no out-of-bag rows, a separate
 * forest ranks them, which also credits the columns that a single tree never uses.
 */
export async function rankColumns(run: Run, runner: Runner): Promise<string[]> {
  const ranked = run.heldOut === 'outOfBag' ? await permutationImportance(run, runner) : null;
  return (ranked ?? (await rankByForest(run, runner))).columns.map(({ name }) => name);
}

async function rankByForest({ experiment, problem, features }: Run, runner: Runner): Promise<HeldOutImportance> {
  const width = features.filter(({ isIdle }) => !isIdle).length;
  const forest = experimentSchema.parse({
    ...settingsOf(problemSchema, experiment),
    model: 'forest',
    trees: RANKING_TREES,
    maxFeatures: Math.ceil(Math.max(Math.sqrt(width), width / 3)),
    minSplit: 2,
    classWeight: experiment.classWeight,
    folds: RANKING_FOLDS,
  });
  const training = { ...problem, test: sampleAt(problem.train, new Uint32Array(0)) };
  return heldOutImportance(await Run.of(forest, await Fit.grow(forest, training, runner), runner), runner);
}

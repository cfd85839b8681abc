import { baselineBeside } from '../../core/evaluate/baseline';
import { type HeldOutMetrics, heldOutMetrics } from '../../core/evaluate/certainty';
import { computeMetrics, type Metrics } from '../../core/evaluate/metrics';
import type { Repetition } from '../../core/evaluate/row-sets';
import type { Verdict } from '../../core/evaluate/verdict';
import type { ExperimentInput } from '../../core/experiment';
import type { ModelKind } from '../../core/kinds';
import type { PilotChoice } from '../../core/learn/forest/pilot';
import type { ModelSettings } from '../../core/model/model';
import type { Notice } from '../../core/notice';
import type { Runner } from '../../core/parallel';
import { outsideRangeNotices } from '../../core/predict/outside-range';
import { featureProfiles } from '../../core/predict/profiles';
import { type SplitSummary, summarizeSplit } from '../../core/prepare/split/split-rule';
import { withoutParts } from '../../core/table/part';
import { sampleSize } from '../../core/table/table';
import type { RowSet, Run } from '../../core/train/run';
import { repeatedOn, scoredOn, scoredSets } from '../../core/train/scored-rows';
import type { Job } from '../job';
import { verdictOn } from './verdict';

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
  /** Where the rows that were read are a random sample, `sampledFrom` counts those of the file. */
  rows: { read: number; train: number; test: number; sampledFrom?: number };
  /** How the test rows and folds were set apart, and why. */
  split: SplitSummary;
  /** Set if the test rows come from a separate file. The split then only decides the folds. */
  testFile?: string;
  /** `depth` is the deepest path, and `leaves` the sum over all trees. */
  model: { kind: ModelKind; trees: number; depth: number; leaves: number };
  settings: ModelSettings;
  /** The settings that the learner chose by trial fits. */
  chosen: PilotChoice;
  /** How deep the depth can be set without a refit, and the depth that cross-validation chose, if it was asked to. */
  depth: { grown: number; chosen: number | null };
  /**
   * For boosted trees: the most rounds available without a refit, the best number, and how many members are averaged.
   */
  rounds?: { grown: number; best: number | null; members: number };
  /** The baseline always predicts the training mean or class shares; it is scored on test rows where there are any. */
  metrics: {
    train: Metrics;
    test: HeldOutMetrics | null;
    /** Null where rows are split by group or time, which bootstrap samples ignore. */
    outOfBag: HeldOutMetrics | null;
    /** Only where test rows are few or repeats are asked for, since it costs a fit for each fold. */
    crossValidated: HeldOutMetrics | null;
    baseline: Metrics;
  };
  /** Set where `metrics.crossValidated` is a mean over repeats. */
  repetition: Repetition | null;
  /** Null where no row can be held out. */
  verdict: Verdict | null;
  notices: Notice[];
}

async function testFileRanges(run: Run, runner: Runner): Promise<Notice[]> {
  const { testFile, train, test } = run.problem;
  if (!testFile) return [];
  const trained = { model: run.model(), profiles: featureProfiles(run.features, train), trainingRows: train.rows };
  return outsideRangeNotices(trained, test, 'test row', runner);
}

/** The part of a result that needs no predictions. */
export type Outline = Omit<TrainResult, 'depth' | 'metrics' | 'repetition' | 'verdict'>;

export function outlineOf(run: Run): Outline {
  const { problem, fit, settings } = run;
  const { target } = problem;
  return {
    task: target.task,
    target: target.name,
    classes: target.classes,
    positive: target.positive === null ? null : target.classes[target.positive],
    sourceClasses: problem.sourceClasses,
    features: withoutParts(problem.train.columns)
      .toSorted((a, b) => a.field - b.field)
      .map((column) => column.name),
    rows: {
      read: problem.table.rowCount,
      train: problem.train.rows.length,
      test: problem.test.rows.length,
      ...sampleSize(problem.table),
    },
    split: summarizeSplit(problem.splitRule),
    model: {
      kind: settings.kind,
      trees: settings.trees,
      depth: run.depth,
      leaves: run.leaves,
    },
    settings,
    chosen: fit.pilot,
    ...(problem.testFile && { testFile: problem.testFile.name }),
    notices: problem.notices,
  };
}

export const train: Job<{ experiment: ExperimentInput }, TrainResult> = async ({ experiment }, { session, runner }) => {
  const run = await session.run(experiment, runner);
  const { problem, fit } = run;
  const sets = scoredSets(run);
  const score = async (rows: RowSet) =>
    sets.includes(rows) ? heldOutMetrics(await scoredOn(run, rows, runner)) : null;
  const trained = computeMetrics(await scoredOn(run, 'train', runner));
  await session.timed('predict', () => run.predictions('test', runner));
  const { metrics: repeated, ...repetition } = (await repeatedOn(run, runner)) ?? { metrics: null };
  // In folds by time the earliest rows get no prediction, so the baseline must leave them out too.
  const compared = run.has('test') ? 'test' : sets.includes('crossValidated') ? 'crossValidated' : 'train';
  return {
    ...outlineOf(run),
    depth: { grown: fit.depth, chosen: fit.hasChosenDepth ? await fit.chooseDepth(runner) : null },
    ...(fit.rounds && {
      rounds: { grown: fit.rounds.grown, best: fit.rounds.best, members: fit.forest.combination.members ?? 1 },
    }),
    metrics: {
      train: trained,
      test: await score('test'),
      outOfBag: await score('outOfBag'),
      crossValidated: repeated ?? (run.has('test') ? null : await score('crossValidated')),
      baseline: computeMetrics(baselineBeside(problem, await scoredOn(run, compared, runner))),
    },
    repetition: 'folds' in repetition ? repetition : null,
    verdict: await verdictOn(run, runner),
    notices: [...problem.notices, ...(await testFileRanges(run, runner))],
  };
};

import { baselineBeside } from '../evaluate/baseline';
import { exactInterval } from '../evaluate/binomial';
import { type HeldOutMetrics, heldOutMetrics, type Interval } from '../evaluate/certainty';
import { computeMetrics, type MetricName, scoreBy, type Scored } from '../evaluate/metrics';
import type { RepeatedScores, Repetition } from '../evaluate/row-sets';
import { memoPer } from '../memo';
import { outputsPerRow, type Predictions } from '../model/ensemble';
import type { Runner } from '../parallel';
import { sampleAt } from '../prepare/define-problem';
import type { Problem } from '../prepare/problem';
import { foldPositions, foldsFor } from '../prepare/split/folds';
import { firstPositions, valuesAt } from '../table/cells';
import { correctedReach } from './corrected-interval';
import { blankPredictions, crossValidate, meanWithError } from './cross-validation';
import { depthPlan, depthsUpTo } from './depth-choice';
import type { Fit } from './fit';
import type { Run } from './run';
import { topColumnsInForce } from './top-columns';
import { effectiveScored, scoredSample } from '../evaluate/scored';

/** With fewer test rows, an accuracy of 75% is uncertain by over 12 points either way. */
const ENOUGH_TEST_ROWS = 50;
const SMALL_STUDY_ROWS = 200;
const MOST_REPEATS = 10;
/** The budget for the default number of repeats, in rows × columns × trees. */
const WORK_OF_REPEATS = 1e6;

function isSmallStudy({ experiment, problem: { train, test, testFile, splitRule } }: Run): boolean {
  if (test.rows.length === 0) return experiment.testSize > 0 || train.rows.length < SMALL_STUDY_ROWS;
  // Test rows stay out of the folds if the user chose them, or if the top columns were picked on the training rows.
  const isSetApart = testFile !== null || splitRule.by === 'marker' || topColumnsInForce(experiment, train) !== null;
  return !isSetApart && test.rows.length < ENOUGH_TEST_ROWS;
}

function withTestRowsTraining(problem: Problem): Problem {
  const { train, test } = problem;
  const rows = Uint32Array.from([...train.rows, ...test.rows]);
  const join = (key: 'weights' | 'exposure') => train[key] && Float64Array.from([...train[key], ...(test[key] ?? [])]);
  const y = Float64Array.from([...train.y, ...test.y]);
  const both = { ...train, rows, y, weights: join('weights'), exposure: join('exposure') };
  const inOrder = firstPositions(rows.length).sort((a, b) => rows[a] - rows[b]);
  return { ...problem, train: sampleAt(both, inOrder), test: sampleAt(test, new Uint32Array()) };
}

function repeatsFor({ experiment, settings }: Run, problem: Problem): number {
  // Folds by time are not random, so repeats would be identical.
  if (problem.splitRule.by === 'time') return 1;
  const work = problem.train.rows.length * problem.train.columns.length * settings.trees;
  return experiment.repeats ?? Math.min(MOST_REPEATS, Math.ceil(WORK_OF_REPEATS / work));
}

interface Repeat {
  /** Each fold's held-out positions. */
  folds: Uint32Array[];
  /** By depth. */
  outputs: Predictions[];
}

const repeatsOf = memoPer<Fit, Repeat[]>(2);

async function predictRepeats(run: Run, problem: Problem, depths: number[], runner: Runner): Promise<Repeat[]> {
  const repeats: Repeat[] = [];
  while (repeats.length < repeatsFor(run, problem)) {
    const experiment = { ...run.experiment, seed: (run.experiment.seed + repeats.length) >>> 0 };
    const outputs = depths.map(() => blankPredictions(problem));
    await crossValidate(
      { experiment, problem, plans: [depthPlan(run.settings, depths)], metrics: [], outputs },
      runner,
    );
    const cut = foldsFor(experiment, problem);
    repeats.push({ folds: Array.from({ length: cut.count }, (_, fold) => foldPositions(cut, fold).heldOut), outputs });
  }
  return repeats;
}

function scoredAt(scored: Scored, positions: Uint32Array): Scored {
  const width = outputsPerRow(scored.target.classes.length);
  const predictions = new Float64Array(positions.length * width);
  positions.forEach((from, to) =>
    predictions.set(scored.predictions.subarray(from * width, (from + 1) * width), to * width),
  );
  const [weights, exposure] = [scored.weights, scored.exposure].map((values) => values && valuesAt(values, positions));
  return { ...scored, y: valuesAt(scored.y, positions), weights, exposure, predictions };
}

function meanMetrics(all: HeldOutMetrics[]): HeldOutMetrics {
  const means = Object.entries(all[0]).map(([key, first]: [string, unknown]) => {
    const values = all
      .map((one) => one[key as keyof HeldOutMetrics] as unknown)
      .filter((one) => typeof one === 'number');
    if (values.every((value) => value === first)) return [key, first];
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    return [key, key === 'found' ? Math.round(mean) : mean];
  });
  return Object.fromEntries(means) as HeldOutMetrics;
}

const foldScores = (folds: Scored[], name: MetricName): number[] =>
  folds.map((fold) => scoreBy(name, fold)).filter((score) => score !== null);

function intervalsOf(
  metrics: HeldOutMetrics,
  folds: Scored[],
  foldCount: number,
  rows: number,
): Repetition['intervals'] {
  const reachOf = (name: MetricName) => correctedReach(foldScores(folds, name), foldCount);
  if (!('accuracy' in metrics)) {
    // Losses are positive and skewed, so their intervals are symmetric on a log scale.
    const ofLoss = (loss: number | null, reach: number | null): Interval | null =>
      loss && reach ? [loss / Math.exp(reach / loss), loss * Math.exp(reach / loss)] : null;
    const mse = ofLoss(metrics.mse, reachOf('mse'));
    return { rmse: mse && [Math.sqrt(mse[0]), Math.sqrt(mse[1])], mae: ofLoss(metrics.mae, reachOf('mae')) };
  }
  const ofShare = (share: number | null, reach: number | null): Interval | null =>
    share !== null && reach ? [Math.max(0, share - reach), Math.min(1, share + reach)] : null;
  const { accuracy, auc } = metrics;
  // Folds that all agree, as at 100%, would give a zero width, so the binomial interval is the minimum.
  const exact = exactInterval(Math.round((accuracy ?? 0) * rows), rows);
  const [low, high] = ofShare(accuracy, reachOf('accuracy')) ?? exact;
  return { accuracy: [Math.min(low, exact[0]), Math.max(high, exact[1])], auc: ofShare(auc, reachOf('auc')) };
}

/** Null unless the data set is small or repeats were asked for. The caller checks that folds can be made. */
export async function repeatedScores(run: Run, runner: Runner): Promise<RepeatedScores | null> {
  const leads = isSmallStudy(run);
  if (!leads && run.experiment.repeats === undefined) return null;
  const problem = leads ? withTestRowsTraining(run.problem) : run.problem;
  const depth = run.settings.maxDepth ?? Infinity;
  // One pass serves every step of the depth slider.
  const everyDepth = problem.train.rows.length <= SMALL_STUDY_ROWS ? depthsUpTo(run.fit.depth) : [];
  const depths = everyDepth.includes(depth) ? everyDepth : [depth];
  const repeats = await repeatsOf(run.fit).get([depths, leads, repeatsFor(run, problem)], runner, () =>
    predictRepeats(run, problem, depths, runner),
  );
  const pooled = repeats.map(({ outputs }) =>
    scoredSample(problem.target, run.decision, problem.train, outputs[depths.indexOf(depth)]),
  );
  const folds = repeats.flatMap((repeat, index) => repeat.folds.map((fold) => scoredAt(pooled[index], fold)));
  const means = meanMetrics(pooled.map(heldOutMetrics));
  // Pooling would rank rows by the models of different folds, which understates the AUC of a small tree.
  if ('auc' in means) means.auc = meanWithError(foldScores(folds, 'auc')).mean ?? means.auc;
  const foldCount = repeats[0].folds.length;
  const intervals = intervalsOf(means, folds, foldCount, effectiveScored(pooled[0]));
  return {
    folds: foldCount,
    repeats: repeats.length,
    leads,
    intervals,
    baseline: computeMetrics(baselineBeside(problem, pooled[0])),
    metrics:
      'accuracy' in means
        ? { ...means, accuracyInterval: intervals.accuracy ?? null, aucInterval: intervals.auc ?? null }
        : means,
  };
}

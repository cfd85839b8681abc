import { type TargetLoss, targetLoss } from '../../criteria';
import { InputError } from '../../errors';
import { AVERAGE, outputsPerRow, type Predictions } from '../../model/ensemble';
import { rowLoss } from '../../model/impurity';
import type { ModelSettings } from '../../model/model';
import { predictStages } from '../../model/predict/predict';
import type { Runner } from '../../parallel';
import { sampleAt } from '../../prepare/define-problem';
import { countClasses } from '../../prepare/count-classes';
import { type Prepared, prepareRows } from '../../prepare/features/training-rows';
import type { Sample } from '../../prepare/problem';
import { foldPositions, foldsFor } from '../../prepare/split/folds';
import { isStructured } from '../../prepare/split/split-rule';
import { totalWeight, varianceOf } from '../../prepare/weights';
import type { FitRequest } from '../fit-request';
import { growForest } from './forest';

const MOST_SCORED_ROWS = 30_000;

const FOLDS = 3;

/** What a pilot's forests grow on, and the rows that score them. */
interface PilotRows {
  prepared: Prepared;
  scored: Sample;
  isOutOfBag: boolean;
}

/**
 * Pilots are scored out of bag, except under a split by time or group, where related rows in the bag would leak. There
 * the latest training rows or some whole groups are held out. Null if there is only one time or group.
 */
export async function pilotRows(
  { experiment, problem, prepared, preparation }: FitRequest,
  runner: Runner,
): Promise<PilotRows | null> {
  const { train, target, splitRule } = problem;
  if (!isStructured(splitRule)) return { prepared, scored: train, isOutOfBag: true };
  try {
    const folds = foldsFor({ ...experiment, folds: FOLDS }, problem);
    const { kept, heldOut } = foldPositions(folds, folds.count - 1);

    return {
      prepared: await prepareRows(sampleAt(train, kept), target.classes.length, preparation, runner),
      scored: sampleAt(train, heldOut),
      isOutOfBag: false,
    };
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

interface Estimate {
  /** The estimated loss of a large forest. */
  loss: number;
  /** One tree's variance as a share of the target's. With n trees, R² or Brier skill is noise / n below its limit. */
  noise: number;
}

/** Grows a small forest, and estimates from it the loss of a large one at each minimum node size. */
export async function pilotLosses(
  settings: ModelSettings,
  minSplits: number[],
  { prepared: { features, set }, scored: sample, isOutOfBag }: PilotRows,
  runner: Runner,
  label: string,
  onDraft?: FitRequest['onDraft'],
): Promise<Estimate[]> {
  const { trees, bags } = await growForest(set, settings, runner, label, (soFar) => onDraft?.({ ...soFar, features }));
  const size = trees.length / 2;
  const stride = Math.ceil(sample.rows.length / MOST_SCORED_ROWS);
  const everyStride = (_: number, position: number) => position % stride === 0;
  const request = {
    features,
    combination: AVERAGE,
    classCount: set.classCount,
    columns: sample.columns,
    rows: sample.rows.filter(everyStride),
    stride,
    stages: minSplits.map((minSplit) => ({ trees: size, maxDepth: Infinity, minSplit })),
  };
  // Scoring takes a moment, and a progress bar of its own would only flicker.
  const unlabelled: Runner = { ...runner, map: (task, input, items) => runner.map(task, input, items) };
  const predictHalf = (first: number) =>
    predictStages(
      {
        ...request,
        trees: trees.slice(first, first + size),
        bags: isOutOfBag ? { ...bags, bits: bags.bits.subarray(first * bags.wordsPerTree) } : null,
      },
      unlabelled,
    );
  const halves = [await predictHalf(0), await predictHalf(size)];
  const y = (isOutOfBag ? set.y : sample.y).filter(everyStride);
  const weights = sample.weights?.filter(everyStride);
  const loss = targetLoss(settings.criterion);
  const voters = isOutOfBag ? size / Math.E : size;
  const variance = targetVariance({ y, weights }, set.classCount);
  return minSplits.map((_, stage) => {
    const [first, second] = halves.map((half) => half[stage]);
    // Under these losses a variance does not tell how many trees are enough, so `noise` is Infinity.
    if (loss) return { loss: extrapolatedLoss(first, second, { y, weights }, loss), noise: Infinity };
    const { product, spread } = compareHalves(first, second, { y, weights }, set.classCount);
    return { loss: product, noise: (voters * spread) / variance };
  });
}

/** The squared error or Brier score of always guessing the mean. */
function targetVariance(rows: Pick<Sample, 'y' | 'weights'>, classCount: number): number {
  if (classCount === 0) return varianceOf(rows);
  const total = totalWeight(rows);
  return countClasses(rows.y, classCount, rows.weights).reduce((rest, count) => rest - (count / total) ** 2, 1);
}

/**
 * Returns the mean product of the errors of two independent half-forests. Their sampling noise averages out of it,
 * leaving the squared error or Brier score of a large forest; a small forest's own loss would favour low-variance
 * settings. `spread` is that noise: the variance of a half's prediction.
 */
function compareHalves(
  first: Predictions,
  second: Predictions,
  { y, weights }: Pick<Sample, 'y' | 'weights'>,
  classCount: number,
): { product: number; spread: number } {
  const width = outputsPerRow(classCount);
  let sum = 0;
  let apart = 0;
  let count = 0;
  for (let row = 0; row < y.length; row++) {
    if (Number.isNaN(first[row * width] + second[row * width])) continue;
    const weight = weights ? weights[row] : 1;
    for (let output = 0, at = row * width; output < width; output++, at++) {
      const truth = classCount === 0 ? y[row] : +(y[row] === output);
      sum += weight * (first[at] - truth) * (second[at] - truth);
      apart += weight * (first[at] - second[at]) ** 2;
    }
    count += weight;
  }
  return { product: sum / count, spread: apart / count / 2 };
}

/**
 * Estimates a large forest's absolute error or deviance. A forest's excess loss halves as its trees double, so a large
 * one improves on the joined halves by as much as they improve on a single half.
 */
function extrapolatedLoss(
  first: Predictions,
  second: Predictions,
  { y, weights }: Pick<Sample, 'y' | 'weights'>,
  loss: TargetLoss,
): number {
  let sum = 0;
  let count = 0;
  for (let row = 0; row < y.length; row++) {
    const joined = rowLoss(loss, y[row], (first[row] + second[row]) / 2);
    const apart = (rowLoss(loss, y[row], first[row]) + rowLoss(loss, y[row], second[row])) / 2;
    if (!Number.isFinite(apart)) continue;
    const weight = weights ? weights[row] : 1;
    sum += weight * (2 * joined - apart);
    count += weight;
  }
  return sum / count;
}

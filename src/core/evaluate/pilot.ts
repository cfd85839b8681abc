import type { Experiment } from '../experiment';
import { type Forest, growForest } from '../learn/forest';
import type { ModelSettings, Predictions } from '../learn/model';
import { predictStages } from '../learn/predict';
import { outputsPerRow } from '../learn/staged-vote';
import type { Runner } from '../parallel';
import type { Sample } from '../prepare/problem';
import type { Prepared } from '../prepare/training-rows';

/** The settings that the pilot chose. One that the user set is absent. */
export type PilotChoice = Partial<Pick<ModelSettings, 'maxFeatures' | 'minSplit'>>;

interface Trial {
  maxFeatures: number;
  minSplit: number;
  loss: number;
}

const MIN_SPLITS = [2, 5, 10, 20, 40, 80, 160];
const PILOT_SHARE = 1 / 8;
const PILOT_TREES = { least: 12, most: 40 };
/** A smaller forest would cost less than its pilot. */
const LEAST_FOREST = 100;
/** More features cost time, so they must lower the loss by this share. */
const WORTHWHILE = 0.003;
const MOST_SCORED_ROWS = 50_000;

/**
 * Chooses a forest's unset features per split and least rows to split by the out-of-bag loss of small forests. Each
 * gives every least size at once, since those nest. Features are doubled, or else halved, while that helps, so the
 * pilot's cost stays in proportion to that of the forest it chooses. It ignores a depth limit, so that depths nest.
 */
export async function runPilot(
  experiment: Experiment,
  settings: ModelSettings,
  sample: Sample,
  { features, set }: Prepared,
  runner: Runner,
): Promise<PilotChoice> {
  const choosesFeatures = experiment.maxFeatures === undefined;
  const choosesSize = experiment.minSplit === undefined && experiment.minLeaf === undefined;
  if (!settings.bootstrap || settings.trees < LEAST_FOREST || !(choosesFeatures || choosesSize)) return {};
  const trees =
    2 * Math.round(Math.max(PILOT_TREES.least, Math.min(PILOT_TREES.most, PILOT_SHARE * settings.trees)) / 2);
  const minSplits = choosesSize
    ? MIN_SPLITS.filter((size) => size === 2 || 8 * size <= set.y.length)
    : [settings.minSplit];

  const trial = async (maxFeatures: number): Promise<Trial> => {
    const forest = await growForest(
      set,
      { ...settings, trees, maxFeatures, maxDepth: null },
      runner,
      'Choosing settings',
    );
    const stages = minSplits.map((minSplit) => ({ trees: trees / 2, maxDepth: Infinity, minSplit }));
    const stride = Math.ceil(sample.rows.length / MOST_SCORED_ROWS);
    const rows = sample.rows.filter((_, position) => position % stride === 0);
    const request = { features, classCount: set.classCount, columns: sample.columns, rows, stages };
    const first = await predictStages({ ...request, ...half(forest, 0, stride) }, runner);
    const second = await predictStages({ ...request, ...half(forest, 1, stride) }, runner);
    const trials = minSplits.map((minSplit, stage) => ({
      maxFeatures,
      minSplit,
      loss: largeForestLoss(first[stage], second[stage], (row) => set.y[row * stride], set.classCount),
    }));
    return trials.reduce((best, next) => (next.loss < best.loss ? next : best));
  };

  const start = await trial(settings.maxFeatures);
  let best = start;
  for (const factor of choosesFeatures ? [2, 0.5] : []) {
    if (best !== start) break;
    for (;;) {
      const maxFeatures = Math.min(features.length, Math.ceil(best.maxFeatures * factor));
      if (maxFeatures === best.maxFeatures) break;
      const next = await trial(maxFeatures);
      if (!(next.loss < best.loss * (1 - WORTHWHILE))) break;
      best = next;
    }
  }
  return { ...(choosesFeatures && { maxFeatures: best.maxFeatures }), ...(choosesSize && { minSplit: best.minSplit }) };
}

function half(
  { trees, bags }: Forest,
  index: 0 | 1,
  stride: number,
): Pick<Forest, 'trees' | 'bags'> & { stride: number } {
  const size = trees.length / 2;
  return {
    trees: trees.slice(index * size, (index + 1) * size),
    bags: { ...bags, bits: bags.bits.subarray(index * size * bags.wordsPerTree) },
    stride,
  };
}

/**
 * The mean product of the errors of two independent halves. Their own noise averages out of it, leaving the squared
 * error or Brier score of a large forest; a small forest's own loss would favour settings that are merely steady.
 */
function largeForestLoss(
  first: Predictions,
  second: Predictions,
  targetOf: (row: number) => number,
  classCount: number,
): number {
  const width = outputsPerRow(classCount);
  let sum = 0;
  let count = 0;
  for (let row = 0; row < first.length / width; row++) {
    if (Number.isNaN(first[row * width] + second[row * width])) continue;
    for (let output = 0, at = row * width; output < width; output++, at++) {
      const truth = classCount === 0 ? targetOf(row) : +(targetOf(row) === output);
      sum += (first[at] - truth) * (second[at] - truth);
    }
    count++;
  }
  return sum / count;
}

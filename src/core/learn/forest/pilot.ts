import type { ModelSettings } from '../../model/model';
import type { Runner } from '../../parallel';
import type { FitRequest } from '../fit-request';
import { pilotLosses, pilotRows } from './pilot-loss';

type Trial = Pick<ModelSettings, 'maxFeatures' | 'minSplit' | 'splitter'> & { loss: number; noise: number };

/**
 * The settings that a learner chose by trial fits; for a forest, by its pilot (see `runPilot`). A setting that the user
 * gave is absent, and so is the default splitter.
 */
export type PilotChoice = Partial<Pick<ModelSettings, 'maxFeatures' | 'minSplit' | 'splitter' | 'maxLeaves' | 'trees'>>;

const MIN_SPLITS = [2, 5, 10, 20, 40, 80, 160];
const PILOT_SHARE = 1 / 10;
const PILOT_TREES = { least: 12, most: 40 };
/** A smaller forest would cost less than its pilot. */
const LEAST_FOREST = 100;
/** The share by which the loss must fall to justify more features, smaller nodes or the random splitter. */
const WORTHWHILE = { features: 0.003, size: 0.002, splitter: 0.02 };
/** Random thresholds help where few rows define a boundary. They are not tried if the best `minSplit` is larger. */
const LARGEST_SPLIT_FOR_RANDOM = 10;
/** From `fromRows` rows on, trees are slow, so a forest omits those that would add less than `skill` in all. */
const FEWER_TREES = { fromRows: 20_000, skill: 0.0002, step: 50 };

/**
 * The pilot is a few small trial forests, whose held-out loss chooses the settings that the user left unset. One trial
 * scores every `minSplit`, since a larger value only cuts the same trees shorter. `maxFeatures` is doubled, or else
 * halved, while that helps, so the pilot's cost stays in proportion to the final forest's. It ignores `maxDepth`, so
 * that changing the depth needs no refit.
 */
export async function runPilot(request: FitRequest, runner: Runner): Promise<PilotChoice> {
  const { experiment, settings, problem, prepared } = request;
  const choosesFeatures = experiment.maxFeatures === undefined;
  // A large default `minLeaf` already stops every split that these values of `minSplit` would.
  const leavesRoom = 2 * settings.minLeaf < Math.max(...MIN_SPLITS);
  const choosesSize = experiment.minSplit === undefined && experiment.minLeaf === undefined && leavesRoom;
  if (!settings.bootstrap || settings.trees < LEAST_FOREST || !(choosesFeatures || choosesSize)) return {};
  const rows = await pilotRows(request, runner);
  if (!rows) return {};
  const trees =
    2 * Math.round(Math.max(PILOT_TREES.least, Math.min(PILOT_TREES.most, PILOT_SHARE * settings.trees)) / 2);
  const scaled = (trial: Trial, factor: number) =>
    Math.min(prepared.features.length, Math.ceil(trial.maxFeatures * factor));
  let minSplits = choosesSize
    ? MIN_SPLITS.filter((size) => size === 2 || 8 * size <= problem.train.rows.length)
    : [settings.minSplit];

  let trials = 0;
  const attempt = async (maxFeatures: number, splitter = settings.splitter): Promise<Trial> => {
    const small = { ...settings, trees, maxFeatures, splitter, minSplit: minSplits[0], maxDepth: null };
    const estimates = await pilotLosses(
      small,
      minSplits,
      rows,
      runner,
      `Choosing settings, trial ${++trials}`,
      request.onDraft,
    );
    const loss = Math.min(...estimates.map((estimate) => estimate.loss));
    const size = estimates.findLastIndex((other) => other.loss <= loss + WORTHWHILE.size * Math.abs(loss));
    return { maxFeatures, splitter, loss, minSplit: minSplits[size], noise: estimates.at(size)?.noise ?? Infinity };
  };

  const start = await attempt(settings.maxFeatures);
  // Sizes far below the first trial's best would not win, and growing down to them is most of a trial's cost.
  minSplits = minSplits.filter((size) => 2.5 * size >= start.minSplit);
  const tried = [start];
  let best = start;
  for (const factor of choosesFeatures ? [2, 0.5] : []) {
    if (best !== start) break;
    while (scaled(best, factor) !== best.maxFeatures) {
      const next = await attempt(scaled(best, factor));
      tried.push(next);
      if (!(next.loss < best.loss * (1 - WORTHWHILE.features))) break;
      best = next;
    }
  }
  best = { ...best, maxFeatures: betweenTrials(tried, best) };
  if (
    choosesFeatures &&
    experiment.splitter === undefined &&
    !prepared.set.binned &&
    best.minSplit <= LARGEST_SPLIT_FOR_RANDOM
  ) {
    const random = await attempt(scaled(best, 2), 'random');
    if (random.loss < best.loss * (1 - WORTHWHILE.splitter)) best = random;
  }
  const choosesTrees = experiment.trees === undefined && problem.train.rows.length >= FEWER_TREES.fromRows;
  const enough = enoughTrees(best.noise, settings.trees);
  return {
    ...(choosesTrees && enough < settings.trees && { trees: enough }),
    ...(choosesFeatures && { maxFeatures: best.maxFeatures }),
    ...(choosesSize && { minSplit: best.minSplit }),
    ...(best.splitter !== settings.splitter && { splitter: best.splitter }),
  };
}

/** The fewest trees that score almost as well as `most` trees. The more the trees agree, the fewer are needed. */
function enoughTrees(noise: number, most: number): number {
  const { skill, step } = FEWER_TREES;
  return Math.max(LEAST_FOREST, step * Math.ceil(1 / (skill / noise + 1 / most) / step));
}

/** Interpolates `maxFeatures`: the minimum of a parabola through the best trial and its neighbours, in log scale. */
function betweenTrials(tried: Trial[], best: Trial): number {
  const sorted = tried.toSorted((a, b) => a.maxFeatures - b.maxFeatures);
  const place = sorted.indexOf(best);
  if (place === 0 || place === sorted.length - 1) return best.maxFeatures;
  const [below, above] = [sorted[place - 1], sorted[place + 1]].map(({ maxFeatures, loss }) => ({
    step: Math.log2(maxFeatures / best.maxFeatures),
    rise: Math.max(0, loss - best.loss),
  }));
  const vertex =
    (above.step ** 2 * below.rise - below.step ** 2 * above.rise) /
    (2 * (above.step * below.rise - below.step * above.rise));
  return Math.round(best.maxFeatures * 2 ** (vertex || 0));
}

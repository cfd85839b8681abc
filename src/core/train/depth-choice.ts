import { lossOf } from '../criteria';
import type { MetricName } from '../evaluate/metrics';
import type { Experiment } from '../experiment';
import { outputsPerRow, type Predictions } from '../model/ensemble';
import type { ModelSettings } from '../model/model';
import type { Stage } from '../model/predict/staged-vote';
import type { Runner } from '../parallel';
import type { Problem } from '../prepare/problem';
import type { Target } from '../prepare/target/target';
import { blankPredictions, crossValidate, estimate, type Estimate, type Plan } from './cross-validation';

const EVERY_DEPTH_UP_TO = 40;
const MOST_KEPT_PREDICTIONS = 1e7;

export const lossFor = ({ task, loss }: Target): MetricName => lossOf(task, loss).metric;

/** Every depth from 1, then ever wider steps, ending at the deepest. */
export function depthsUpTo(deepest: number): number[] {
  const depths: number[] = [];
  for (let depth = 1; depth < deepest; depth = depth < EVERY_DEPTH_UP_TO ? depth + 1 : Math.ceil(1.25 * depth))
    depths.push(depth);
  return [...depths, Math.max(1, deepest)];
}

export const depthStages = (depths: number[], { trees, ccpAlpha }: ModelSettings): Stage[] =>
  depths.map((maxDepth) => ({ trees, maxDepth, minSplit: 0, ccpAlpha }));

export const depthPlan = (settings: ModelSettings, depths: number[]): Plan => ({
  settings: { ...settings, maxDepth: Math.max(...depths) },
  stages: depthStages(depths, settings),
});

/** The index of the lowest loss, the first on a tie; -1 if none is known. */
export const leastLoss = (losses: Estimate[]): number =>
  losses.reduce(
    (best, { mean }, index) => (mean !== null && mean < (losses[best]?.mean ?? Infinity) ? index : best),
    -1,
  );

/** The index from which held-out loss stays more than a standard error (1% if unknown) above its minimum, or -1. */
export function overfittingStart(losses: Estimate[]): number {
  const best = losses[leastLoss(losses)] as Estimate | undefined;
  if (!best || best.mean === null) return -1;
  const bound = best.mean + (best.error ?? 0.01 * best.mean);
  const start = losses.findLastIndex(({ mean }) => mean === null || mean <= bound) + 1;
  return start < losses.length ? start : -1;
}

interface DepthChoice {
  depth: number;
  /** The out-of-fold predictions at each depth tried; undefined if they would take too much memory. */
  heldOut: Predictions[] | undefined;
}

export async function chooseDepth(
  experiment: Experiment,
  problem: Problem,
  settings: ModelSettings,
  deepest: number,
  runner: Runner,
): Promise<DepthChoice> {
  const depths = depthsUpTo(deepest);
  if (depths.length === 1) return { depth: depths[0], heldOut: undefined };
  const size = depths.length * problem.train.rows.length * outputsPerRow(problem.target.classes.length);
  const outputs = size <= MOST_KEPT_PREDICTIONS ? depths.map(() => blankPredictions(problem)) : undefined;
  const [folds] = await crossValidate(
    { experiment, problem, plans: [depthPlan(settings, depths)], metrics: [lossFor(problem.target)], outputs },
    runner,
  );
  return { depth: depths[leastLoss(depths.map((_, stage) => estimate(folds, stage, 0)))], heldOut: outputs };
}

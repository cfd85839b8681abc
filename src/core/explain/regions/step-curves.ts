import { regressionMetrics } from '../../evaluate/regression-scores';
import type { Experiment } from '../../experiment';
import { hasManyTrees } from '../../kinds';
import { memoPer } from '../../memo';
import type { Runner } from '../../parallel';
import { Fit } from '../../train/fit';
import { Run } from '../../train/run';
import { type Hold, type Plane, PlaneOfRun } from './plane';
import { Grid, votersOf } from './slice';

export interface StepCurve {
  trees: number;
  /** Whether `trees` counts rounds of boosting. */
  isBoosted: boolean;
  /** Null for no limit. */
  maxDepth: number | null;
  /** Prediction i holds from edge i to edge i + 1. */
  edges: number[];
  predictions: number[];
  /** Whether every step is at one of the model's own cuts. */
  exact: boolean;
  /** The model's mean squared error on the actual rows, with no feature held. */
  errors: { train: number | null; test: number | null };
}

export interface StepCurves extends Plane {
  curves: StepCurve[];
}

const MOST_STEPS = 1000;
const FOREST_SIZES = [10, 100];

/** The run's fit at each of these depths. Nothing is grown. */
export const atDepths = (run: Run, depths: number[], runner: Runner): Promise<Run[]> =>
  Promise.all(depths.map((maxDepth) => Run.of({ ...run.experiment, maxDepth }, run.fit, runner)));

/** The run itself, then the run cut to a quarter of its rounds and to one round. Nothing is refitted. */
export async function withEarlierRounds(run: Run, runner: Runner): Promise<Run[]> {
  const { trees } = run.settings;
  const earlier = [...new Set([Math.ceil(trees / 4), 1])].filter((rounds) => rounds < trees);
  const at = async (rounds: number) => Run.of(run.experiment, await run.fit.atRounds(rounds, runner), runner);
  return [run, ...(await Promise.all(earlier.map(at)))];
}

const rivals = memoPer<Run, Run[]>(1);

/** A single tree and forests of 10 and 100 trees, with the run's depth and stopping rules. They are cached per run. */
export function treeAndForests(run: Run, runner: Runner): Promise<Run[]> {
  const { kind, maxDepth, maxFeatures, minSplit, minLeaf, splitter } = run.settings;
  const grow = async (patch: Partial<Experiment>) => {
    const alike = { ...run.experiment, maxDepth: maxDepth ?? ('none' as const), minSplit, minLeaf, splitter, ...patch };
    return Run.of(alike, await Fit.grow(alike, run.problem, runner), runner);
  };
  return rivals(run).get('rivals', runner, async () => {
    const runs = [!hasManyTrees(kind) ? run : await grow({ model: 'tree', maxFeatures: undefined })];
    for (const trees of FOREST_SIZES) runs.push(await grow({ model: 'forest', trees, maxFeatures }));
    return runs;
  });
}

/** The predictions of several regression models of one problem along one feature. */
export async function stepCurves(
  run: Run,
  models: Run[],
  column: string,
  runner: Runner,
  holds: Hold[] = [],
): Promise<StepCurves> {
  const view = new PlaneOfRun(run, column, null, holds);
  const curves: StepCurve[] = [];
  for (const model of models) {
    const voters = votersOf(model);
    const cells = view.cells(0, voters, MOST_STEPS);
    const [predictions] = new Grid(cells).predict(voters, [view.row]);
    const errorOn = async (rows: 'train' | 'test') =>
      regressionMetrics(model.scored(rows, await model.predictions(rows, runner))).mse;
    curves.push({
      trees: model.settings.trees,
      isBoosted: model.fit.rounds !== undefined,
      maxDepth: model.settings.maxDepth,
      edges: cells.edges,
      predictions: [...predictions],
      exact: cells.exact,
      errors: { train: await errorOn('train'), test: model.has('test') ? await errorOn('test') : null },
    });
  }
  return { ...view.plane, curves };
}

import type { Run } from '../evaluate/run';
import type { Scored } from '../evaluate/scored';
import type { Runner } from '../parallel';

/** Conformal intervals for a regression: quantiles of held-out residuals, in bands of the predicted value. */
export interface Intervals {
  /** How the training rows were held out, and how many of them. */
  rowSet: 'outOfBag' | 'crossValidated';
  rows: number;
  testRows: number;
  /** Ascending. A prediction above i of these is in band i. */
  edges: number[];
  /** Those of 80, 90 and 95% for which there are rows enough. */
  levels: IntervalLevel[];
}

export interface IntervalLevel {
  /** The share of rows that the interval is meant to cover, such as 0.9. */
  level: number;
  /** For each band, how far the interval reaches below and above the prediction. */
  below: number[];
  above: number[];
  /** The share of test rows that it did cover; null without any. */
  coverage: number | null;
}

type Predicted = Pick<Scored, 'y' | 'predictions'>;

const PERCENTS = [80, 90, 95];
const BANDS = { most: 8, leastRows: 200 };

function bandOf(edges: number[], prediction: number): number {
  let band = 0;
  while (band < edges.length && prediction > edges[band]) band++;
  return band;
}

export function predictionInterval(
  { edges }: Pick<Intervals, 'edges'>,
  { below, above }: Pick<IntervalLevel, 'below' | 'above'>,
  prediction: number,
): [number, number] {
  const band = bandOf(edges, prediction);
  return [prediction - below[band], prediction + above[band]];
}

/** Bands of about equal size. Equal predictions, which a single tree makes many of, stay together. */
function bandEdges(sorted: Float64Array): number[] {
  const size = Math.max(BANDS.leastRows, Math.floor(sorted.length / BANDS.most));
  const edges: number[] = [];
  for (let end = size; end + size <= sorted.length; end += size) {
    while (sorted[end] === sorted[end - 1]) end++;
    if (end + BANDS.leastRows <= sorted.length) edges.push(sorted[end - 1] / 2 + sorted[end] / 2);
  }
  return edges;
}

/** Null where too few rows were held out for any level. */
export function calibrate(rowSet: Intervals['rowSet'], heldOut: Predicted, test: Predicted | null): Intervals | null {
  const sorted = heldOut.predictions.filter((prediction) => !Number.isNaN(prediction)).sort();
  const edges = bandEdges(sorted);
  const residuals = Array.from({ length: edges.length + 1 }, (): number[] => []);
  heldOut.predictions.forEach((prediction, row) => {
    if (!Number.isNaN(prediction)) residuals[bandOf(edges, prediction)].push(heldOut.y[row] - prediction);
  });
  const bands = residuals.map((band) => Float64Array.from(band).sort());
  const levels = PERCENTS.flatMap((percent): IntervalLevel[] => {
    // A new residual is as likely to fall in any of the n + 1 gaps; this many may lie beyond each end.
    const outside = (band: Float64Array) => Math.floor(((band.length + 1) * (100 - percent)) / 200);
    if (bands.some((band) => outside(band) === 0)) return [];
    const reach = {
      below: bands.map((band) => Math.max(0, -band[outside(band) - 1])),
      above: bands.map((band) => Math.max(0, band[band.length - outside(band)])),
    };
    return [{ level: percent / 100, ...reach, coverage: test && coverageOf(edges, reach, test) }];
  });
  return levels.length === 0 ? null : { rowSet, rows: sorted.length, testRows: test?.y.length ?? 0, edges, levels };
}

function coverageOf(edges: number[], reach: Pick<IntervalLevel, 'below' | 'above'>, { y, predictions }: Predicted) {
  let covered = 0;
  predictions.forEach((prediction, row) => {
    const [low, high] = predictionInterval({ edges }, reach, prediction);
    covered += +(low <= y[row] && y[row] <= high);
  });
  return covered / y.length;
}

/** Null for classes. The run's training rows must be such as can be held out. */
export async function intervalsOf(run: Run, runner: Runner): Promise<Intervals | null> {
  if (run.problem.target.task !== 'regression') return null;
  const heldOut = run.scored(run.heldOut, await run.predictions(run.heldOut, runner));
  const test = run.has('test') ? run.scored('test', await run.predictions('test', runner)) : null;
  return calibrate(run.heldOut, heldOut, test);
}

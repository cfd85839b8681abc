import type { Run } from '../train/run';
import type { Scored } from '../evaluate/scored';
import type { Runner } from '../parallel';
import { effectiveRows, totalWeight } from '../prepare/weights';
import { sortedOrder } from '../sorted-order';

/**
 * Conformal intervals for a regression, in bands of the predicted value. They need only held-out predictions, so they
 * serve every kind of model.
 */
export interface Intervals {
  /** How the training rows were held out, and how many of them. */
  rowSet: 'outOfBag' | 'crossValidated';
  rows: number;
  testRows: number;
  /** The minimum and maximum value that the target can have; null where it has no such limit. */
  limits: [number | null, number | null];
  /** The edges between bands, ascending. A prediction that exceeds i of them is in band i. */
  edges: number[];
  /** The levels among 80%, 90% and 95% that have enough rows. */
  levels: IntervalLevel[];
}

export interface IntervalLevel {
  /** The share of rows that the interval is meant to cover, such as 0.9. */
  level: number;
  /** One for each band. */
  lower: Bound[];
  upper: Bound[];
  /** The share of test rows that it did cover; null without any. */
  coverage: number | null;
}

/** The bound is slope × prediction + offset. The offset is a quantile of the errors (slope 1) or of the target (0). */
type Bound = [slope: number, offset: number];
type Limits = Intervals['limits'];
type Predicted = Pick<Scored, 'y' | 'weights' | 'predictions'>;
type Band = { y: number; prediction: number; weight: number }[];

const PERCENTS = [80, 90, 95];
const BANDS = { most: 10, leastRows: 75 };
/** This many rows at the target's minimum or maximum make it a limit, like a cost of 0 or the top of a rating scale. */
const PILE_ROWS = 5;
/** A safety margin, in standard errors of a tail's row count. Without it, small bands often cover too few rows. */
const MARGIN = 0.5;
/**
 * Scales the loss of a bound at a limit, to favour it: a bound just inside the limit misses every row that is on it.
 */
const LIMIT_DISCOUNT = 0.8;

function bandOf(edges: number[], prediction: number): number {
  let band = 0;
  while (band < edges.length && prediction > edges[band]) band++;
  return band;
}

const boundAt = ([slope, offset]: Bound, prediction: number, [least, greatest]: Limits): number =>
  Math.min(greatest ?? Infinity, Math.max(least ?? -Infinity, slope * prediction + offset));

/** The prediction is a mean, so it can lie outside its interval: if 98% of costs are 0, the interval is 0 to 0. */
export function predictionInterval(
  { edges, limits }: Pick<Intervals, 'edges' | 'limits'>,
  { lower, upper }: Pick<IntervalLevel, 'lower' | 'upper'>,
  prediction: number,
): [number, number] {
  const band = bandOf(edges, prediction);
  const ends = [boundAt(lower[band], prediction, limits), boundAt(upper[band], prediction, limits)];
  return [Math.min(...ends), Math.max(...ends)];
}

/** New rows can pass the observed extremes, so the limits are only 0, 1, 100 or an extreme that many rows share. */
function limitsOf(y: Float64Array): Limits {
  const least = y.reduce((a, b) => Math.min(a, b), Infinity);
  const greatest = y.reduce((a, b) => Math.max(a, b), -Infinity);
  const isPile = (end: number) => y.filter((value) => value === end).length >= PILE_ROWS;
  const ceiling = (least >= 0 ? [1, 100] : [0]).find((usual) => greatest <= usual) ?? null;
  return [isPile(least) ? least : least >= 0 ? 0 : null, isPile(greatest) ? greatest : ceiling];
}

/** Bands of about equal size. Equal predictions, which a single tree makes many of, stay together. */
function bandEdges(sorted: Float64Array, leastRows: number): number[] {
  const size = Math.max(leastRows, Math.floor(sorted.length / BANDS.most));
  const edges: number[] = [];
  for (let end = size; end + size <= sorted.length; end += size) {
    while (sorted[end] === sorted[end - 1]) end++;
    if (end + leastRows <= sorted.length) edges.push(sorted[end - 1] / 2 + sorted[end] / 2);
  }
  return edges;
}

/** How many of a band's rows lie at or beyond each end. A new row is as likely to fall in any of the rows + 1 gaps. */
function rowsBeyond(rows: number, percent: number): number {
  const expected = ((rows + 1) * (100 - percent)) / 200;
  return expected < 1 ? 0 : Math.max(1, Math.floor(expected - MARGIN * Math.sqrt(expected)));
}

function effectiveSize(band: Band): number {
  const weights = Float64Array.from(band, ({ weight }) => weight);
  return Math.round(effectiveRows({ y: weights, weights })) || 0;
}

/** Rounds up to the second digit of `scale`, so that a saved bound is not one row's exact value. */
function roundUp(value: number, scale: number): number {
  const step = 10 ** (Math.floor(Math.log10(scale)) - 1);
  return step > 0 ? Number((Math.ceil(value / step - 1e-9) * step).toPrecision(15)) : value;
}

/**
 * A band's lower (`side` -1) or upper (1) bound at each level. Quantiles of the errors suit a close fit, and those of
 * the target suit a skewed or mostly-zero one. The pinball loss chooses, for all levels at once so that they nest.
 */
function boundsOf(band: Band, side: -1 | 1, percents: number[], limits: Limits): Bound[] {
  const meanError = band.reduce((sum, { y, prediction }) => sum + Math.abs(y - prediction), 0) / band.length;
  const total = band.reduce((sum, { weight }) => sum + weight, 0);
  const size = effectiveSize(band);
  const [ofErrors, ofTarget] = [1, 0].map((slope) => {
    const reaches = Float64Array.from(band, ({ y, prediction }) => side * (y - slope * prediction));
    const farthestFirst = sortedOrder(reaches).reverse();
    let loss = 0;
    const bounds = percents.map((percent): Bound => {
      let beyond = (rowsBeyond(size, percent) * total) / size;
      const reach = reaches[farthestFirst.find((row) => (beyond -= band[row].weight) <= 0) ?? 0];
      const isAtLimit = slope === 0 && limits.includes(side * reach);
      const bound: Bound = [slope, side * (isAtLimit ? reach : roundUp(reach, meanError)) + 0];
      const tail = (100 - percent) / 200;
      for (const { y, prediction, weight } of band) {
        const excess = side * (y - boundAt(bound, prediction, limits));
        loss += weight * (isAtLimit ? LIMIT_DISCOUNT : 1) * excess * (excess > 0 ? 1 - tail : -tail);
      }
      return bound;
    });
    return { bounds, loss, restsOnLimit: slope === 0 && bounds.every(([, offset]) => limits.includes(offset)) };
  });
  const isTargetBetter = ofTarget.restsOnLimit ? ofTarget.loss <= ofErrors.loss : ofTarget.loss < ofErrors.loss;
  return (isTargetBetter ? ofTarget : ofErrors).bounds;
}

/** Null where too few rows were held out for any level. */
export function calibrate(rowSet: Intervals['rowSet'], heldOut: Predicted, test: Predicted | null): Intervals | null {
  const sorted = heldOut.predictions.filter((prediction) => !Number.isNaN(prediction)).sort();
  const edges = bandEdges(sorted, Math.round((BANDS.leastRows * heldOut.y.length) / effectiveRows(heldOut)));
  const bands = Array.from({ length: edges.length + 1 }, (): Band => []);
  heldOut.predictions.forEach((prediction, row) => {
    if (!Number.isNaN(prediction))
      bands[bandOf(edges, prediction)].push({ y: heldOut.y[row], prediction, weight: heldOut.weights?.[row] ?? 1 });
  });
  const percents = PERCENTS.filter((percent) => bands.every((band) => rowsBeyond(effectiveSize(band), percent) > 0));
  if (percents.length === 0) return null;
  const limits = limitsOf(heldOut.y);
  const lower = bands.map((band) => boundsOf(band, -1, percents, limits));
  const upper = bands.map((band) => boundsOf(band, 1, percents, limits));
  const levels = percents.map((percent, at): IntervalLevel => {
    const bounds = { lower: lower.map((band) => band[at]), upper: upper.map((band) => band[at]) };
    const coverage = test && coverageOf(test, (value) => predictionInterval({ edges, limits }, bounds, value));
    return { level: percent / 100, ...bounds, coverage };
  });
  return { rowSet, rows: sorted.length, testRows: test?.y.length ?? 0, limits, edges, levels };
}

function coverageOf(
  { y, weights, predictions }: Predicted,
  intervalAt: (prediction: number) => [number, number],
): number {
  let covered = 0;
  predictions.forEach((prediction, row) => {
    const [low, high] = intervalAt(prediction);
    covered += (weights?.[row] ?? 1) * +(low <= y[row] && y[row] <= high);
  });
  return covered / totalWeight({ y, weights });
}

/** Null for classification. The run must be able to give held-out predictions for its training rows. */
export async function intervalsOf(run: Run, runner: Runner): Promise<Intervals | null> {
  if (run.problem.target.task !== 'regression') return null;
  const heldOut = run.scored(run.heldOut, await run.predictions(run.heldOut, runner));
  const test = run.has('test') ? run.scored('test', await run.predictions('test', runner)) : null;
  return calibrate(run.heldOut, heldOut, test);
}

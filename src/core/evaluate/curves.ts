import { meanOfDefined } from './class-scores';
import { type RocCurve, rocCurve } from './roc';
import type { Scored } from './scored';

// Precision-recall, calibration and threshold counts for one class, all derived from its ROC curve.

export type PrecisionPoint = [recall: number, precision: number, threshold: number];

export interface CalibrationBin {
  rows: number;
  /** The mean predicted probability of the class in this bin. */
  predicted: number;
  /** The share of the bin's rows that belong to the class. */
  observed: number;
}

/** The true positives and the false positives. */
export type Picks = [found: number, wrong: number];

const CALIBRATION_BINS = 10;
export const THRESHOLD_STEPS = 100;

const precisionAt = ({ truePositives, falsePositives }: RocCurve, point: number) =>
  truePositives[point] / (truePositives[point] + falsePositives[point]);

/** The area under the steps of the precision-recall curve. */
export function averagePrecision(curve: RocCurve): number {
  const { truePositives, positives } = curve;
  let sum = 0;
  for (let point = 1; point < truePositives.length; point++)
    sum += (truePositives[point] - truePositives[point - 1]) * precisionAt(curve, point);
  return sum / positives;
}

/** The positive class's average precision if there is one, else the one-against-the-rest mean over the classes. */
export function overallAveragePrecision(scored: Scored): number | null {
  const { classes, positive } = scored.target;
  return meanOfDefined(
    (positive === null ? [...classes.keys()] : [positive]).map((index) => {
      const curve = rocCurve(scored, index);
      return curve && averagePrecision(curve);
    }),
  );
}

/** The points at which recall rises, thinned to be at least `gap` apart in recall. The last is always kept. */
export function precisionPoints(curve: RocCurve, gap: number): PrecisionPoint[] {
  const { truePositives, positives, thresholds } = curve;
  const points: PrecisionPoint[] = [];
  let last = -Infinity;
  for (let point = 1; point < truePositives.length; point++) {
    const recall = truePositives[point] / positives;
    if (truePositives[point] === truePositives[point - 1] || (recall < last + gap && recall < 1)) continue;
    points.push([recall, precisionAt(curve, point), thresholds[point]]);
    last = recall;
  }
  return points;
}

/** Ten equal bins of probability, each including its upper end. Empty bins are left out. */
export function calibrationBins({ thresholds, truePositives, falsePositives }: RocCurve): CalibrationBin[] {
  const bins = Array.from({ length: CALIBRATION_BINS }, () => ({ rows: 0, expected: 0, own: 0 }));
  for (let point = 1; point < thresholds.length; point++) {
    const own = truePositives[point] - truePositives[point - 1];
    const rows = own + falsePositives[point] - falsePositives[point - 1];
    const bin = bins[Math.max(0, Math.ceil(Math.min(1, thresholds[point]) * CALIBRATION_BINS) - 1)];
    bin.rows += rows;
    bin.own += own;
    bin.expected += rows * thresholds[point];
  }
  return bins
    .filter(({ rows }) => rows > 0)
    .map(({ rows, expected, own }) => ({ rows, predicted: expected / rows, observed: own / rows }));
}

/** The counts of rows predicted positive at each threshold from 0 to 1, in `THRESHOLD_STEPS` equal steps. */
export function picksByThreshold({ thresholds, truePositives, falsePositives }: RocCurve): Picks[] {
  let point = thresholds.length - 1;
  return Array.from({ length: THRESHOLD_STEPS + 1 }, (_, step) => {
    while (thresholds[point] <= step / THRESHOLD_STEPS) point--;
    return [truePositives[point], falsePositives[point]];
  });
}

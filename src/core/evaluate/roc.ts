import { partitionPoint } from '../binary-search';
import { countingWeights, type Scored } from './scored';

/** One point for each distinct probability, highest first, after the point where no row is picked. */
export interface RocCurve {
  positives: number;
  negatives: number;
  /** Rows with this probability or more are predicted positive. The first is Infinity. */
  thresholds: Float64Array;
  truePositives: Float64Array;
  falsePositives: Float64Array;
}

export type RocPoint = [falsePositiveRate: number, truePositiveRate: number, threshold: number | null];

/** A class's probabilities, sorted, for its own rows and for the others. Zeros, often most, are only counted. */
function sortedScores({ target, y, predictions }: Scored, classIndex: number) {
  const width = target.classes.length;
  const scores = new Float64Array(y.length);
  let ownEnd = 0;
  let othersStart = y.length;
  let positives = 0;
  let negatives = 0;
  for (let row = 0; row < y.length; row++) {
    const score = predictions[row * width + classIndex];
    if (Number.isNaN(score)) continue;
    if (y[row] === classIndex) {
      positives++;
      if (score > 0) scores[ownEnd++] = score;
    } else {
      negatives++;
      if (score > 0) scores[--othersStart] = score;
    }
  }
  return { own: scores.subarray(0, ownEnd).sort(), others: scores.subarray(othersStart).sort(), positives, negatives };
}

/** One class against the rest; null unless both occur. */
export function rocCurve(scored: Scored, classIndex: number): RocCurve | null {
  const { own, others, positives, negatives } = sortedScores(scored, classIndex);
  if (positives === 0 || negatives === 0) return null;

  const room = own.length + others.length + 2;
  const thresholds = new Float64Array(room);
  const truePositives = new Float64Array(room);
  const falsePositives = new Float64Array(room);
  thresholds[0] = Infinity;
  let points = 1;
  let ownLeft = own.length;
  let othersLeft = others.length;
  while (ownLeft > 0 || othersLeft > 0) {
    const threshold = Math.max(ownLeft > 0 ? own[ownLeft - 1] : 0, othersLeft > 0 ? others[othersLeft - 1] : 0);
    while (ownLeft > 0 && own[ownLeft - 1] === threshold) ownLeft--;
    while (othersLeft > 0 && others[othersLeft - 1] === threshold) othersLeft--;
    thresholds[points] = threshold;
    truePositives[points] = own.length - ownLeft;
    falsePositives[points++] = others.length - othersLeft;
  }
  if (own.length < positives || others.length < negatives) {
    truePositives[points] = positives;
    falsePositives[points++] = negatives;
  }
  const curve = {
    positives,
    negatives,
    thresholds: thresholds.subarray(0, points),
    truePositives: truePositives.subarray(0, points),
    falsePositives: falsePositives.subarray(0, points),
  };
  const weights = countingWeights(scored);
  return weights ? weighCurve(curve, scored, classIndex, weights) : curve;
}

/** The same thresholds, with the rows above each counted by their weights. */
function weighCurve(
  { thresholds }: RocCurve,
  { target, y, predictions }: Scored,
  classIndex: number,
  weights: Float64Array,
): RocCurve {
  const [truePositives, falsePositives] = [new Float64Array(thresholds.length), new Float64Array(thresholds.length)];
  for (let row = 0; row < y.length; row++) {
    const score = predictions[row * target.classes.length + classIndex];
    if (Number.isNaN(score)) continue;
    const point = partitionPoint(0, thresholds.length, (at) => thresholds[at] > score);
    (y[row] === classIndex ? truePositives : falsePositives)[point] += weights[row];
  }
  const last = thresholds.length - 1;
  for (let point = 1; point <= last; point++) {
    truePositives[point] += truePositives[point - 1];
    falsePositives[point] += falsePositives[point - 1];
  }
  return { positives: truePositives[last], negatives: falsePositives[last], thresholds, truePositives, falsePositives };
}

export function rocArea({ positives, negatives, truePositives, falsePositives }: RocCurve): number {
  let doubled = 0;
  for (let point = 1; point < truePositives.length; point++) {
    doubled += (falsePositives[point] - falsePositives[point - 1]) * (truePositives[point] + truePositives[point - 1]);
  }
  return doubled / (2 * positives * negatives);
}

/**
 * Simplifies the curve to within `tolerance` by the Douglas-Peucker algorithm, which keeps corners and the diagonals
 * that ties make.
 */
export function thinRoc(curve: RocCurve, tolerance: number): RocPoint[] {
  const x = (point: number) => curve.falsePositives[point] / curve.negatives;
  const y = (point: number) => curve.truePositives[point] / curve.positives;
  const kept = [0];
  const ends = [curve.thresholds.length - 1];
  while (ends.length > 0) {
    const start = kept[kept.length - 1];
    const end = ends[ends.length - 1];
    const [left, bottom] = [x(start), y(start)];
    const [across, up] = [x(end) - left, y(end) - bottom];
    let farthest = -1;
    let largest = tolerance * Math.hypot(across, up);
    for (let point = start + 1; point < end; point++) {
      const offset = Math.abs((x(point) - left) * up - (y(point) - bottom) * across);
      if (offset > largest) {
        largest = offset;
        farthest = point;
      }
    }
    if (farthest >= 0) ends.push(farthest);
    else kept.push(...ends.splice(-1));
  }
  return kept.map((point) => [x(point), y(point), point === 0 ? null : curve.thresholds[point]]);
}

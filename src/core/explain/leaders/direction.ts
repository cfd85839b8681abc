import { DAY, formatDate } from '../../cells/dates';
import { formatFigure } from '../../numbers';
import {
  type CategoryFeature,
  type Feature,
  featureNotation,
  type OrderedFeature,
} from '../../prepare/features/features';
import { listOf } from '../../words';
import { exampleLevels, featureInWords } from '../questions/parts';
import { levelName, levelsOf } from '../questions/question';
import type { MainSplit } from './main-splits';

/** Clauses to follow "where", which say where the prediction is high and low. An obvious one is left out. */
export interface Direction {
  high?: string;
  low?: string;
}

/** The prediction at each of some prepared values. */
type Curve = (values: number[]) => number[];

const STEPS = 12;
const MOST_LEVELS = 100;
const LEVELS_NAMED = 5;
/** Heights within this share of a curve's range count as alike. */
const NEAR = 0.15;
/** Heights within this share of a curve's range from its peak or trough are part of that peak or trough. */
const FLAT = 0.03;
/** If the curve's variance is below this share of the splits' gain, the feature acts mainly through interactions. */
const LEAST_OWN_GAIN = 0.1;

const extentOf = (heights: number[]) => [Math.min(...heights), Math.max(...heights)];

/** About `STEPS` thresholds, ascending and at equal steps of cumulative gain, which outline the curve's shape. */
function outlineOf(splits: MainSplit[]): number[] {
  const sorted = splits.filter(({ threshold }) => Number.isFinite(threshold)).sort((a, b) => a.threshold - b.threshold);
  const step = sorted.reduce((sum, { gain }) => sum + gain, 0) / STEPS;
  let sum = 0;
  const kept = sorted.filter(({ gain }) => Math.ceil(sum / step) < Math.ceil((sum += gain) / step));
  return [...new Set(kept.map(({ threshold }) => threshold))];
}

function amongLevels(feature: CategoryFeature, levels: number[], heights: number[]): Direction {
  const [least, most] = extentOf(heights);
  const near = (end: number) => {
    const distance = (at: number) => Math.abs(heights[at] - end);
    const found = [...levels.keys()].filter((at) => distance(at) <= NEAR * (most - least));
    if (found.length > LEVELS_NAMED) found.sort((a, b) => distance(a) - distance(b));
    const names = found.map((at) => levelName(feature, levels[at]));
    return `${featureInWords(feature)} is ${listOf(names, 'or', LEVELS_NAMED)}`;
  };
  return levels.length === 2 ? { high: near(most) } : { high: near(most), low: near(least) };
}

/**
 * The middle of the curve's highest or lowest stretch between the first and last of `outline`. It tries every
 * threshold, because splits gain little where the curve is flat, so the outline has few points near a peak or trough.
 */
function turningPoint(splits: MainSplit[], outline: number[], curve: Curve, isPeak: boolean, slack: number): number {
  const thresholds = [...new Set(splits.map(({ threshold }) => threshold))]
    .filter((threshold) => threshold >= outline[0] && threshold <= outline[outline.length - 1])
    .sort((a, b) => a - b);
  // Height i holds between thresholds i and i + 1.
  const heights = curve(thresholds.slice(1));
  const extreme = extentOf(heights)[Number(isPeak)];
  const isFlat = (step: number) => Math.abs(heights[step] - extreme) <= slack;
  let from = heights.indexOf(extreme);
  let to = from + 1;
  while (from > 0 && isFlat(from - 1)) from--;
  while (to < heights.length && isFlat(to)) to++;
  return thresholds[from] / 2 + thresholds[to] / 2;
}

/** `heights` outline the curve from the lowest values to the highest, and `turnOf` locates its peak or trough. */
function alongNumbers(
  feature: OrderedFeature,
  heights: number[],
  turnOf: (isPeak: boolean, slack: number) => number,
): Direction {
  const { type, isClock, part } = feature;
  const name = featureInWords(feature);
  const [least, most] = extentOf(heights);
  const [first, last] = [heights[0], heights[heights.length - 1]];
  const [peak, trough] = [most - Math.max(first, last), Math.min(first, last) - least];
  const isTime = type === 'date' || isClock || featureNotation(feature).notation === 'day';
  if (Math.max(peak, trough) <= NEAR * (most - least)) {
    if (part?.kind === 'length') return { high: `${part.column} is ${last > first ? 'longer' : 'shorter'}` };
    return { high: `${name} is ${(isTime ? ['earlier', 'later'] : ['lower', 'higher'])[Number(last > first)]}` };
  }
  const middle = turnOf(peak > trough, FLAT * (most - least));
  const place =
    type === 'date'
      ? formatDate(DAY * Math.floor(middle / DAY))
      : formatFigure(featureNotation(feature), isClock ? Math.round(4 * middle) / 4 : middle, 3);
  const turn = `${name} is around ${place}`;
  const isLopsided = !isTime && Math.abs(last - first) > (most - least) / 2;
  const end = (isLast: boolean) => (isLopsided ? `${name} is ${isLast ? 'high' : 'low'}` : undefined);
  return peak > trough ? { high: turn, low: end(last < first) } : { high: end(last > first), low: turn };
}

/** Which way a feature moves the prediction; null where that depends on the other columns. */
export function directionOf(feature: Feature, splits: MainSplit[], curve: Curve): Direction | null {
  const thresholds = feature.type === 'category' ? [] : outlineOf(splits);
  const values =
    feature.type === 'category' ? levelsOf(feature).slice(0, MOST_LEVELS) : [...thresholds, Number.MAX_VALUE];
  const heights = curve(values);
  const [least, most] = extentOf(heights);
  const missing = feature.hasMissing ? curve([NaN])[0] : least;
  const gain = splits.reduce((sum, split) => sum + split.gain, 0);
  const range = Math.max(most, missing) - Math.min(least, missing);
  if (range ** 2 / 4 <= LEAST_OWN_GAIN * gain) return null;
  if (most - least < range / 2) return { [missing > most ? 'high' : 'low']: `${featureInWords(feature)} is missing` };
  if (feature.type === 'category') return amongLevels(feature, values, heights);

  const { part } = feature;
  const rises = heights[heights.length - 1] > heights[0];
  if (part?.kind === 'word') return { [rises ? 'high' : 'low']: feature.name };
  if (part?.kind !== 'mean')
    return alongNumbers(feature, heights, (isPeak, slack) => turningPoint(splits, thresholds, curve, isPeak, slack));
  const such = (isHigh: boolean) =>
    `${part.column} is one such as ${listOf(
      exampleLevels(part, () => true, isHigh),
      'or',
    )}`;
  return { high: such(rises), low: such(!rises) };
}

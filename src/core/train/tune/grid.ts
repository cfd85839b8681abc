import { type Axis, sortedTunedValues, type Tuned, type TunedName, type TunedValue } from './settings';

export const MOST_CANDIDATES = 2000;

/** How far a refinement reaches past the values that were tried, where the best is the first or last of them. */
const BEYOND = 1.5;

export const isFractional = (name: TunedName): boolean => name === 'ccpAlpha' || name === 'learningRate';

export const leastOf = (name: TunedName): number =>
  isFractional(name) ? 0 : name === 'minSplit' || name === 'maxLeaves' ? 2 : 1;

export const roundValue = (name: TunedName, value: number): number =>
  isFractional(name) ? Number(value.toPrecision(2)) : Math.max(leastOf(name), Math.round(value));

export const evenSteps = (from: number, to: number, levels: number): number[] =>
  Array.from({ length: levels }, (_, level) => from + ((to - from) * level) / Math.max(1, levels - 1));

export const ratioSteps = (from: number, to: number, levels: number): number[] =>
  from > 0 ? evenSteps(Math.log(from), Math.log(to), levels).map(Math.exp) : [0];

/** Both ends and even steps between them. Pruning and the learning rate span powers of ten, so they get even ratios. */
export function regularValues(name: TunedName, from: number, to: number, levels: number): TunedValue[] {
  const steps = (isFractional(name) && from > 0 && to > 0 ? ratioSteps : evenSteps)(from, to, levels);
  const between = steps.slice(1, -1).map((value) => roundValue(name, value));
  return sortedTunedValues(levels === 1 ? [from] : [from, ...between, to]);
}

export const gridSize = (axes: Axis[]): number => axes.reduce((size, { values }) => size * values.length, 1);

export const gridPoints = (axes: Axis[]): Tuned[] =>
  axes.reduce<Tuned[]>(
    (points, { name, values }) => points.flatMap((point) => values.map((value) => ({ ...point, [name]: value }))),
    [{}],
  );

/** The best value, and one on each side of it, halfway to its neighbours among those that were tried. */
export function valuesAround({ name, values }: Axis, best: TunedValue, most: number): TunedValue[] {
  const numbers = values.filter((value) => typeof value === 'number');
  if (typeof best !== 'number') return sortedTunedValues([numbers.at(-1), best]);
  const lower = numbers.findLast((value) => value < best);
  const higher = numbers.find((value) => value > best);
  const below = lower === undefined ? best / BEYOND : (lower + best) / 2;
  const above = higher === undefined ? best * BEYOND : (best + higher) / 2;
  const sides = isFractional(name) ? [below, above] : [Math.floor(below), Math.ceil(above)];
  return sortedTunedValues([best, ...sides.map((value) => Math.min(most, roundValue(name, value)))]);
}

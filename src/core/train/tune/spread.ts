import { Draws } from '../../random';
import { gridPoints, gridSize } from './grid';
import type { Axis, Tuned } from './settings';

/** A point is the index of its value on each axis. */
type Point = number[];

const MOST_DESIGNS = 200;
const PAIR_BUDGET = 1e6;

/** Every axis has each of its values equally often, give or take one, and in an order of its own. */
function latinHypercube(axes: Axis[], count: number, draws: Draws): Point[] {
  const columns = axes.map(({ values }) => {
    const levels = new Int32Array(count).map((_, index) => Math.floor(((index + 0.5) / count) * values.length));
    draws.shuffle(levels);
    return levels;
  });
  return Array.from({ length: count }, (_, index) => columns.map((levels) => levels[index]));
}

/** Lowest where the points are far apart, like the energy of electric charges. */
function crowding(axes: Axis[], points: Point[]): number {
  let sum = 0;
  for (let a = 1; a < points.length; a++) {
    for (let b = 0; b < a; b++) {
      let squares = 1e-9;
      for (let axis = 0; axis < axes.length; axis++)
        squares += ((points[a][axis] - points[b][axis]) / axes[axis].values.length) ** 2;
      sum += 1 / squares;
    }
  }
  return sum;
}

/** `count` different points that fill the space, or all of its points where it has no more. */
export function spreadPoints(axes: Axis[], count: number, seed: number): Tuned[] {
  if (gridSize(axes) <= count) return gridPoints(axes);
  const draws = new Draws().restart(seed);
  const designs = Array.from({ length: Math.min(MOST_DESIGNS, Math.ceil(PAIR_BUDGET / count ** 2)) }, () => {
    const points = latinHypercube(axes, count, draws);
    return { points, crowding: crowding(axes, points) };
  });
  const { points } = designs.reduce((best, next) => (next.crowding < best.crowding ? next : best));
  const distinct = new Map(points.map((point) => [String(point), point]));
  while (distinct.size < count) {
    const point = axes.map(({ values }) => draws.below(values.length));
    distinct.set(String(point), point);
  }
  return [...distinct.values()].map((point) =>
    Object.fromEntries(axes.map(({ name, values }, axis) => [name, values[point[axis]]])),
  );
}

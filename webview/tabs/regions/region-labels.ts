import type { Span } from '../../../src/core/explain/regions/plane';
import type { Patch } from '../../../src/core/explain/regions/regions';
import type { AreaKey } from './region-lines';
import { CHARACTER_WIDTH } from '../../shared/charts/spec';

/** The plot is searched for room in squares of this many pixels. */
const CELL = 8;
/** How many cells a label takes above and below its own. */
const HALF_HEIGHT = 1;
/** How many cells from its area's middle a label will go to uncover one point. */
const POINT_COST = 40;

interface Plot {
  patches: Patch[];
  spans: Span[];
  /** In pixels, across and up. */
  size: number[];
  /** The positions of the points, which labels try not to cover. */
  points: number[][];
}

/** The connected groups of cells that have the same key. */
function* areasOf(keys: number[], columns: number): Generator<number[]> {
  const seen = new Set<number>();
  for (const start of keys.keys()) {
    if (seen.has(start)) continue;
    const area = [start];
    seen.add(start);
    for (const cell of area) {
      const beside = [cell % columns > 0 ? cell - 1 : -1, (cell + 1) % columns > 0 ? cell + 1 : -1];
      for (const next of [...beside, cell - columns, cell + columns]) {
        if (seen.has(next) || keys[next] !== keys[start]) continue;
        seen.add(next);
        area.push(next);
      }
    }
    yield area;
  }
}

/** A label in each area that has room for one, near its middle and clear of points where it can be. */
export function areaLabels({ patches, spans, size, points }: Plot, keyOf: AreaKey, textOf: (patch: Patch) => string) {
  const counts = size.map((pixels) => Math.max(1, Math.floor(pixels / CELL)));
  const [columns, rows] = counts;
  const cellsTo = (value: number, axis: number) =>
    (counts[axis] * (value - spans[axis][0])) / (spans[axis][1] - spans[axis][0]);
  const placeOf = (cell: number) => [cell % columns, Math.floor(cell / columns)];

  const owners = new Array<number>(columns * rows).fill(-1);
  patches.forEach(({ x, y }, index) => {
    const [[left, right], [bottom, top]] = [x, y].map((span, axis) =>
      span.map((value) => Math.min(counts[axis], Math.max(0, Math.round(cellsTo(value, axis))))),
    );
    for (let row = bottom; row < top; row++) owners.fill(index, row * columns + left, row * columns + right);
  });
  const keys = owners.map((owner) => (owner < 0 ? NaN : keyOf(patches[owner], owner)));
  const crowds = new Uint16Array(keys.length);
  for (const [x, y] of points) crowds[Math.floor(cellsTo(y, 1)) * columns + Math.floor(cellsTo(x, 0))]++;
  const texts = new Map([...new Set(owners)].map((owner) => [owner, owner < 0 ? '' : textOf(patches[owner])]));

  /** Infinite where the label would leave its area. */
  const pointsUnder = (cell: number) => {
    const [column] = placeOf(cell);
    const reach = Math.ceil((CHARACTER_WIDTH * (texts.get(owners[cell])?.length ?? 0)) / CELL / 2);
    if (column < reach || column + reach >= columns) return Infinity;
    let covered = 0;
    for (let up = -HALF_HEIGHT; up <= HALF_HEIGHT; up++) {
      for (let under = cell + up * columns - reach; under <= cell + up * columns + reach; under++) {
        if (keys[under] !== keys[cell]) return Infinity;
        covered += crowds[under];
      }
    }
    return covered;
  };

  return [...areasOf(keys, columns)].flatMap((area) => {
    const places = area.map(placeOf);
    const middle = [0, 1].map((axis) => places.reduce((sum, place) => sum + place[axis], 0) / area.length);
    const costs = area.map(
      (cell, at) => POINT_COST * pointsUnder(cell) + Math.hypot(places[at][0] - middle[0], places[at][1] - middle[1]),
    );
    const best = costs.reduce((least, cost, at) => (cost < costs[least] ? at : least), 0);
    if (costs[best] === Infinity) return [];
    const [x, y] = spans.map(([from, to], axis) => from + ((to - from) * (places[best][axis] + 0.5)) / counts[axis]);
    return { x, y, text: texts.get(owners[area[best]]) };
  });
}

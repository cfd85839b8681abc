import type { Tooltip } from './spec';

/** A mark that the keyboard's cursor can stand on, in pixels from the chart's top left corner. */
export interface Stop {
  x: number;
  y: number;
  width: number;
  height: number;
  tooltip: Tooltip;
  /** Lies behind the other marks, as a region does behind points. Arrows keep to one of the two layers. */
  backdrop?: boolean;
  /** What a click on the mark reports. */
  datum?: unknown;
}

const ARROWS = new Map([
  ['ArrowLeft', { axis: 0, sign: -1 }],
  ['ArrowRight', { axis: 0, sign: 1 }],
  ['ArrowUp', { axis: 1, sign: -1 }],
  ['ArrowDown', { axis: 1, sign: 1 }],
]);

/** The minimum number of pixels that an arrow moves the cursor, alone and with Shift. */
const STEP = 0.01;
const LEAP = 36;
/** The penalty for each pixel that a mark lies to the side of the arrow's direction. */
const SIDEWAYS = 3;

const sizeOf = ({ width, height }: Stop, axis: number) => (axis === 0 ? width : height);
const middleOf = (stop: Stop, axis: number) => (axis === 0 ? stop.x : stop.y) + sizeOf(stop, axis) / 2;
const offset = (from: Stop, to: Stop, axis: number) => middleOf(to, axis) - middleOf(from, axis);

function cheapest(stops: Stop[], costOf: (stop: Stop) => number): Stop | undefined {
  let [best, least]: [Stop | undefined, number] = [undefined, Infinity];
  for (const stop of stops) {
    const cost = costOf(stop);
    if (cost < least) [best, least] = [stop, cost];
  }
  return best;
}

const nearest = (stops: Stop[], to: Stop) =>
  cheapest(stops, (stop) => Math.hypot(offset(to, stop, 0), offset(to, stop, 1)));

const layerOf = (stops: Stop[], backdrop = false) => stops.filter((stop) => (stop.backdrop ?? false) === backdrop);

function ahead(stops: Stop[], from: Stop, axis: number, sign: number, least: number) {
  const side = 1 - axis;
  return cheapest(layerOf(stops, from.backdrop), (stop) => {
    const along = sign * offset(from, stop, axis);
    const aside = Math.abs(offset(from, stop, side));
    // Marks that overlap sideways count as aligned, however long they are.
    const gap = Math.max(0, aside - (sizeOf(from, side) + sizeOf(stop, side)) / 2);
    return along < least ? Infinity : along + SIDEWAYS * gap + aside / 100;
  });
}

/** The stop to which a key moves the cursor, which starts on the first mark. Undefined for an unhandled key. */
export function stopAfter(stops: Stop[], from: Stop | null, key: string, shift = false): Stop | undefined {
  if (key === 'Home') return stops.at(0);
  if (key === 'End') return layerOf(stops, stops.at(0)?.backdrop).at(-1);
  const arrow = ARROWS.get(key);
  if (!arrow && !['PageDown', 'PageUp', ' '].includes(key)) return undefined;
  if (!from) return stops.at(0);
  if (arrow) return ahead(stops, from, arrow.axis, arrow.sign, shift ? LEAP : STEP) ?? from;
  if (key === ' ') return nearest(layerOf(stops, !from.backdrop), from) ?? from;
  // PageUp and PageDown visit every mark in order, which also reaches marks that overlap.
  return stops.at((stops.indexOf(from) + (key === 'PageDown' ? 1 : -1)) % stops.length);
}

/** The mark of a redrawn chart that takes the place of an earlier one. */
export function sameStop(stops: Stop[], earlier: Stop): Stop | undefined {
  const layer = layerOf(stops, earlier.backdrop);
  const namesakes = layer.filter(({ tooltip }) => tooltip.heading === earlier.tooltip.heading);
  return nearest(namesakes.length > 0 ? namesakes : layer, earlier);
}

/** For a chart in plain HTML: a stop on each of these elements. */
export function elementStops(chart: HTMLElement, selector: string, tooltips: Tooltip[]): Stop[] {
  const corner = chart.getBoundingClientRect();
  return [...chart.querySelectorAll(selector)].map((element, index) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x - corner.x, y: y - corner.y, width, height, tooltip: tooltips[index] };
  });
}

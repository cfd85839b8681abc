import type { Size } from '../use-size';
import { type Box, type TreeLayout, READABLE_SCALE } from './layout';

/** A point of the layout is drawn at k * point + (x, y). */
export interface Transform {
  k: number;
  x: number;
  y: number;
}

const MARGIN = 8;
const LARGEST_FIT = 1.15;
const LEAST_LEGIBLE = 0.5;

/** Fits the whole layout in the viewport, however small that makes it. */
export function fitted({ bounds, direction }: TreeLayout, { width, height }: Size): Transform {
  const k = Math.min(LARGEST_FIT, (width - 2 * MARGIN) / bounds.width, (height - 2 * MARGIN) / bounds.height);
  const spare = (height - k * bounds.height) / 2;
  return {
    k,
    x: (width - k * bounds.width) / 2 - k * bounds.x,
    y: (direction === 'down' ? Math.min(spare, 3 * MARGIN) : spare) - k * bounds.y,
  };
}

/** Fits the whole layout if it stays legible, and otherwise shows the area around `box` at a readable scale. */
export function fittedAround(layout: TreeLayout, box: Box, size: Size): Transform {
  const whole = fitted(layout, size);
  if (whole.k >= LEAST_LEGIBLE) return whole;
  const k = READABLE_SCALE;
  const offset = (start: 'x' | 'y', length: 'width' | 'height') => {
    const [first, last] = [
      MARGIN - k * layout.bounds[start],
      size[length] - MARGIN - k * (layout.bounds[start] + layout.bounds[length]),
    ];
    const centred = size[length] / 2 - k * (box[start] + box[length] / 2);
    return first < last ? (first + last) / 2 : Math.max(last, Math.min(first, centred));
  };
  return { k, x: offset('x', 'width'), y: offset('y', 'height') };
}

export const isReadable = ({ k }: Transform): boolean => k >= 0.95 * READABLE_SCALE;

/** The smallest pan that brings a box into view. */
export function revealing({ k, x, y }: Transform, box: Box, { width, height }: Size): Transform {
  const shift = (offset: number, start: number, length: number, room: number) =>
    Math.max(MARGIN - k * start, Math.min(offset, room - MARGIN - k * (start + length)));
  return { k, x: shift(x, box.x, box.width, width), y: shift(y, box.y, box.height, height) };
}

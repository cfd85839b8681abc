import { type Box, type Layout, READABLE_SCALE, type Size } from './layout';

/** A point of the layout shows at k * point + (x, y). */
export interface Frame {
  k: number;
  x: number;
  y: number;
}

const MARGIN = 8;
const LARGEST_FIT = 1.15;

/** The whole of the layout, however small that makes it. */
export function fitted({ bounds, direction }: Layout, { width, height }: Size): Frame {
  const k = Math.min(LARGEST_FIT, (width - 2 * MARGIN) / bounds.width, (height - 2 * MARGIN) / bounds.height);
  const spare = (height - k * bounds.height) / 2;
  return {
    k,
    x: (width - k * bounds.width) / 2 - k * bounds.x,
    y: (direction === 'down' ? Math.min(spare, 3 * MARGIN) : spare) - k * bounds.y,
  };
}

export const isReadable = ({ k }: Frame): boolean => k >= 0.95 * READABLE_SCALE;

/** The least pan that brings a box into view. */
export function revealing({ k, x, y }: Frame, box: Box, { width, height }: Size): Frame {
  const shift = (offset: number, start: number, length: number, room: number) =>
    Math.max(MARGIN - k * start, Math.min(offset, room - MARGIN - k * (start + length)));
  return { k, x: shift(x, box.x, box.width, width), y: shift(y, box.y, box.height, height) };
}

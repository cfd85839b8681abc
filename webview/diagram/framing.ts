import { type Box, CARD, type Layout, READABLE_SCALE, type Size } from './layout';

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

/** The whole layout where it can be read, else as much as can be around the root, which is at the origin. */
export function firstFrame(layout: Layout, size: Size): Frame {
  const whole = fitted(layout, size);
  if (isReadable(whole)) return whole;
  const k = READABLE_SCALE;
  return layout.direction === 'down'
    ? { k, x: (size.width - k * CARD.width) / 2, y: MARGIN }
    : { k, x: MARGIN, y: (size.height - k * CARD.height) / 2 };
}

/** The least pan that brings a box into view. */
export function revealing({ k, x, y }: Frame, box: Box, { width, height }: Size): Frame {
  const shift = (offset: number, start: number, length: number, room: number) =>
    Math.max(MARGIN - k * start, Math.min(offset, room - MARGIN - k * (start + length)));
  return { k, x: shift(x, box.x, box.width, width), y: shift(y, box.y, box.height, height) };
}

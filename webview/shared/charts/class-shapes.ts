const SHAPES = [
  { name: 'circle', glyph: '●' },
  { name: 'triangle-up', glyph: '▲' },
  { name: 'square', glyph: '■' },
  { name: 'diamond', glyph: '◆' },
  { name: 'triangle-down', glyph: '▼' },
  { name: 'cross', glyph: '✚' },
  { name: 'triangle-left', glyph: '◄' },
];

export const SHAPE_COUNT = SHAPES.length;

/**
 * A class's Vega shape and matching text glyph. Each cycle of shapes is shifted, so similar hues get different ones.
 */
export const classShape = (index: number) => SHAPES[(index + 2 * Math.floor(index / SHAPES.length)) % SHAPES.length];

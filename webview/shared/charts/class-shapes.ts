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

/** Vega's name for a class's symbol, and its like in text. Each round is shifted, so look-alike hues differ. */
export const classShape = (index: number) => SHAPES[(index + 2 * Math.floor(index / SHAPES.length)) % SHAPES.length];

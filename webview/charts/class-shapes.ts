const SHAPES = [
  { name: 'circle', glyph: '●' },
  { name: 'triangle-up', glyph: '▲' },
  { name: 'square', glyph: '■' },
  { name: 'diamond', glyph: '◆' },
  { name: 'triangle-down', glyph: '▼' },
  { name: 'cross', glyph: '✚' },
  { name: 'triangle-left', glyph: '◄' },
];

/** Vega's name for a class's symbol, and its like in text. Seven, because look-alike hues come 8 and 13 apart. */
export const classShape = (index: number) => SHAPES[index % SHAPES.length];

/** Okabe and Ito's colour-blind-safe hues, at lightnesses that show on both white and black. */
const CLASS_COLORS = ['#2f86d0', '#e08a00', '#00a078', '#cc6fa8', '#62bbe8', '#d0501e', '#b5ad2a', '#7d62c9'];

const GOLDEN_ANGLE = 137.508;
const LIGHTNESSES = [44, 62, 53];

/**
 * No palette keeps dozens of classes apart. Beyond the safe colours, consecutive classes, which touch in a bar, at
 * least differ in hue and lightness. Views name a class wherever they colour it.
 */
export function classColor(index: number, classCount: number): string {
  if (classCount <= CLASS_COLORS.length) return CLASS_COLORS[index];
  const hue = Math.round(207 + index * GOLDEN_ANGLE) % 360;
  // At one nominal lightness, yellow-green would fade on white and violet on black.
  const evening = Math.round(12 * Math.cos(((hue - 90) * Math.PI) / 180));
  return `hsl(${hue}, 58%, ${LIGHTNESSES[index % LIGHTNESSES.length] - evening}%)`;
}

/** One colour for each set of rows that a score can come from. */
export const seriesColors = {
  train: '#2f86d0',
  test: '#e08a00',
  cv: '#00a078',
  outOfBag: '#cc6fa8',
  baseline: '#8a8a8a',
} as const;

/** The colour of marks that stand for rows of a numeric target. */
export const valueColor = CLASS_COLORS[0];

const [LOW_VALUE, MIDDLE_VALUE, HIGH_VALUE] = [
  [64, 98, 212],
  [196, 112, 172],
  [250, 186, 56],
];

/** A colour from dark blue at 0 to light amber at 1. Lightness rises steadily, so the ramp also works in greyscale. */
export function rampColor(position: number): string {
  const [from, to] = position < 0.5 ? [LOW_VALUE, MIDDLE_VALUE] : [MIDDLE_VALUE, HIGH_VALUE];
  const share = position < 0.5 ? 2 * position : 2 * position - 1;
  return `rgb(${from.map((channel, index) => Math.round(channel + share * (to[index] - channel))).join(', ')})`;
}

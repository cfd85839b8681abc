export type Range = [low: number, high: number];

/** Adds a margin, so that no point lies on an axis and equal values still give a non-empty range. */
export function rangeOf(values: number[]): Range {
  if (values.length === 0) return [0, 1];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = 0.04 * (high - low || Math.abs(high) || 1);
  return [low - margin, high + margin];
}

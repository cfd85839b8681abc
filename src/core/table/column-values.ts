/** The distinct numbers in ascending order, or null if there are more than `most`. */
export function distinctValues(values: ArrayLike<number>, most: number): number[] | null {
  const seen = new Set<number>();
  // Small whole numbers are most of what repeats, and a Set is slow to look them up.
  const isSeen = new Uint8Array(64);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if ((value & 63) === value) {
      if (isSeen[value & 63]) continue;
      isSeen[value & 63] = 1;
    }
    if (value === value && seen.add(value).size > most) return null;
  }
  return [...Float64Array.from(seen).sort()];
}

/** The minimum and maximum value, leaving out `least` and `most` and what lies beyond them. */
export function extentOf(values: ArrayLike<number>, least = -Infinity, most = Infinity): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value < low && value > least) low = value;
    if (value > high && value < most) high = value;
  }
  return [low, high];
}

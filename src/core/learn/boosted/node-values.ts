import type { GrownNode } from './leaf-grower';

/** Gives each inner node its leaves' total weight and their mean value. */
export function averageUpwards(nodes: GrownNode[], values: Float64Array, weights: Float64Array): void {
  for (let node = nodes.length - 1; node >= 0; node--) {
    const { left } = nodes[node];
    if (left === 0) continue;
    weights[node] = weights[left] + weights[left + 1];
    values[node] = (weights[left] * values[left] + weights[left + 1] * values[left + 1]) / weights[node];
  }
}

/** Enforces monotonic constraints: no leaf on the lower side of a constrained split exceeds one on its upper side. */
export function keepMonotone(nodes: GrownNode[], values: Float64Array, monotone: Int8Array): void {
  const lows = new Float64Array(nodes.length).fill(-Infinity);
  const highs = new Float64Array(nodes.length).fill(Infinity);
  nodes.forEach(({ left, feature }, node) => {
    const within = (value: number) => Math.min(highs[node], Math.max(lows[node], value));
    values[node] = within(values[node]);
    if (left === 0) return;
    lows.fill(lows[node], left, left + 2);
    highs.fill(highs[node], left, left + 2);
    if (monotone[feature] === 0) return;
    const [lower, upper] = monotone[feature] > 0 ? [left, left + 1] : [left + 1, left];
    highs[lower] = lows[upper] = within((values[left] + values[left + 1]) / 2);
  });
}

import type { Criterion } from '../../criteria';
import type { TreeBuilder } from '../../model/tree-builder';
import type { Histogram } from '../search/histogram';
import { recordFit } from '../search/node-fit';

/**
 * Keeps a growing tree monotonic. A split on a constrained column sets a bound between its sides, which no descendant
 * may cross. Inner nodes are clamped too, so the tree stays monotonic at any depth.
 */
export class ValueBounds {
  private readonly lower: Float64Array;
  private readonly upper: Float64Array;

  /** `criterion` is null for two classes. */
  constructor(
    private readonly builder: TreeBuilder,
    private readonly criterion: Criterion | null,
  ) {
    this.lower = new Float64Array(builder.value.length).fill(-Infinity, 0, 1);
    this.upper = new Float64Array(builder.value.length).fill(Infinity, 0, 1);
  }

  /** Clamps the value of the node that the histogram has just loaded, and passes the bounds to the search. */
  hold(node: number, histogram: Histogram): void {
    const { builder, criterion } = this;
    const free = builder.value[node];
    builder.value[node] = this.clamp(node, free);
    if (criterion) recordFit(builder, node, histogram, builder.value[node], criterion);
    else builder.observed[node] = free;
    histogram.lower = this.lower[node];
    histogram.upper = this.upper[node];
  }

  /** Passes a node's bounds to its children. With a direction, the builder must hold their unclamped values. */
  divide(node: number, left: number, direction: number): void {
    const { lower, upper, builder } = this;
    lower[left] = lower[left + 1] = lower[node];
    upper[left] = upper[left + 1] = upper[node];
    if (direction === 0) return;
    const middle = this.clamp(node, (builder.value[left] + builder.value[left + 1]) / 2);
    upper[left + +(direction < 0)] = lower[left + +(direction > 0)] = middle;
  }

  private clamp(node: number, value: number): number {
    return Math.min(this.upper[node], Math.max(this.lower[node], value));
  }
}

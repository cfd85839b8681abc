import type { Criterion } from '../../criteria';
import { rowLoss } from '../../model/impurity';
import type { TreeBuilder } from '../../model/tree-builder';
import { rowWeight, scratch } from './scratch';

/** Records a regression node's value and its errors on the node's rows. Returns their total loss. */
export function recordFit(
  builder: TreeBuilder,
  node: number,
  { start, size }: { start: number; size: number },
  value: number,
  criterion: Criterion,
): number {
  const { rows, targets } = scratch;
  let total = 0;
  let squares = 0;
  let loss = 0;
  for (let i = start; i < start + size; i++) {
    const weight = rowWeight(rows[i]);
    const target = targets[rows[i]];
    total += weight;
    squares += weight * (target - value) ** 2;
    loss += weight * rowLoss(criterion, target, value);
  }
  loss = Math.max(0, loss);
  builder.setValue(node, total, value, squares / total);
  builder.observed[node] = loss / total;
  return loss;
}

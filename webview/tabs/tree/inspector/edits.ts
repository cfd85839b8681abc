import type { Edit } from '../../../../src/core/experiment';
import type { CriterionPoint, NodeColumn } from '../../../../src/core/explain/nodes/node-column';
import { listOf } from '../../../../src/core/words';

/** Edits below the node are removed too, since different rows would reach them. */
export const withoutEditsFrom = (edits: Edit[], path: string): Edit[] =>
  edits.filter((edit) => !edit.path.startsWith(path));

export const withEdit = (edits: Edit[], edit: Edit): Edit[] => [...withoutEditsFrom(edits, edit.path), edit];

/** The edit that makes the cut at a point of a column's curve. */
export function editAt(
  path: string,
  { column, type, levels, pooled }: NodeColumn,
  { threshold }: Pick<CriterionPoint, 'threshold'>,
): Edit {
  if (type !== 'category') return { path, column, threshold };
  // The pooled rare levels cannot be listed by name, so the edit lists the levels on the other side.
  const isTurned = pooled !== null && pooled > threshold;
  return { path, column, levels: levels.filter((_, place) => place > threshold !== isTurned) };
}

export const placeInWords = (path: string): string =>
  path === '' ? 'Root' : `Root${[...path].map((turn) => (turn === 'L' ? ' › left' : ' › right')).join('')}`;

export function editInWords(
  { column, threshold, levels }: Edit,
  formatThreshold: (threshold: number) => string,
): string {
  if (column === undefined) return 'pruned';
  if (levels) return `split on ${column}, with ${listOf(levels, 'and', 4)} apart`;
  return threshold === undefined ? `best split on ${column}` : `split on ${column} at ${formatThreshold(threshold)}`;
}

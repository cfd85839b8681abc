import type { RowSet } from '../evaluate/row-sets';

/** Some rows, named by what the user clicked. */
export type RowSelection =
  /** `path` leads from the root of the tree, which counts from 0, to the node. */
  | { kind: 'node'; tree: number; path: string }
  /** `actual` and `predicted` are indices of classes. */
  | { kind: 'cell'; rowSet: RowSet; actual: number; predicted: number }
  /** Rows of the table, from 0. `rowSet` names the predictions that were on show, if any were. */
  | { kind: 'rows'; rows: number[]; rowSet?: RowSet };

/** Whose predictions rank and describe the rows, where they are not simply the model's. */
export const rowSetOf = (selection: RowSelection): RowSet | undefined =>
  selection.kind === 'node' ? undefined : selection.rowSet;

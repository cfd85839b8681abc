import type { RowSet } from '../evaluate/row-sets';

/** Some rows, named by what the user clicked. */
export type RowSelection =
  /** `tree` counts from 0, and `path` leads from its root to the node. */
  | { kind: 'node'; tree: number; path: string }
  /** `actual` and `predicted` are indices of classes. */
  | { kind: 'cell'; rowSet: RowSet; actual: number; predicted: number }
  /** Rows of the table, from 0. `rowSet` names the predictions that were on show, if any were. */
  | { kind: 'rows'; rows: number[]; rowSet?: RowSet };

/** The row set whose predictions rank and describe the selected rows; undefined for the model's own. */
export const rowSetOf = (selection: RowSelection): RowSet | undefined =>
  selection.kind === 'node' ? undefined : selection.rowSet;

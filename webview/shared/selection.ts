import type { RowSelection } from '../../src/core/selection/selection';
import { createStore } from './store';

/** Views set the selection and follow the cursor's row; the row bar does the reverse. */
export const selectedRows = createStore<RowSelection | null>(null);
export const cursorRow = createStore<number | null>(null);

/** Highlights the rows in their file, and steps through them in the row bar. Null clears them. */
export const showRows = (selection: RowSelection | null): void => selectedRows.set(selection);

/** For a chart's `onClick`. Marks that stand for no single row are ignored. */
export function showPoint({ row }: { row?: number }): void {
  if (row !== undefined) showRows({ kind: 'rows', rows: [row] });
}

/** The table row under the editor's cursor. Null outside the data rows, and while the model is out of date. */
export const useCursorRow = cursorRow.use;

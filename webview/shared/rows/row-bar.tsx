import { useLayoutEffect } from 'preact/hooks';
import '../../../media/styles/rows.css';
import { rowSetOf } from '../../../src/core/selection/selection';
import { cursorLine } from '../host';
import { selectedRows, showRows } from '../selection';
import type { ViewProps } from '../view';
import { CursorRow } from './cursor-row';
import { SelectionBar } from './selection-bar';

/** The selected rows and the row under the cursor. `paused` while another model is being trained. */
export function RowBar({ paused, ...props }: Omit<ViewProps, 'change'> & { paused: boolean }) {
  const selection = selectedRows.use();
  const at = cursorLine.use();
  // A node, a class or a row number may mean something else in the next model.
  useLayoutEffect(() => showRows(null), [paused]);
  return (
    <aside class="row-bar" aria-label="Rows">
      {selection && !paused && <SelectionBar {...props} selection={selection} />}
      {at && <CursorRow {...props} at={at} rowSet={selection ? rowSetOf(selection) : undefined} paused={paused} />}
    </aside>
  );
}

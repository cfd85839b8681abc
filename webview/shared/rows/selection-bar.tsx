import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { formatCount } from '../../../src/core/numbers';
import type { RowSelection } from '../../../src/core/selection/selection';
import { Button, Dimmed, IconButton, JobStatus } from '../components';
import { opensAsText } from '../file-rows';
import { editorLightsRows, goToRow, markRows, onRowCommand } from '../host';
import { showRows } from '../selection';
import { LEAST_WIDTH_BESIDE } from '../use-size';
import { useJob } from '../use-job';
import type { ViewProps } from '../view';
import { RowTable } from './row-table';
import { orderInWords, selectionInWords } from './words';

const PAGE_ROWS = 8;
/** In a shorter panel, the table would cover the chart that was clicked. */
const LEAST_HEIGHT_FOR_TABLE = 800;

type Props = Omit<ViewProps, 'change'> & { selection: RowSelection };

/** Highlights the selected rows for as long as it is shown, and steps through them. */
export function SelectionBar({ experiment, summary: { classes }, selection }: Props) {
  // Each click is a new selection, which starts from its first row.
  const [step, setStep] = useState({ selection, index: 0 });
  const [wantsTable, setWantsTable] = useState<boolean | null>(null);
  const job = useJob('rowMarks', { experiment, selection });
  const lit = job.stale ? null : job.result;
  const total = lit?.total ?? 0;
  const index = step.selection === selection ? step.index : 0;
  const from = index - (index % PAGE_ROWS);
  const page = useJob('rowPage', { experiment, selection, from, count: PAGE_ROWS });
  const place = page.stale ? undefined : page.result?.rows.at(index - from)?.place;
  // If no editor can show the rows, the table is docked and the view makes room for it.
  const isDocked = !opensAsText(page.result?.rows.at(0)?.place.inTestFile);
  const isLit = editorLightsRows.use() && !isDocked;
  const hasRoom = selection.kind !== 'node' && innerHeight >= LEAST_HEIGHT_FOR_TABLE;
  const hasRoomToDock = selection.kind !== 'node' || innerWidth >= LEAST_WIDTH_BESIDE;
  const showsTable = total > 0 && (wantsTable ?? (isDocked ? hasRoomToDock : !isLit && hasRoom));

  const go = (to: number) => total > 0 && setStep({ selection, index: (to + total) % total });
  const commands = { nextRow: () => go(index + 1), previousRow: () => go(index - 1), clearRows: () => showRows(null) };
  const latest = useRef(commands);
  latest.current = commands;

  useLayoutEffect(() => onRowCommand((command) => latest.current[command]()), []);
  useLayoutEffect(() => {
    markRows(lit?.marks ?? []);
  }, [lit]);
  useLayoutEffect(() => () => markRows([]), []);
  useLayoutEffect(() => {
    if (place && lit) goToRow(place);
  }, [place, lit, step, selection]);

  const keys = new Map([
    ['ArrowDown', commands.nextRow],
    ['ArrowUp', commands.previousRow],
    ['PageDown', () => go(Math.min(from + PAGE_ROWS, total - 1))],
    ['PageUp', () => go(Math.max(from - PAGE_ROWS, 0))],
    ['Home', () => go(0)],
    ['End', () => go(total - 1)],
    ['Escape', commands.clearRows],
  ]);
  const onKeyDown = (event: KeyboardEvent) => {
    if (!keys.has(event.key)) return;
    event.preventDefault();
    keys.get(event.key)?.();
  };

  const title = lit ? selectionInWords(selection, lit, classes) : '';
  const order = orderInWords(lit?.wrong ?? 0, classes);
  return (
    <div class="row-selection" onKeyDown={onKeyDown}>
      <div class="row-line">
        <p class="row-title" title={title} role="status">
          {title}
          {lit && isLit && lit.marks.length < total && (
            <span class="muted"> · the first {formatCount(lit.marks.length)} are highlighted</span>
          )}
        </p>
        {total > 1 && (
          <>
            <span class="row-count muted" title={order}>
              {formatCount(index + 1)} of {formatCount(total)}
            </span>
            <IconButton icon="arrow-up" label="Previous row" onClick={commands.previousRow} />
            <IconButton icon="arrow-down" label="Next row" onClick={commands.nextRow} />
          </>
        )}
        {total > 0 && (
          <IconButton
            icon="table"
            label="Table of the rows"
            aria-pressed={showsTable}
            onClick={() => setWantsTable(!showsTable)}
          />
        )}
        <IconButton icon="close" label="Clear the selection" onClick={commands.clearRows} />
      </div>
      <JobStatus job={job.pending || job.error || job.cancelled ? job : page} label="Finding rows" />
      {showsTable && page.result && (
        <div class={isDocked ? 'row-dock' : 'sheet sheet-up'}>
          <Dimmed when={page.stale}>
            <RowTable page={page.result} classes={classes} current={index - from} onPick={(row) => go(from + row)} />
            <div class="row-line">
              <p class="row-title muted">
                {order}.{' '}
                {!isLit && place && opensAsText(place.inTestFile) && (
                  <Button kind="link" onClick={() => goToRow(place, true)}>
                    Show in the file
                  </Button>
                )}
              </p>
              <span class="row-count muted">
                Page {formatCount(from / PAGE_ROWS + 1)} of {formatCount(Math.ceil(total / PAGE_ROWS))}
              </span>
              <IconButton
                icon="chevron-left"
                label="Previous page"
                disabled={from === 0}
                onClick={keys.get('PageUp')}
              />
              <IconButton
                icon="chevron-right"
                label="Next page"
                disabled={from + PAGE_ROWS >= total}
                onClick={keys.get('PageDown')}
              />
            </div>
          </Dimmed>
        </div>
      )}
    </div>
  );
}

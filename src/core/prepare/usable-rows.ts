import { InputError } from '../errors';
import type { ProblemSettings } from '../experiment';
import type { Notice } from '../notice';
import { type Column, isOrdered, type Table } from '../table/table';
import { formatCount, plural, quoted } from '../words';

const LINES_NAMED = 5;

/** The rows that have a target and, where incomplete rows are dropped, every value that is asked for. */
export function usableRows(
  table: Table,
  target: Column,
  columns: Column[],
  settings: ProblemSettings,
  notices: Notice[],
): Uint32Array {
  const dropped = new Uint8Array(table.rowCount);
  const withoutTarget = dropMissing(target, dropped);
  if (withoutTarget > 0) {
    notices.push({
      code: 'missing-target',
      severity: 'warning',
      column: target.name,
      message: `${plural(withoutTarget, 'row')} without a value of ${quoted(target.name)} ${withoutTarget === 1 ? 'was' : 'were'} left out.`,
      lines: [...table.lines.filter((_, row) => dropped[row] === 1).subarray(0, LINES_NAMED)],
    });
  }
  const required = { keep: [], impute: [], drop: columns, 'drop-any': table.columns }[settings.missing];
  const incomplete = required.reduce((count: number, column) => count + dropMissing(column, dropped), 0);
  const rows = new Uint32Array(table.rowCount - withoutTarget - incomplete);
  for (let row = 0, count = 0; count < rows.length; row++) if (dropped[row] === 0) rows[count++] = row;
  if (incomplete > 0) {
    const worst = required.reduce((a, b) => (b !== target && (a === target || b.missing > a.missing) ? b : a));
    if (rows.length === 0) {
      throw new InputError(
        `No row is complete (${quoted(worst.name)} lacks the most values); keep or impute missing values instead of dropping them.`,
      );
    }
    notices.push({
      code: 'incomplete-rows',
      severity: 'info',
      column: null,
      message: `${plural(incomplete, 'incomplete row')} ${incomplete === 1 ? 'was' : 'were'} dropped, leaving ${formatCount(rows.length)}.`,
    });
  }
  return rows;
}

/** Marks the rows that lack a value, and returns how many of them were not marked yet. */
function dropMissing(column: Column, dropped: Uint8Array): number {
  let count = 0;
  for (let row = 0; column.missing > 0 && row < dropped.length; row++) {
    const missing = isOrdered(column) ? Number.isNaN(column.values[row]) : column.codes[row] === 0;
    if (missing && dropped[row] === 0) count += dropped[row] = 1;
  }
  return count;
}

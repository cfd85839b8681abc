import { InputError } from '../errors';
import type { ProblemSettings } from '../experiment';
import type { Fix, Notice } from '../notice';
import { formatCount, formatPercent } from '../numbers';
import { cellText } from '../table/cell-text';
import { isMissingAt, positionsWhere } from '../table/cells';
import { LINES_SHOWN, linesOf } from '../table/lines';
import type { Column, Table } from '../table/table';
import { quotingCells, say, setting } from '../wording';
import { listOf, plural, quoted } from '../words';
import { leaveOutFix } from './audit/notices';
import type { SplitRule } from './problem';
import { exposedRows } from './exposure';
import { weighingRows } from './weight-column';

const COSTLY_SHARE = 0.2;

interface Needs {
  table: Table;
  target: Column;
  /** Each table row's target, or NaN if it is missing. */
  y: Float64Array;
  /** Test rows of a class that no training row has. */
  unseen: Uint32Array;
  columns: Column[];
  splitRule: SplitRule;
}

const were = (count: number) => (count === 1 ? 'was' : 'were');

/** The rows that have a target, a time if they are split by it, and every value if incomplete rows are dropped. */
export function usableRows(needs: Needs, settings: ProblemSettings): { rows: Uint32Array; notices: Notice[] } {
  const { table, target, y, unseen, columns, splitRule } = needs;
  const notices: Notice[] = [];
  let rows = positionsWhere(table.rowCount, (row) => y[row] === y[row]);
  const reportLack = (code: string, { name }: Column, count: number, lacks: (row: number) => boolean) => {
    if (count === 0) return;
    const message = `${plural(count, 'row')} without a value of ${quoted(name)} ${were(count)} left out.`;
    const lines = linesOf(table, positionsWhere(table.rowCount, lacks, LINES_SHOWN));
    notices.push({ code, severity: 'warning', column: name, message, lines });
  };
  const isUnseen = new Set(unseen);
  const untargeted = table.rowCount - rows.length - unseen.length;
  reportLack('missing-target', target, untargeted, (row) => y[row] !== y[row] && !isUnseen.has(row));
  if (unseen.length > 0) notices.push(unseenNotice(needs));

  const weighing = weighingRows(table, settings, rows);
  rows = weighing.rows;
  notices.push(...weighing.notices);

  if (splitRule.by === 'time') {
    const { column } = splitRule;
    const timed = completeRows(rows, [column]);
    if (timed.length === 0) {
      throw new InputError(
        say`No row with a target has a value of ${quoted(column.name)}; choose another ${setting('splitColumn')}.`,
      );
    }
    reportLack(
      'missing-time',
      column,
      rows.length - timed.length,
      (row) => y[row] === y[row] && isMissingAt(column, row),
    );
    rows = timed;
  }

  const required = { keep: [], impute: [], drop: columns, 'drop-any': table.columns }[settings.missing];
  const complete = completeRows(rows, required);
  if (complete.length < rows.length) notices.push(incompleteNotice(needs, required, rows, complete.length, settings));
  const { exposure } = settings;
  return { rows: exposure === undefined ? complete : exposedRows(table, exposure, complete, notices), notices };
}

function unseenNotice({ table, target, unseen }: Needs): Notice {
  const classes = [...new Set(Array.from(unseen, (row) => quoted(cellText(target, row))))];
  return {
    code: 'unseen-class',
    severity: 'warning',
    column: target.name,
    ...quotingCells(
      `No training row is ${listOf(classes, 'or', 5)}, so ${plural(unseen.length, 'test row')} that the model ` +
        `cannot get right ${were(unseen.length)} left out, and the test scores hold for the other classes only.`,
      `${plural(unseen.length, 'test row')} of a class that no training row has ${were(unseen.length)} left out.`,
    ),
    lines: linesOf(table, unseen),
  };
}

function completeRows(rows: Uint32Array, columns: Column[]): Uint32Array {
  const gappy = columns.filter((column) => column.missing > 0);
  if (gappy.length === 0) return rows;
  const kept = rows.slice();
  let count = kept.length;
  for (const column of gappy) {
    const before = count;
    count = 0;
    for (let i = 0; i < before; i++) if (!isMissingAt(column, kept[i])) kept[count++] = kept[i];
  }
  return kept.subarray(0, count);
}

function incompleteNotice(
  { table, columns }: Needs,
  required: Column[],
  rows: Uint32Array,
  left: number,
  settings: ProblemSettings,
): Notice {
  const dropped = rows.length - left;
  const summary = `${plural(dropped, 'incomplete row')} ${were(dropped)} dropped, leaving ${formatCount(left)}`;
  if (dropped <= COSTLY_SHARE * rows.length) {
    return { code: 'incomplete-rows', severity: 'info', column: null, message: `${summary}.` };
  }
  const { column, lacking } = required
    .map((column) => ({ column, lacking: rows.length - completeRows(rows, [column]).length }))
    .reduce((a, b) => (b.lacking > a.lacking ? b : a));
  if (left === 0) {
    throw new InputError(
      `No row is complete (${quoted(column.name)} lacks the most values); ` +
        'keep or impute missing values instead of dropping them.',
    );
  }
  const fixes: Fix[] = [{ label: 'Keep missing values', patch: { missing: 'keep' } }];
  if (!columns.includes(column)) fixes.push({ label: 'Drop by used columns only', patch: { missing: 'drop' } });
  else if (columns.length > 1) {
    const { label, patch } = leaveOutFix([column], settings);
    fixes.push({ label, patch: { ...patch, missing: 'drop' } });
  }
  const first = positionsWhere(rows.length, (i) => isMissingAt(column, rows[i]), LINES_SHOWN);
  return {
    code: 'incomplete-rows',
    severity: 'warning',
    column: column.name,
    message:
      `${summary}; that is a loss of ${formatPercent(dropped / rows.length, 0)}, ` +
      `and ${quoted(column.name)} is missing in ${formatCount(lacking)} of them.`,
    lines: linesOf(
      table,
      first.map((i) => rows[i]),
    ),
    fixes,
  };
}

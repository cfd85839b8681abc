import type { Notice } from '../../notice';
import { foldNotices } from '../../read/infer/column-notices';
import { sortedOrder } from '../../sorted-order';
import { cellsOf, isMissingAt, positionsWhere, valuesAt } from '../../table/cells';
import { linesOf } from '../../table/lines';
import type { Column, Table } from '../../table/table';
import { plural, quoted } from '../../words';
import type { Finding } from './finding';

const LEAST_SHARE = 0.05;

/** Warns of identifiers that repeat within `rows`, since a random split leaks between rows that share one. */
export function repeatedIdentifierNotices(table: Table, findings: Map<Column, Finding>, rows: Uint32Array): Notice[] {
  const notices: Notice[] = [];
  for (const [column, { hasRepeats }] of findings) {
    if (!hasRepeats) continue;
    const repeats = repeatingRows(column, rows);
    if (repeats.length < LEAST_SHARE * rows.length) continue;
    const { name } = column;
    notices.push({
      code: 'repeated-identifier',
      severity: 'warning',
      column: name,
      message:
        `${plural(repeats.length, 'row repeats', 'rows repeat')} an earlier ${quoted(name)}, ` +
        'so a random split tests on cases that the model has partly seen, and scores may be too good.',
      lines: linesOf(table, repeats),
      fixes: [{ label: 'Split by this group', patch: { splitBy: 'group', splitColumn: name } }],
    });
  }
  return foldNotices(notices);
}

function repeatingRows(column: Column, rows: Uint32Array): Uint32Array {
  const values = valuesAt(cellsOf(column), rows);
  const order = sortedOrder(values);
  const isRepeat = new Uint8Array(rows.length);
  for (let i = 1; i < order.length; i++) if (values[order[i]] === values[order[i - 1]]) isRepeat[order[i]] = 1;
  return positionsWhere(rows.length, (i) => isRepeat[i] === 1 && !isMissingAt(column, rows[i])).map((i) => rows[i]);
}

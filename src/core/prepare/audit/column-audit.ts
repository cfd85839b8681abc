import type { Reading } from '../../experiment';
import { normalizeName } from '../../table/names';
import { type Column, isOrdered } from '../../table/table';
import { findConstant } from './constant';
import type { Finding } from './finding';
import { findFreeText } from './free-text';
import { findIdentifier } from './identifier';
import { type Judged, judgedIn } from './judged';
import { findRowNumber } from './row-number';

const ofWholeColumn = new WeakMap<Column, Finding | null>();

/** What is wrong with these columns whatever the target, judged from `rows` or else from the whole table. */
export function auditColumns(
  columns: Column[],
  reading: Pick<Reading, 'columns'>,
  rows?: Uint32Array,
): Map<Column, Finding> {
  const typed = new Set(reading.columns.filter(({ type }) => type).map(({ name }) => normalizeName(name)));
  const findings = new Map<Column, Finding>();
  for (const column of columns) {
    let finding = rows ? undefined : ofWholeColumn.get(column);
    if (finding === undefined) {
      finding = auditColumn(column, judgedIn(column, rows), typed.size > 0 && typed.has(normalizeName(column.name)));
      if (!rows) ofWholeColumn.set(column, finding);
    }
    if (finding) findings.set(column, finding);
  }
  return findings;
}

function auditColumn(column: Column, judged: Judged, typeIsChosen: boolean): Finding | null {
  const constant = findConstant(column, judged);
  if (constant || column.type === 'date') return constant;
  if (isOrdered(column)) return findRowNumber(column, judged) ?? findIdentifier(column, judged);
  // Whoever makes a column a category means to learn from it.
  if (typeIsChosen && column.type === 'category') return null;
  return findIdentifier(column, judged) ?? findFreeText(column, judged, typeIsChosen);
}

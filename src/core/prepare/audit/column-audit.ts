import { normalizeName } from '../../cells/spelling-key';
import type { Reading } from '../../experiment';
import { positionalName } from '../../read/layout/column-names';
import { type Column, isOrdered, type Table } from '../../table/table';
import { findConstant } from './constant';
import type { Finding } from './finding';
import { findFreeText } from './free-text';
import { findIdentifier } from './identifier';
import { type AuditedCells, auditedCells } from './audited-cells';
import { namesQuantity } from './name-hint';
import { findRowNumber } from './row-number';

const ofWholeColumn = new WeakMap<Column, Finding | null>();

/** Finds the columns that are unusable whatever the target. It looks at `rows`, or by default at the whole table. */
export function auditColumns(
  { headerLine, sampled }: Pick<Table, 'headerLine' | 'sampled'>,
  columns: readonly Column[],
  reading: Pick<Reading, 'columns'>,
  rows?: Uint32Array,
): Map<Column, Finding> {
  const typed = new Set(reading.columns.filter(({ type }) => type).map(({ name }) => normalizeName(name)));
  const findings = new Map<Column, Finding>();
  for (const column of columns) {
    let finding = rows ? undefined : ofWholeColumn.get(column);
    if (finding === undefined) {
      const typeIsChosen = typed.size > 0 && typed.has(normalizeName(column.name));
      const isUnheaded = headerLine !== null && column.field === 0 && column.name === positionalName(0);
      finding = auditColumn(
        column,
        { ...auditedCells(column, rows), fileRows: sampled?.rows },
        typeIsChosen,
        isUnheaded,
      );
      if (!rows) ofWholeColumn.set(column, finding);
    }
    if (finding) findings.set(column, finding);
  }
  return findings;
}

function auditColumn(column: Column, judged: AuditedCells, typeIsChosen: boolean, isUnheaded: boolean): Finding | null {
  const constant = findConstant(column, judged);
  if (constant || column.type === 'date') return constant;
  if (isOrdered(column)) {
    return namesQuantity(column.name)
      ? null
      : (findRowNumber(column, judged, isUnheaded) ?? findIdentifier(column, judged));
  }
  // A user who sets a column's type to category wants to learn from it.
  if (typeIsChosen && column.type === 'category') return null;
  return findIdentifier(column, judged) ?? findFreeText(column, judged, typeIsChosen);
}

import { type Column, isOrdered } from '../../table/table';
import type { Finding } from './finding';
import type { AuditedCells } from './audited-cells';

/** A column with one value and some missing ones is not constant, since missingness may be informative. */
export function findConstant(column: Column, { cells }: AuditedCells): Finding | null {
  const first = cells[0];
  for (let i = 1; i < cells.length; i++) {
    const value = cells[i];
    if (value !== first && (value === value || first === first)) return null;
  }
  const isMissing = isOrdered(column) ? Number.isNaN(first) : first === 0;
  return isMissing
    ? { reason: 'constant', says: 'has no values' }
    : { reason: 'constant', says: 'is always', cell: first };
}

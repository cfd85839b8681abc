import { cellText } from '../../table/cell-text';
import type { Column } from '../../table/table';
import { quoted } from '../../words';
import { cellsOf, isMissingAt } from '../cells';
import type { Finding } from './finding';

/** One value beside missing ones is no constant: whether it is there may tell something. */
export function findConstant(column: Column, rows: Uint32Array): Finding | null {
  const cells = cellsOf(column);
  const first = cells[rows[0]];
  for (let i = 1; i < rows.length; i++) {
    const value = cells[rows[i]];
    if (value !== first && (value === value || first === first)) return null;
  }
  const says = isMissingAt(column, rows[0]) ? 'has no values' : `is always ${quoted(cellText(column, rows[0]))}`;
  return { reason: 'constant', says };
}

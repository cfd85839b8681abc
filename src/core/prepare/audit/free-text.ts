import { looksLikeText } from '../../read/infer/level-column';
import type { LevelColumn } from '../../table/table';
import type { Finding } from './finding';
import type { AuditedCells } from './audited-cells';

const FREE_TEXT: Finding = { reason: 'free-text', says: 'is text whose values rarely repeat' };

/** The reader inferred the type from every row, so an audit of only some rows infers it again from those. */
export function findFreeText(column: LevelColumn, judged: AuditedCells, typeIsChosen: boolean): Finding | null {
  const isText =
    typeIsChosen || judged.cells.length === judged.rowCount
      ? column.type === 'text'
      : looksLikeText({ levels: column.levels, codes: Uint32Array.from(judged.cells) });
  return isText ? FREE_TEXT : null;
}

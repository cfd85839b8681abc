import { looksLikeText } from '../../read/infer/level-column';
import type { LevelColumn } from '../../table/table';
import type { Finding } from './finding';
import type { AuditedCells } from './audited-cells';

const FREE_TEXT: Finding = { reason: 'free-text', says: 'is text whose values rarely repeat' };

/** The reader judged the type from every row, so it is judged again where only some rows may be looked at. */
export function findFreeText(column: LevelColumn, judged: AuditedCells, typeIsChosen: boolean): Finding | null {
  const isText =
    typeIsChosen || judged.cells.length === judged.rowCount
      ? column.type === 'text'
      : looksLikeText({ levels: column.levels, codes: Uint32Array.from(judged.cells) });
  return isText ? FREE_TEXT : null;
}

import { looksLikeText } from '../../read/infer/label-column';
import type { LabelColumn } from '../../table/table';
import type { Finding } from './finding';
import type { Judged } from './judged';

const FREE_TEXT: Finding = { reason: 'free-text', says: 'is text that hardly repeats' };

/** The reader judged the type from every row, so it is judged again where only some rows may have a say. */
export function findFreeText(column: LabelColumn, judged: Judged, typeIsChosen: boolean): Finding | null {
  const isText =
    typeIsChosen || judged.cells.length === judged.rowCount
      ? column.type === 'text'
      : looksLikeText({ levels: column.levels, codes: Uint32Array.from(judged.cells) });
  return isText ? FREE_TEXT : null;
}

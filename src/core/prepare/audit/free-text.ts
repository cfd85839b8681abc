import { countLevels } from '../../table/counts';
import { labelCount } from '../../table/labels';
import { looksLikeText } from '../../table/looks-like-text';
import type { LabelColumn } from '../../table/table';
import type { Finding } from './finding';
import type { Judged } from './judged';

const FREE_TEXT: Finding = { reason: 'free-text', says: 'is text that hardly repeats' };

/** The reader judged the type from every row, so it is judged again where only some rows may have a say. */
export function findFreeText(column: LabelColumn, judged: Judged, typeIsChosen: boolean): Finding | null {
  const isText =
    typeIsChosen || judged.cells.length === judged.rowCount ? column.type === 'text' : isTextIn(column, judged);
  return isText ? FREE_TEXT : null;
}

function isTextIn(column: LabelColumn, judged: Judged): boolean {
  const counts = countLevels(Uint32Array.from(judged.cells), labelCount(column.levels));
  return looksLikeText(column.levels, counts.distinct, counts.total, () => counts);
}

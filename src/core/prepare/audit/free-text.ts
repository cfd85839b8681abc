import { rankColumn, rankCounts } from '../../learn/ranks';
import { looksLikeText } from '../../table/label-column';
import type { LabelColumn } from '../../table/table';
import type { Finding } from './finding';

const SPACE = 0x20;

/** The reader judged the type from every row, so it is judged again where only some rows may have a say. */
export function findFreeText(column: LabelColumn, rows: Uint32Array, typeIsChosen: boolean): Finding | null {
  const isText = typeIsChosen || rows.length === column.codes.length ? column.type === 'text' : isTextIn(column, rows);
  return isText ? { reason: 'free-text', says: 'is text that hardly repeats' } : null;
}

function isTextIn(column: LabelColumn, rows: Uint32Array): boolean {
  const { bytes, offsets } = column.levels;
  const ranks = rankColumn(column, rows);
  const counts = rankCounts(ranks);
  let spaces = 0;
  for (let rank = 1; rank < counts.length; rank++) {
    const level = ranks.values[rank];
    for (let at = offsets[level]; at < offsets[level + 1]; at++) if (bytes[at] === SPACE) spaces += counts[rank];
  }
  return looksLikeText(counts.length - 1, rows.length - counts[0], spaces);
}
